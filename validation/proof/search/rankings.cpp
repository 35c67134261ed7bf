#include "validation/proof/search/rankings.hpp"

#include "validation/proof/search/macros.hpp"

#include <set>

namespace plotproof::proof {
namespace {

/// Whether the assignment brings the ranking nearer to its end, if it is made.
bool is_progress(const Assignment& each, const Ranking& ranking) {
    if (sets_constant(each)) {
        return !ranking.range.contains(each.bounds.clamp(each.amount.constant));
    }
    if (each.mode != Assignment::Mode::add || !each.amount.is_constant()) {
        return false;
    }
    return ranking.direction > 0 ? each.amount.constant > 0 && each.bounds.high > ranking.range.high
                                 : ranking.direction < 0 && each.amount.constant < 0 &&
                                       each.bounds.low < ranking.range.low;
}

bool always_progresses(const System& system, const Ranking& ranking) {
    std::set<Loc> seen;
    for (std::vector<EdgeId> pending = {ranking.automatic}; !pending.empty();) {
        const Edge& edge = system.edges[pending.back()];
        pending.pop_back();
        if (edge.is_outside_help() ||
            std::ranges::any_of(edge.assignments, [&](const Assignment& each) {
                return each.var == ranking.var && each.when == truth && is_progress(each, ranking);
            })) {
            continue;
        }
        if (edge.to == system.today().arrival) {
            return false;
        }
        if (system.locations[edge.to].is_in_conversation() && seen.insert(edge.to).second) {
            std::ranges::copy(system.locations[edge.to].edges(), back_inserter(pending));
        }
    }
    return true;
}

/// The rankings that one automatic interaction keeps to, the briefest first.
std::vector<Ranking> candidates(const System& system, EdgeId automatic) {
    std::vector<Ranking> found;
    for (const auto [var, range] : facts_in(system, system.edges[automatic].guard)) {
        const Interval domain = system.variables[var].domain;
        for (const Ranking ranking : {Ranking{automatic, var, range, 0},
                                      Ranking{automatic, var, {domain.low, range.high}, 1},
                                      Ranking{automatic, var, {range.low, domain.high}, -1}}) {
            if (always_progresses(system, ranking)) {
                found.push_back(ranking);
            }
        }
    }
    std::ranges::stable_sort(
        found, {}, [](const Ranking& each) { return each.direction != 0 ? each.range.size() : 0; });
    return found;
}

} // namespace

Rankings rank_automatics(const Context& context) {
    const System& system = context.system;
    std::map<EdgeId, std::vector<Ranking>> waiting;
    for (const auto& [automatic, conversation] : system.automatics) {
        context.budget.spend(200 * conversation.edges.size());
        if (context.tuning.uses_rankings && conversation.can_be_left) {
            waiting[automatic] = candidates(system, automatic);
        }
    }
    std::erase_if(waiting, [](const auto& entry) { return entry.second.empty(); });
    Rankings rankings;
    std::map<EdgeId, double> runs;
    const auto try_to_rank = [&](const Ranking& ranking) {
        double fresh_starts = 1;
        for (const auto& [other, id] : system.automatic_writers[ranking.var]) {
            context.budget.spend(10);
            const auto setbacks =
                std::ranges::count_if(system.edges[id].assignments, [&](const Assignment& each) {
                    return each.var == ranking.var && !is_progress(each, ranking);
                });
            if (setbacks > 0 && waiting.contains(other)) {
                return false;
            }
            fresh_starts += runs.contains(other) ? static_cast<double>(setbacks) * runs[other] : 0;
        }
        runs[ranking.automatic] =
            fresh_starts * static_cast<double>(ranking.direction != 0 ? ranking.range.size() : 1);
        rankings.steps[ranking.automatic] =
            2 * runs[ranking.automatic] *
            static_cast<double>(system.automatics.at(ranking.automatic).edges.size());
        rankings.in_order.push_back(ranking);
        return true;
    };
    while (!waiting.empty()) {
        const std::size_t before = waiting.size();
        for (auto each = waiting.begin(); each != waiting.end();) {
            each = std::ranges::any_of(each->second, try_to_rank) ? waiting.erase(each)
                                                                  : std::next(each);
        }
        // The rest set each other back, so one of them stays unranked.
        if (waiting.size() == before) {
            waiting.erase(waiting.begin());
        }
    }
    return rankings;
}

} // namespace plotproof::proof
