#include "validation/proof/trusted/lowering/lowering.hpp"

#include "engine/model/references.hpp"
#include "engine/play/stepper.hpp"
#include "validation/proof/trusted/lowering/differences.hpp"
#include "validation/proof/trusted/lowering/indexes.hpp"

namespace plotproof::proof {
namespace {

using Role = Location::Role;

Var add_variable(System& system, Variable variable) {
    system.variables.push_back(std::move(variable));
    return static_cast<Var>(system.variables.size() - 1);
}

void lay_start(System& system, StoryLowerer& lowerer) {
    const Site& site = lowerer.site();
    Track track(site, {.from = system.start, .act = Edge::Act::begin, .arm = site.side});
    for (const auto& [var, value] : site.words.defaults()) {
        if (value != system.variables[var].initial) {
            track.assign({var, Assignment::Mode::set, {value}});
        }
    }
    track.end_at(lowerer.start());
}

void add_questions(System& system, const Vocabulary& words) {
    const model::Model& model = words.model();
    for (Index index = 0; index < model.invariants.size(); ++index) {
        system.claims.push_back(
            {{Kind::invariant, index}, negation(words.formula(model.invariants[index].holds))});
    }
    for (Index index = 0; index < model.goals.size(); ++index) {
        const FormulaId reach = words.formula(model.goals[index].reach);
        system.claims.push_back({{Kind::goal, index}, reach});
        if (const FormulaId is_open = words.formula(model.goals[index].open_while);
            is_open != falsity) {
            system.promises.emplace_back(
                model::Ref{Kind::goal, index},
                WayOut{WayOut::Scope::stops, Game::strict, is_open, reach});
        }
    }
    for (Index index = 0; index < model.quests.size(); ++index) {
        const FormulaId completed = words.has_outcome(index, Outcome::completed);
        const FormulaId is_over =
            system.formulas.any({completed, words.has_outcome(index, Outcome::failed)});
        const FormulaId started =
            words.formula(model::Condition::about(model::Condition::Test::started, index));
        system.claims.push_back({{Kind::quest, index}, completed});
        system.promises.emplace_back(
            model::Ref{Kind::quest, index},
            WayOut{WayOut::Scope::sandbox, Game::patient, started, is_over, started});
    }
}

std::vector<bool> read_variables(const System& system) {
    std::vector<bool> is_read(system.variables.size());
    const auto note = [&](const Term& term) {
        for (const Term::Addend& addend : term.addends) {
            is_read[addend.var] = true;
        }
    };
    for (const Formula& formula : system.formulas.table()) {
        note(formula.term);
    }
    for (const Edge& edge : system.edges) {
        for (const Assignment& each : edge.assignments) {
            note(each.amount);
        }
    }
    return is_read;
}

void close_domains(System& system) {
    for (Variable& variable : system.variables) {
        if (variable.sort == Variable::Sort::symbol && variable.domain.high == INT32_MAX) {
            variable.domain.high = static_cast<Value>(system.texts.size());
        }
    }
    for (Edge& edge : system.edges) {
        for (Assignment& each : edge.assignments) {
            each.bounds = each.bounds.meet(system.variables[each.var].domain);
        }
    }
}

} // namespace

Lowered::Lowered(std::span<const Edition> editions, Routes routes, Budget& budget, Value few,
                 const Wording* wording) {
    using Sort = Variable::Sort;
    system.day = add_variable(system, {"day", Sort::date, {1, INT32_MAX}, 1});
    system.gauge = add_variable(system, {"the gauge", Sort::number, Interval::int32(), 0});
    const Var periods_left = add_variable(system, {"the periods to pass", Sort::number, {0, 0}, 0});
    system.silent_step_limit = play::silent_step_limit + 2 * editions.back().model->nodes.size();
    for (std::size_t side = editions.size(); side-- > 0;) {
        words.push_front(Vocabulary(system, divisions, *editions[side].model, words));
    }
    std::vector<StoryLowerer> lowerers;
    lowerers.reserve(editions.size());
    for (Index side = 0; side < editions.size(); ++side) {
        lowerers.emplace_back(
            Site{system, words[side], budget, side, periods_left,
                 wording != nullptr && side + 1 == editions.size()
                     ? (watches = std::make_unique<Watches>(system, words.back(), budget)).get()
                     : nullptr});
    }
    system.start = lowerers.front().site().add_location({Role::silent, editions.size() == 1});
    system.sink = lowerers.back().site().add_location({Role::sink});
    // No formula may be made before this, which settles the variables' domains.
    Updates updates(lowerers, routes);
    for (Index side = 0; side < editions.size(); ++side) {
        if (editions[side].is_origin) {
            lay_start(system, lowerers[side]);
        }
        lowerers[side].lay();
        updates.lay_from(side);
    }
    add_questions(system, words.back());
    if (watches) {
        watches->add_words(*wording);
        lowerers.back().lay_watches();
    }
    std::vector<bool> is_read = read_variables(system);
    divisions.mark_dividends(is_read);
    for (StoryLowerer& lowerer : lowerers) {
        lowerer.lay_host_writes(is_read);
    }
    if (watches) {
        watches->note_inputs();
    }
    divisions.add_upkeep(budget);
    add_differences(system, few);
    close_domains(system);
    index(system, budget);
}

std::vector<Loc> finishes(const Side& side) {
    bool has_ending = false;
    visit_logic(*side.model, [&](model::Ref, const auto& definition) {
        visit_parts(definition, [&](const auto& part) {
            if constexpr (std::same_as<decltype(part), const model::Target&>) {
                has_ending = has_ending || part.way == model::Target::Way::end_story;
            }
        });
    });
    if (has_ending && !side.model->interactions.empty()) {
        return {side.ended};
    }
    return {side.ended, side.sandbox};
}

} // namespace plotproof::proof
