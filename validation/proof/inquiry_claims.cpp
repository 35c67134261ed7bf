// The part of Inquiry about what the author claims: invariants, goals and quests.
#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"
#include "validation/proof/inquiry.hpp"

namespace plotproof::proof {

void Inquiry::ask_about_invariants() {
    for (Index index = 0; index < model_.invariants.size(); ++index) {
        const model::Ref subject{Kind::invariant, index};
        if (!is_wanted(Type::broken_invariant, subject)) {
            continue;
        }
        ask(name(subject) + " holds", [this, subject] {
            const model::Condition& holds = model_.invariants[subject.index].holds;
            if (const auto broken = reach(
                    bench_, at_stops(system_.formulas.negation(lowered_.words.formula(holds))))) {
                report({Type::broken_invariant, subject,
                        concat("does not always hold: ", notation(model_, holds)),
                        witness(shortened(*broken).moment)});
            }
        });
    }
}

void Inquiry::ask_about_goals() {
    for (Index index = 0; index < model_.goals.size(); ++index) {
        const model::Ref subject{Kind::goal, index};
        ask(name(subject) + " can be reached, and stays so while it is open", [this, subject] {
            const model::Goal& goal = model_.goals[subject.index];
            const FormulaId wanted = lowered_.words.formula(goal.reach);
            const FormulaId is_open = lowered_.words.formula(goal.open_while);
            if (!is_reachable(Type::unreachable_goal, subject, wanted,
                              "holds at no stop: " + notation(model_, goal.reach)) ||
                is_open == Formulas::falsity) {
                return;
            }
            const std::vector<CellId> cells = system_.formulas.cells_of(is_open);
            std::vector<CellId> tested = system_.formulas.cells_of(wanted);
            tested.insert(tested.end(), cells.begin(), cells.end());
            find_loss(Type::lost_goal, subject,
                      {WayOut::Scope::today, at_every_stop(wanted), at_every_stop(is_open), cells,
                       tested},
                      "can be lost for good while it is open");
        });
    }
}

void Inquiry::ask_about_quests() {
    for (Index index = 0; index < model_.quests.size(); ++index) {
        const model::Ref subject{Kind::quest, index};
        ask(name(subject) + " can be completed, and cannot get stuck", [this, subject] {
            Formulas& formulas = system_.formulas;
            const CellId stage = lowered_.words.cell(Kind::quest, subject.index);
            const FormulaId completed =
                lowered_.words.has_outcome(subject.index, Outcome::completed);
            const FormulaId is_over = formulas.any(
                {completed, lowered_.words.has_outcome(subject.index, Outcome::failed)});
            const FormulaId is_under_way =
                formulas.negation(formulas.any({formulas.equals(stage, 0), is_over}));
            const SpotId sandbox = system_.today().sandbox;
            if (is_reachable(Type::uncompletable_quest, subject, completed,
                             completed == Formulas::falsity ? "has no stage that completes it"
                                                            : "is completed in no playthrough")) {
                find_loss(Type::stuck_quest, subject,
                          {WayOut::Scope::sandbox,
                           at_every_stop(is_over),
                           [=](SpotId spot) {
                               return spot == sandbox ? is_under_way : Formulas::falsity;
                           },
                           {stage},
                           {stage},
                           formulas.negation(formulas.equals(stage, 0))},
                          "can be left under way with no way to complete or fail it");
            }
        });
    }
}

// This is a question about a new game; a release's inquiry takes over its answer.
bool Inquiry::is_reachable(Type otherwise, model::Ref subject, FormulaId condition,
                           std::string problem) {
    const auto known = bench_.explorer.kept_at(system_.today().sandbox);
    const bool is_seen_in_sandbox = std::any_of(known.rbegin(), known.rend(), [&](MomentId moment) {
        return system_.formulas.holds(condition, bench_.moments.reader(moment));
    });
    if (!content_.released && !reported_.contains({otherwise, subject}) && !is_seen_in_sandbox &&
        !reach(bench_, at_stops(condition))) {
        report({otherwise, subject, std::move(problem)});
    }
    return !reported_.contains({otherwise, subject});
}

std::function<FormulaId(SpotId)> Inquiry::at_every_stop(FormulaId condition) const {
    return [this, condition](SpotId spot) {
        return system_.spots[spot].is_stop() ? condition : Formulas::falsity;
    };
}

void Inquiry::find_loss(Type type, model::Ref subject, WayOut::Question question,
                        std::string problem) {
    // Whatever is lost in a softlock is lost for that reason.
    if (!is_wanted(type, subject) || has_softlock_error()) {
        return;
    }
    question.is_one_loss_enough = true;
    if (const auto lost = WayOut(bench_, milestones_, std::move(question)).find_lost()) {
        report({type, subject, std::move(problem), witness(shortened(*lost).moment)});
    }
}

bool Inquiry::has_softlock_error() const {
    const auto first = reported_.lower_bound({Type::softlock, {}});
    return std::any_of(
        first, reported_.lower_bound({Type::out_of_range, {}}),
        [&](const auto& fault) { return request_.is_error(fault.first, fault.second); });
}

} // namespace plotproof::proof
