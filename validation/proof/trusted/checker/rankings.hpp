// Verifies that automatic interactions come to an end. Each bound may rely on all of them, as
// none can be the first to be exceeded.
#pragma once

#include "validation/proof/trusted/checker/preimages.hpp"

#include <cmath>

namespace plotproof::proof::checker {

/// How far the assignment, if it is made, takes the variable out of the range or towards that. It
/// is 0 for a setback.
inline Value progress(const Assignment& each, const Ranking& ranking) {
    const auto& [automatic, var, range, direction, runs] = ranking;
    const Value result = each.bounds.clamp(each.amount.constant);
    const Value room = each.bounds.times(direction).high - range.times(direction).high;
    return each.var != var || !each.amount.is_constant() ? 0
           : each.mode == Assignment::Mode::set          ? std::abs(range.clamp(result) - result)
           : each.mode == Assignment::Mode::add
               ? std::max<Value>(std::min(each.amount.constant * direction, room), 0)
               : 0;
}

inline void require_progress(const System& system, const Ranking& ranking) {
    std::set<Loc> seen;
    for (std::vector<EdgeId> rest = {ranking.automatic}; !rest.empty();) {
        const Edge& edge = system.edges[rest.back()];
        rest.pop_back();
        const auto is_sure = [&](auto& it) {
            return it.when == truth && progress(it, ranking) > 0;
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
    std::map<EdgeId, double> runs;
    for (const Ranking& ranking : rankings) {
        require(system.automatics.at(ranking.automatic).can_be_left && ranking.runs < 1e100 &&
                runs.emplace(ranking.automatic, ranking.runs).second);
    }
    std::map<EdgeId, double> steps;
    for (const Ranking& ranking : rankings) {
        const auto& [automatic, var, range, direction, most] = ranking;
        const Interval domain = system.variables.at(var).domain;
        // A step in the direction must never lead into the range.
        require(-1 <= direction && direction <= 1 && !range.is_empty() && most >= 1 &&
                range.times(direction).low <= domain.times(direction).low);
        require(sets.includes(sets.within(var, range),
                              preimages.where(system.edges[automatic].guard, up)));
        require_progress(system, ranking);
        // Each run gains a stride. A setback loses its amount, or else all that was gained.
        Value stride = INT32_MAX;
        double starts = 1;
        double lost = 0;
        for (const auto& [other, id] : system.automatic_writers[var]) {
            for (const Assignment& each : system.edges[id].assignments) {
                if (each.var != var || !runs.contains(other)) {
                    continue;
                }
                if (progress(each, ranking) > 0) {
                    stride = std::min(stride, progress(each, ranking));
                } else if (each.mode == Assignment::Mode::add && each.amount.is_constant() &&
                           each.bounds.contains(domain)) {
                    lost += runs[other] * static_cast<double>(std::abs(each.amount.constant));
                } else {
                    starts += runs[other];
                }
            }
        }
        const double needed = starts * static_cast<double>(direction != 0 ? range.size() : 1) +
                              lost / static_cast<double>(stride);
        // Runs are whole. The margin makes up for the small terms that a large sum rounds away.
        require(most >= std::floor(needed * (1 + 1e-9)));
        steps[automatic] =
            2 * most * static_cast<double>(system.automatics.at(automatic).edges.size());
    }
    known.ranked = steps;
}

} // namespace plotproof::proof::checker
