#include "validation/release/migration_text.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::validation {
namespace {

using Action = model::Effect::Action;

std::string next_migration_prefix(const model::Model& model) {
    const std::string_view last = model.migrations.empty() ? "0000" : model.migrations.back().id;
    std::string number(last.substr(0, last.find_first_not_of("0123456789")));
    const std::size_t digit = number.find_last_not_of('9');
    if (digit == std::string::npos) {
        return concat(last, "_then");
    }
    ++number[digit];
    return number.replace(digit + 1, std::string::npos, number.size() - digit - 1, '0');
}

std::string effect_text(const model::Model& model, const model::Effect& effect) {
    const std::string id = in_quotes(model.id(kind_changed(effect.action), effect.target));
    const std::int32_t value = effect.value.literal();
    switch (effect.action) {
    case Action::set_flag:
        return concat("set(Variable{", id, ", false}, ", value != 0 ? "true)" : "false)");
    case Action::set_text:
        return concat("set(Variable{", id, ", \"\"}, ", in_quotes(effect.text), ')');
    case Action::set_number: return concat("set(Variable{", id, ", 0}, ", value, ')');
    case Action::give: return concat("give(", id, value != 1 ? concat(", ", value) : "", ')');
    default: return concat("set_stage(", id, ')');
    }
}

} // namespace

std::string next_migration_id(const model::Model& model, Kind kind, std::string_view id) {
    // Some room is left for an ending.
    return concat(next_migration_prefix(model), '_', name_of(kind), '.', id)
        .substr(0, max_id_bytes - 4);
}

std::string migration_text(std::string_view id, std::span<const model::IdChange> changes) {
    std::vector<std::string> parts;
    for (const model::IdChange& change : changes) {
        parts.push_back(notation(change, "\""));
    }
    return concat("{.id = \"", id, "\", .ids = {", join(parts, ", "), "}}");
}

std::string migration_text(const model::Model& model, const proof::ClosedContent::Mend& mend) {
    const auto [kind, index] = mend.mark;
    std::string when =
        concat(kind == Kind::node ? "visited(" : "chosen(", in_quotes(model.id(kind, index)), ')');
    std::vector<std::string> effects;
    // A save that has caught up by itself must not get it twice.
    for (const model::Effect& effect : mend.effects) {
        if (effect.action == Action::give) {
            append(when, " && !has(", in_quotes(model.id(Kind::item, effect.target)), ')');
        } else if (effect.action == Action::set_stage) {
            append(when, " && !started(",
                   in_quotes(model.id(Kind::quest, model.stages[effect.target].quest)), ')');
        }
        effects.push_back(effect_text(model, effect));
    }
    const model::Effect& first = mend.effects.front();
    const Kind changed = kind_changed(first.action);
    return concat("{.id = \"", next_migration_id(model, changed, model.id(changed, first.target)),
                  "\", .when = ", when, ", .effects = {", join(effects, ", "), "}}");
}

} // namespace plotproof::validation
