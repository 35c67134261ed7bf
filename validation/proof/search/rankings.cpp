#include "validation/proof/search/rankings.hpp"

#include "validation/proof/search/macros.hpp"

#include <cmath>
#include <set>

namespace plotproof::proof {
namespace {

/// How much nearer to its end the assignment brings the ranking, if it is made.
Value progress(const Assignment& each, const Ranking& ranking) {
    const Value amount = each.amount.constant;
    if (sets_constant(each)) {
        const Value value = each.bounds.clamp(amount);
        return std::max({ranking.range.low - value, value - ranking.range.high, Value{0}});
    }
    if (each.mode != Assignment::Mode::add || !each.amount.is_constant() ||
        amount * ranking.direction <= 0) {
        return 0;
    }
    const Value room =
        amount > 0 ? each.bounds.high - ranking.range.high : ranking.range.low - each.bounds.low;
    return std::clamp(room, Value{0}, std::abs(amount));
}

bool always_progresses(const System& system, const Ranking& ranking) {
    std::set<Loc> seen;
    for (std::vector<EdgeId> pending = {ranking.automatic}; !pending.empty();) {
        const Edge& edge = system.edges[pending.back()];
        pending.pop_back();
        if (edge.is_outside_help() ||
            std::ranges::any_of(edge.assignments, [&](const Assignment& each) {
                return each.var == ranking.var && each.when == truth && progress(each, ranking) > 0;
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
        for (const Ranking ranking : {Ranking{automatic, var, range, 0, 0},
                                      Ranking{automatic, var, {domain.low, range.high}, 1, 0},
                                      Ranking{automatic, var, {range.low, domain.high}, -1, 0}}) {
            if (always_progresses(system, ranking)) {
                found.push_back(ranking);
            }
        }
    }
    std::ranges::stable_sort(
        found, {}, [](const Ranking& each) { return each.direction != 0 ? each.range.size() : 0; });
    return found;
}

/// How often it can run in a row, if the others run as often as given.
double most_runs(const Context& context, const Ranking& ranking,
                 const std::map<EdgeId, double>& runs) {
    const System& system = context.system;
    Value stride = INT32_MAX;
    double fresh_starts = 1;
    double setbacks = 0;
    for (const auto& [other, id] : system.automatic_writers[ranking.var]) {
        context.budget.spend(15);
        const auto times = runs.find(other);
        for (const Assignment& each : system.edges[id].assignments) {
            if (each.var != ranking.var || times == runs.end()) {
                continue;
            }
            if (const Value gain = progress(each, ranking); gain > 0) {
                stride = std::min(stride, gain);
            } else if (each.mode == Assignment::Mode::add && each.amount.is_constant() &&
                       each.bounds.contains(system.variables[each.var].domain)) {
                setbacks += times->second * static_cast<double>(std::abs(each.amount.constant));
            } else {
                fresh_starts += times->second;
            }
        }
    }
    const double needed =
        fresh_starts * static_cast<double>(ranking.direction != 0 ? ranking.range.size() : 1) +
        setbacks / static_cast<double>(stride);
    // With the checker's margin for rounding.
    return std::floor(needed * (1 + 1e-9));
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
    std::map<EdgeId, double> runs;
    // Each takes its briefest ranking, and its bound is raised until it allows for all others.
    for (std::vector<EdgeId> rising = {none}; !rising.empty();) {
        constexpr int most_rounds = 60;
        constexpr double beyond_reach = 1e90;
        runs.clear();
        for (const auto& entry : waiting) {
            runs[entry.first] = 0;
        }
        for (int round = 0; round < most_rounds && !rising.empty(); ++round) {
            rising.clear();
            for (auto& [automatic, choices] : waiting) {
                for (Ranking& each : choices) {
                    each.runs = most_runs(context, each, runs);
                }
                std::swap(choices.front(), *std::ranges::min_element(choices, {}, &Ranking::runs));
                if (choices.front().runs > runs[automatic]) {
                    runs[automatic] = std::min(1.125 * choices.front().runs, beyond_reach);
                    rising.push_back(automatic);
                }
            }
        }
        // These set each other back, so one of them stays unranked: one that sets back the most.
        const auto harm = [&](EdgeId id) {
            return std::ranges::count_if(rising, [&](EdgeId other) {
                const Frame& frame = system.automatics.at(id).frame;
                const Var var = waiting[other].front().var;
                return frame.lower_bound({var, -2}) != frame.lower_bound({var, 2});
            });
        };
        if (!rising.empty()) {
            context.budget.spend(20 * rising.size() * rising.size());
            waiting.erase(std::ranges::max(rising, {}, harm));
        }
    }
    Rankings rankings;
    for (auto& [automatic, choices] : waiting) {
        choices.front().runs = runs[automatic];
        rankings.all.push_back(choices.front());
        rankings.steps[automatic] =
            2 * runs[automatic] * static_cast<double>(system.automatics.at(automatic).edges.size());
    }
    return rankings;
}

} // namespace plotproof::proof
