#include "tests/support/playing.hpp"

#include "engine/play/session.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::tests {
namespace {

NarrativeValue random_value(Dice& dice, const NarrativeVariableDefinition& variable) {
    constexpr const char* texts[] = {"", "ada", "é \"\n"};
    switch (variable.value_type()) {
    case NarrativeValueType::boolean: return NarrativeValue::boolean(dice.percent(50));
    case NarrativeValueType::text: return NarrativeValue::text(dice.pick(texts));
    default:
        return NarrativeValue::integer(
            dice.between(std::max(variable.range().min, -10), std::min(variable.range().max, 10)));
    }
}

} // namespace

Playthrough::Outcome play_at_random(Dice& dice, Playthrough& game) {
    const model::Model& model = play::Session::inside(game).model();
    const auto variable = static_cast<model::Index>(dice.below(model.variables.size()));
    if (model.variables[variable].host && dice.percent(30)) {
        return game.write_host(model.variables[variable].id,
                               random_value(dice, model.variable_definition(variable)));
    }
    if (const auto asked = game.view().input()) {
        return game.answer(random_value(dice, *asked));
    }
    std::vector<Offer> choices = game.view().choices();
    std::erase_if(choices, [](const Offer& offer) { return !offer.is_enabled; });
    return choices.empty() ? game.advance() : game.choose(dice.pick(choices).choice);
}

std::vector<std::string> offers(const Playthrough& game) {
    std::vector<std::string> ids;
    for (const Offer& offer : game.view().choices()) {
        ids.push_back(concat(offer.is_enabled ? "" : "-", offer.choice.str()));
    }
    return ids;
}

} // namespace plotproof::tests
