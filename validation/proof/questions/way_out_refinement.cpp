// The part of WayOut that chooses what to look at next. It affects speed, never the verdict.
#include "validation/proof/questions/way_out_round.hpp"

namespace plotproof::proof {

using Status = Milestone::Status;

// Saves rounds by revealing the everyday cells that the goal's own steps test, such as the location
// or the purse, and whatever it takes to change those.
void WayOut::anticipate() {
    for (; anticipated_ < focus_.cells().size() && question_.scope != Scope::loop; ++anticipated_) {
        const CellId cell = focus_.cells()[anticipated_];
        const bool is_everyday = !bench_.is_rare(cell);
        const auto writers = is_everyday ? std::span(bench_.helpers(cell))
                                         : bench_.topology.writers.successors(cell);
        // Where there are ways that ask for nothing rare, those are all that it takes.
        const bool has_plain_way =
            is_everyday && !writers.empty() && bench_.rare_demands(writers.front()).empty();
        for (const EdgeId writer : writers) {
            const std::vector<FormulaId> rare =
                is_everyday ? bench_.rare_demands(writer) : std::vector<FormulaId>();
            if (!rare.empty() && (has_plain_way || writer != writers.front())) {
                break;
            }
            std::ranges::for_each(rare, [&](FormulaId demand) { take_for_granted(demand, true); });
            for (const FormulaId demand : bench_.demands(writer)) {
                for (const CellId tested : system_.formulas.cells_of(demand)) {
                    if (!bench_.is_rare(tested)) {
                        focus_.reveal(tested);
                    }
                }
            }
        }
    }
}

void WayOut::refine(MomentId unsure) {
    imprecise_.clear();
    Route route;
    {
        // Proving a milestone may keep moments of its own, so the doubts are noted first.
        const Moments::Trial trial(bench_.moments);
        route = round_->possible->follow(unsure);
        note_doubts(route);
    }
    if (clear_doubts() || distrust_assumptions()) {
        return;
    }
    bool has_grown = false;
    for (const CellId cell : route.cells) {
        has_grown = focus_.track(cell) || has_grown;
    }
    for (const CellId cell :
         has_grown ? std::set<CellId>() : std::set(imprecise_.begin(), imprecise_.end())) {
        has_grown = focus_.reveal(cell) || focus_.widen(system_.cells[cell], cell) || has_grown;
    }
    if (!has_grown) {
        reveal_slice();
    }
}

void WayOut::look_closer() {
    reveal_slice();
    begin_round();
    decide_all();
}

void WayOut::note_doubts(const Route& route) {
    doubts_.clear();
    const FormulaId needed = premise();
    const auto is_late = [&](MomentId moment) {
        return question_.scope == Scope::milestone ||
               system_.formulas.holds(needed, bench_.moments.reader(moment));
    };
    const auto note = [&](FormulaId formula, MomentId moment, bool is_wanted) {
        const auto read = bench_.moments.reader(moment);
        Guards& guards = is_late(moment) ? round_->granting_late : round_->granting_early;
        for (const FormulaId conjunct : system_.formulas.conjuncts(formula)) {
            const Guess& guess = guards.of(conjunct);
            if (round_->abstraction.contains(guess.may, read) &&
                !round_->abstraction.contains(guess.must, read)) {
                doubts_.push_back({conjunct, is_wanted, is_late(moment)});
            }
        }
    };
    std::size_t steps = 0;
    while (steps < route.steps.size() && !round_->sure->contains(route.steps[steps].from)) {
        ++steps;
    }
    for (std::size_t i = 0; i < steps; ++i) {
        const auto [moment, edge] = route.steps[i];
        if (edge == none) {
            continue;
        }
        // A branch that only picks a line needs no look: all its arms lead on. Only the last may
        // not.
        if (!system_.spots[system_.edges[edge].from].is_ordered || i + 1 == steps) {
            note(system_.edges[edge].guard, moment, true);
            system_.for_each_rival(edge, [&](EdgeId rival) {
                const FormulaId guard = system_.edges[rival].guard;
                if (!round_->plain.is_negligible(rival) &&
                    round_->abstraction.contains(round_->plain.of(guard).may,
                                                 bench_.moments.reader(moment))) {
                    note(guard, moment, false);
                }
            });
        }
        for (const Assignment& assignment : system_.edges[edge].assignments) {
            if (focus_.is_visible(assignment.cell) && i + 1 == steps) {
                imprecise_.insert(imprecise_.end(),
                                  {assignment.cell, assignment.source != none ? assignment.source
                                                                              : assignment.cell});
            }
        }
    }
    if (steps == route.steps.size() && route.seed != none && !round_->sure->contains(route.last)) {
        note(route.seed, route.last, true);
    }
}

bool WayOut::clear_doubts() {
    // A milestone that rests on a doubtful one cannot be granted before that holds. The nearest is
    // revealed, which shows the next link on the way there.
    const Milestone* nearest = nullptr;
    FormulaId link = none;
    for (const Doubt& doubt : doubts_) {
        if (!doubt.is_late && late_.contains(doubt.formula) && doubt.is_wanted) {
            const Milestone& milestone = milestones_[doubt.formula];
            if (!milestone.needs.empty() &&
                (nearest == nullptr || milestone.distance < nearest->distance)) {
                nearest = &milestone;
                link = doubt.formula;
            }
        }
    }
    if (link != none) {
        return reveal(link);
    }
    bool has_grown = false;
    for (const Doubt& doubt : doubts_) {
        const std::vector<CellId> cells = system_.formulas.cells_of(doubt.formula);
        const bool is_hidden =
            std::ranges::none_of(cells, [&](CellId cell) { return focus_.is_visible(cell); });
        if ((is_hidden && doubt.is_wanted && take_for_granted(doubt.formula, doubt.is_late)) ||
            reveal(doubt.formula)) {
            has_grown = true;
        } else {
            imprecise_.insert(imprecise_.end(), cells.begin(), cells.end());
        }
    }
    return has_grown;
}

bool WayOut::take_for_granted(FormulaId conjunct, bool is_late) {
    const Side& today = system_.today();
    if (question_.scope >= Scope::both_releases || system_.spots[today.sandbox].edges().empty() ||
        !bench_.may_be_reached(today.arrival)) {
        return false;
    }
    const Milestone& milestone = milestones_[conjunct];
    if (milestone.status == Status::unusable) {
        return false;
    }
    if (question_.scope == Scope::milestone) {
        late_.insert(conjunct);
        return true;
    }
    for (const FormulaId needed :
         milestone.status == Status::doubtful ? std::set{conjunct} : milestone.needs) {
        doubtful_.insert(needed);
        reveal(needed);
    }
    if (milestone.status == Status::granted) {
        late_.insert(conjunct);
        if (!is_late && milestone.needs.empty()) {
            early_.insert(conjunct);
        }
    }
    return true;
}

bool WayOut::distrust_assumptions() {
    bool has_grown = false;
    for (const FormulaId formula : round_->disturbing) {
        has_grown = reveal(formula) || has_grown;
    }
    return has_grown;
}

// The last resorts, each more costly than the one before.
void WayOut::reveal_slice() {
    bool has_grown = false;
    for (const FormulaId assumed : late_) {
        has_grown = reveal(assumed) || has_grown;
    }
    for (const SpotId spot : has_grown ? std::span<const SpotId>() : round_->spots) {
        has_grown = reveal(question_.goal(spot)) || has_grown;
        for (const EdgeId id : system_.spots[spot].edges()) {
            const Edge& edge = system_.edges[id];
            if (bench_.is_dead(id) ||
                (system_.spots[spot].role == Spot::Role::sandbox && !round_->slice.has_edge(id))) {
                continue;
            }
            has_grown = reveal(edge.guard) || has_grown;
            for (const Assignment& assignment : edge.assignments) {
                has_grown = (assignment.source != none && focus_.is_visible(assignment.cell) &&
                             focus_.reveal(assignment.source)) ||
                            has_grown;
            }
        }
    }
    for (const CellId cell : has_grown ? std::vector<CellId>() : round_->slice.loose()) {
        has_grown = focus_.track(cell) || has_grown;
    }
    has_grown = has_grown || focus_.take_whole();
    for (const CellId cell : has_grown ? std::span<const CellId>() : focus_.cells()) {
        has_grown = focus_.widen(system_.cells[cell], cell) || has_grown;
    }
    if (!has_grown) {
        throw Undecided();
    }
}

bool WayOut::track_what_matters(const bdd& set) {
    bool has_grown = false;
    for (const CellId& cell : round_->slice.loose()) {
        if (!same(set, bdd_exist(set, round_->abstraction.variables_of({&cell, 1})))) {
            has_grown = focus_.track(cell) || has_grown;
        }
    }
    return has_grown;
}

bool WayOut::reveal(FormulaId formula) {
    return formula > Formulas::falsity && focus_.reveal(system_.formulas.cells_of(formula));
}

FormulaId WayOut::premise() { return system_.formulas.all({doubtful_.begin(), doubtful_.end()}); }

} // namespace plotproof::proof
