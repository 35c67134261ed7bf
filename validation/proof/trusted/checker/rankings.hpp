// Verifies that automatic interactions come to an end. Each ranking may rely on the earlier ones.
#pragma once

#include "validation/proof/trusted/checker/preimages.hpp"

namespace plotproof::proof::checker {

/// Whether the assignment, if it is made, brings the ranking nearer to its end.
inline bool is_progress(const Assignment& each, const Ranking& ranking) {
    const auto& [automatic, var, range, direction] = ranking;
    return each.var == var && each.amount.is_constant() &&
           (each.mode == Assignment::Mode::set
                ? !range.contains(each.bounds.clamp(each.amount.constant))
                : each.mode == Assignment::Mode::add && each.amount.constant * direction > 0 &&
                      each.bounds.times(direction).high > range.times(direction).high);
}

inline void require_progress(const System& system, const Ranking& ranking) {
    std::set<Loc> seen;
    for (std::vector<EdgeId> rest = {ranking.automatic}; !rest.empty();) {
        const Edge& edge = system.edges[rest.back()];
        rest.pop_back();
        const auto is_sure = [&](const Assignment& each) {
            return each.when == truth && is_progress(each, ranking);
        };
        if (!edge.is_outside_help() && std::ranges::none_of(edge.assignments, is_sure) &&
            seen.insert(edge.to).second) {
            require(edge.to != system.today().arrival);
            std::ranges::copy(system.locations[edge.to].edges(), back_inserter(rest));
        }
    }
}

inline void admit_rankings(Knowledge& known, const std::vector<Ranking>& rankings) {
    const System& system = known.system;
    Sets sets(known);
    Preimages preimages{known, sets};
    // How often each can run in a row; 0 until its turn has come.
    std::map<EdgeId, double> runs;
    for (const Ranking& ranking : rankings) {
        require(system.automatics.at(ranking.automatic).can_be_left &&
                runs.emplace(ranking.automatic, 0).second);
    }
    std::map<EdgeId, double> steps;
    for (const Ranking& ranking : rankings) {
        const auto& [automatic, var, range, direction] = ranking;
        const Interval domain = system.variables.at(var).domain;
        // A step in the direction must never lead into the range.
        require(std::abs(direction) <= 1 &&
                range.times(direction).low <= domain.times(direction).low);
        require(sets.includes(sets.within(var, range),
                              preimages.where(system.edges[automatic].guard, up)));
        require_progress(system, ranking);
        double starts = 1;
        for (const auto& [other, id] : system.automatic_writers[var]) {
            for (const Assignment& each : system.edges[id].assignments) {
                if (runs.contains(other) && each.var == var && !is_progress(each, ranking)) {
                    require(runs[other] > 0);
                    starts += runs[other];
                }
            }
        }
        runs[automatic] =
            starts * static_cast<double>(std::max<Value>(range.size() * direction * direction, 1));
        steps[automatic] =
            2 * runs[automatic] * static_cast<double>(system.automatics.at(automatic).edges.size());
    }
    known.ranked = steps;
}

} // namespace plotproof::proof::checker
