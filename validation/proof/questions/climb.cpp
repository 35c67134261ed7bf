#include "validation/proof/questions/climb.hpp"

#include "validation/proof/search/estimate.hpp"

#include <numeric>
#include <queue>
#include <unordered_set>

namespace plotproof::proof {
namespace {

FormulaId goal_of(System& system, const Target& target) {
    return target.edge == none
               ? target.before
               : system.formulas.all({target.before, condition_to_take(system, target.edge)});
}

std::uint64_t mixed(std::uint64_t hash, Value value) {
    hash = (hash ^ static_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 32U);
}

class Climb {
public:
    Climb(Workbench& bench, const std::vector<Target>& targets, bool has_outside_help)
        : bench_(bench), system_(bench.system), moments_(bench.moments),
          estimate_(bench, targets.front().spot, goal_of(bench.system, targets.front())),
          has_outside_help_(has_outside_help) {
        for (const Target& target : targets) {
            targets_.emplace(target.spot, target);
        }
    }

    std::optional<Arrival> from(MomentId start) {
        consider(start, {.gap = {Gap::hopeless}}, true);
        while (!arrival_ && !agenda_.empty()) {
            const Step step = agenda_.top();
            agenda_.pop();
            for (const Move move : moves_at(step.moment)) {
                play_on(step, move);
            }
        }
        return arrival_;
    }

private:
    struct Step {
        /// The least goes first.
        std::array<Value, 4> rank = {};
        MomentId moment = none;
        Gap gap;
        /// Decisions since the work last shrank that brought nothing new.
        Value idle = 0;

        bool operator<(const Step& other) const {
            return std::tie(other.rank, other.moment) < std::tie(rank, moment);
        }
    };

    std::vector<Move> moves_at(MomentId moment) {
        std::vector<Move> moves;
        for (const EdgeId id : bench_.explorer.enabled_at(moment)) {
            const Edge& edge = system_.edges[id];
            if (edge.takes_value()) {
                const Assignment& input = edge.assignments.front();
                const Interval tested = system_.cells[input.cell].tested;
                moves.insert(moves.end(), {{id, input.bounds.clamp(tested.low - 1)},
                                           {id, input.bounds.clamp(tested.high + 1)}});
            } else if (!edge.is_fault() && (has_outside_help_ || !edge.is_outside_help())) {
                moves.push_back({id});
            }
        }
        return moves;
    }

    /// Up to the next decision.
    void play_on(const Step& step, Move first) {
        constexpr int longest = 100;
        MomentId moment = step.moment;
        bool is_new = false;
        std::vector<Move> moves = {first};
        for (int length = 0; moves.size() == 1 && length < longest && !note_arrival(moment);
             ++length) {
            moment = moments_.after(moment, moves.front());
            is_new = is_new_at(step.gap.work, moment, moves.front().edge) || is_new;
            moves = moves_at(moment);
        }
        consider(moment, step, is_new);
    }

    /// Whether the edge comes to a spot, or gives a cell a value, sooner than any before it with
    /// this much work left.
    bool is_new_at(Value work, MomentId moment, EdgeId edge) {
        const auto read = moments_.reader(moment);
        const auto is_first = [&](Value what, Value value) {
            const auto [first, is_added] = first_days_.try_emplace(
                mixed(mixed(mixed(1, work), what), value), read(system_.day));
            return is_added ||
                   read(system_.day) <
                       std::exchange(first->second, std::min(first->second, read(system_.day)));
        };
        bool is_new = is_first(-1, moments_.spot(moment));
        for (const Assignment& each : system_.edges[edge].assignments) {
            is_new = (each.cell != system_.day && is_first(each.cell, read(each.cell))) || is_new;
        }
        bench_.budget.spend(4 * (1 + system_.edges[edge].assignments.size()));
        return is_new;
    }

    bool note_arrival(MomentId moment) {
        const auto [first, end] = targets_.equal_range(moments_.spot(moment));
        for (auto each = first; each != end && !arrival_; ++each) {
            arrival_ = arrival_at(system_, moments_, moment, each->second);
        }
        return arrival_.has_value();
    }

    void consider(MomentId moment, const Step& before, bool is_new) {
        moments_.copy_values(moment, values_);
        bench_.budget.spend(10 + values_.size() / 8);
        const std::uint64_t hash =
            std::accumulate(values_.begin(), values_.end(), mixed(1, moments_.spot(moment)), mixed);
        if (note_arrival(moment) || !seen_.insert(hash).second) {
            return;
        }
        const Gap gap = estimate_.from(moment);
        const Value idle = gap < before.gap && (gap.work == 0 || gap.work < before.gap.work)
                               ? 0
                               : before.idle + (is_new ? 0 : 1);
        if (gap.work < Gap::hopeless) {
            // While there is work to do, days are not to be wasted.
            const Value time = gap.work > 0 ? values_[system_.day] : gap.wait;
            agenda_.push(
                {{gap.work + idle * Gap::step, gap.means, time, gap.errand}, moment, gap, idle});
        }
    }

    Workbench& bench_;
    const System& system_;
    Moments& moments_;
    Estimate estimate_;
    bool has_outside_help_;
    std::multimap<SpotId, Target> targets_;
    std::priority_queue<Step> agenda_;
    /// Hashes will do: a state that is wrongly taken for seen is only missed.
    std::unordered_set<std::uint64_t> seen_;
    std::unordered_map<std::uint64_t, Value> first_days_;
    std::vector<std::int32_t> values_;
    std::optional<Arrival> arrival_;
};

} // namespace

std::optional<Arrival> climb(Workbench& bench, const std::vector<Target>& targets, MomentId from,
                             bool has_outside_help) {
    std::optional<Arrival> arrival;
    std::vector<Move> path;
    {
        const Moments::Trial trial(bench.moments);
        arrival = Climb(bench, targets, has_outside_help).from(from);
        if (!arrival) {
            return arrival;
        }
        path = bench.moments.path(arrival->moment, from);
    }
    arrival->moment = bench.moments.after_all(from, path);
    return arrival;
}

} // namespace plotproof::proof
