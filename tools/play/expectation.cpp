#include "tools/play/expectation.hpp"

#include "engine/model/references.hpp"
#include "engine/play/session.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"
#include "fingerprints/notation_parser.hpp"
#include "tools/play/walkthrough.hpp"

#include <algorithm>
#include <set>

namespace plotproof::tools {
namespace {

using model::Index;
using model::none;

/// What the game holds for one name in a condition.
std::string fact(const play::Session& session, Kind kind, Index index) {
    const model::Model& model = session.model();
    const play::State& state = session.state;
    const std::string_view id = model.id(kind, index);
    const auto current = [&](Kind of, Index held) {
        return held != none ? model.id(of, held) : "none";
    };
    switch (kind) {
    case Kind::variable: return concat(id, " is ", describe(state.value_of(model, index)));
    case Kind::item: return concat("count(", id, ") is ", state.items[index]);
    case Kind::node: return concat(id, state.visited[index] ? " was" : " was not", " visited");
    case Kind::choice: return concat(id, state.chosen[index] ? " was" : " was not", " chosen");
    case Kind::stage: return fact(session, Kind::quest, model.stages[index].quest);
    case Kind::quest:
        return concat("the stage of ", id, " is ", current(Kind::stage, state.stages[index]));
    case Kind::location: return concat("the location is ", current(kind, state.location));
    case Kind::period: return concat("the period is ", current(kind, state.period));
    default: return concat("the weekday is ", current(kind, state.weekday));
    }
}

void fill_in_constants(model::Number& number, const model::Draft& draft,
                       const model::Model& model) {
    if (number.source == model::Number::Source::variable) {
        if (const Index constant = model.find(Kind::constant, draft.references[number.ref]);
            constant != none) {
            number = model::Number::of(model.constants[constant].value);
        }
    } else if (number.parts) {
        for (model::Sum::Addend& addend : number.parts->addends) {
            fill_in_constants(addend.number, draft, model);
        }
    }
}

void fill_in_constants(model::Condition& condition, const model::Draft& draft,
                       const model::Model& model) {
    fill_in_constants(condition.left, draft, model);
    fill_in_constants(condition.right, draft, model);
    for (model::Condition& operand : condition.operands) {
        fill_in_constants(operand, draft, model);
    }
}

std::optional<std::string> unmet_condition(std::string_view text, const play::Session& session) {
    const model::Model& model = session.model();
    model::Draft draft;
    auto condition = parse_condition(text, draft);
    if (!condition) {
        return "this is no condition: " + condition.error();
    }
    fill_in_constants(*condition, draft, model);
    std::optional<std::string> mistake;
    std::set<std::string> facts;
    visit_references(*condition, [&](model::Use use, Index& ref) {
        const std::string_view id = draft.references[ref];
        ref = model.find(use.kind, id);
        if (ref == none) {
            mistake = concat("there is no ", name_of(use.kind), " '", id, "'",
                             did_you_mean(id, model.ids(use.kind)));
        } else if (use.kind == Kind::variable && model.variables[ref].type != use.type) {
            mistake = concat("variable '", id, "' is ", name_of(model.variables[ref].type));
        } else {
            facts.insert(fact(session, use.kind, ref));
        }
    });
    if (mistake || session.state.holds(model, *condition)) {
        return mistake;
    }
    facts.insert(concat("the day is ", session.state.day));
    return join(facts, ", ");
}

} // namespace

std::optional<std::string> unmet(std::string_view expectation, const Playthrough& game) {
    const View view = game.view();
    const auto [word, id] = first_word(expectation);
    const auto unless = [](bool holds, std::string reason) {
        return holds ? std::nullopt : std::optional(std::move(reason));
    };
    const std::string elsewhere = "play is " + whereabouts(view);
    if (word == "at" && !id.empty()) {
        return unless(view.node() == id, elsewhere);
    }
    if (!is_about_a_decision(expectation)) {
        return unmet_condition(expectation, play::Session::inside(game));
    }
    if (word == "ended" || word == "sandbox") {
        return unless(view.stop() == (word == "ended" ? Stop::ended : Stop::sandbox), elsewhere);
    }
    if (play::Session::inside(game).model().find(Kind::choice, id) == none) {
        return concat("there is no choice '", id, "'");
    }
    std::vector<std::string_view> offered;
    for (const Offer& offer : view.choices()) {
        if (offer.is_enabled) {
            offered.push_back(offer.choice.str());
        }
    }
    return unless(
        (std::ranges::find(offered, id) != offered.end()) == (word == "offered"),
        concat(elsewhere, " and offers ", offered.empty() ? "nothing" : join(offered, ", ")));
}

bool is_about_a_decision(std::string_view expectation) {
    const auto [word, rest] = first_word(expectation);
    return rest.empty() ? word == "ended" || word == "sandbox"
                        : word == "offered" || word == "withheld";
}

} // namespace plotproof::tools
