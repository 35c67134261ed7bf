// The part of WayOut that maps every loss, once there is known to be one.
#include "validation/proof/questions/way_out_round.hpp"

namespace plotproof::proof {

void WayOut::decide_all() {
    for (;;) {
        const auto undecided = reach(bench_, targets([&](SpotId spot) {
                                         return possible().at(spot) - round_->sure->at(spot);
                                     }));
        if (undecided) {
            refine(undecided->moment);
        } else {
            // A conversation outside the slice must not be what loses the goal.
            bool has_tracked = false;
            for (const Side& side : system_.sides) {
                const bdd lost = bdd_exist(!possible().at(side.arrival),
                                           round_->abstraction.variables_of(round_->slice.loose()));
                if (is_within(side.sandbox) && !is_empty(lost & round_->sure->at(side.sandbox))) {
                    has_tracked = track_what_matters(possible().at(side.arrival)) || has_tracked;
                }
            }
            if (!has_tracked) {
                return;
            }
        }
        begin_round();
    }
}

std::vector<Target> WayOut::steps_into_loss(bool doomed_only) {
    Round& round = *round_;
    Backward doomed(round.exact, round.slice, {.mode = Mode::may, .is_within = [this](SpotId spot) {
                                                   return is_within(spot);
                                               }});
    if (doomed_only) {
        for (const Target& stuck : stuck_stops()) {
            doomed.seed(stuck.spot, round.exact.of(stuck.before).may);
        }
        doomed.run_with_havoc();
    }
    const auto lost_at = [&](SpotId spot) {
        return (doomed_only ? doomed.at(spot) : bddtrue) - possible().at(spot);
    };
    std::vector<Target> steps;
    if (is_within(system_.start) && !is_empty(lost_at(system_.start))) {
        steps.push_back({system_.start, round.abstraction.formula_of(lost_at(system_.start))});
    }
    for (const SpotId spot : round.spots) {
        const bdd sure = round.sure->at(spot);
        for (const EdgeId edge : system_.spots[spot].is_ordered || is_empty(sure)
                                     ? Spot().edges()
                                     : system_.spots[spot].edges()) {
            const SpotId to = system_.edges[edge].to;
            if (bench_.is_dead(edge) || !is_within(to) ||
                system_.spots[to].role == Spot::Role::sink) {
                continue;
            }
            const bdd lost = lost_at(to);
            if (!is_empty(lost) && !is_empty(sure & round.exact.of_edge(edge).may &
                                             round.abstraction.before(edge, lost, Mode::may))) {
                steps.push_back({spot, round.abstraction.formula_of(sure), edge,
                                 round.abstraction.formula_of(lost)});
            }
        }
    }
    return steps;
}

std::vector<Target> WayOut::stuck_stops() {
    std::vector<Target> stuck = targets([&](SpotId spot) {
        return system_.spots[spot].is_stop() && !system_.spots[spot].is_old ? !possible().at(spot)
                                                                            : bddfalse;
    });
    for (Target& target : stuck) {
        std::vector<FormulaId> ways_on;
        for (const EdgeId edge : system_.spots[target.spot].edges()) {
            if (!system_.edges[edge].is_fallback && !bench_.is_dead(edge)) {
                ways_on.push_back(system_.edges[edge].guard);
            }
        }
        const EdgeId last = system_.spots[target.spot].end_edge - 1;
        if (ways_on.empty() || (system_.edges[last].is_fallback && !bench_.is_dead(last))) {
            target.before = system_.formulas.all({target.before, system_.formulas.any(ways_on)});
        }
    }
    return stuck;
}

} // namespace plotproof::proof
