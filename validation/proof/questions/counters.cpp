#include "validation/proof/questions/counters.hpp"

#include <set>

namespace plotproof::proof {
namespace {

using How = Assignment::Mode;

/// The furthest that the cell can go in the direction, times the direction; far if it has no bound.
Value furthest(Workbench& bench, CellId cell, int direction) {
    const System& system = bench.system;
    Value start = direction * system.cells[cell].initial;
    Value steps = 0;
    std::set<EdgeId> seen;
    for (const EdgeId writer : bench.topology.writers.successors(cell)) {
        if (bench.is_dead(writer) || !seen.insert(writer).second) {
            continue;
        }
        for (const Assignment& each : system.edges[writer].assignments) {
            const Interval given =
                each.source != none ? system.cells[each.source].domain : Interval::just(0);
            const Value most = each.mode == How::input
                                   ? each.bounds.times(direction).high
                                   : std::max(direction * each.amount(given.low),
                                              direction * each.amount(given.high));
            if (each.cell != cell) {
                continue;
            }
            // Clamping at the other end of a narrowed range can move it this way too.
            start = std::max(
                {start, each.mode != How::add ? most : start, each.bounds.times(direction).low});
            if (each.mode == How::add && most > 0) {
                steps = bench.is_taken_once(writer) ? steps + most : Interval::far;
            }
            if (steps >= Interval::far) {
                return Interval::far;
            }
        }
    }
    return start + steps;
}

/// Plays a loop over and over on plain values.
class Repeater {
public:
    Repeater(Workbench& bench, const Overflow& overflow, const Pump& pump)
        : bench_(bench), system_(bench.system), overflow_(overflow), loop_(pump.loop) {
        bench.moments.copy_values(pump.start, values_);
        for (const Move& move : loop_) {
            for (const Assignment& each : system_.edges[move.edge].assignments) {
                sources_.insert(each.source);
                // An amount that varies must not move the cell back.
                const Interval given =
                    each.source != none ? system_.cells[each.source].domain : Interval::just(0);
                swing_[each.cell] += each.source == none ? std::abs(each.amount(0)) : 0;
                if (each.mode != How::add) {
                    reset_.insert(each.cell);
                } else if (each.amount(given.low) < 0 || each.amount(given.high) < 0) {
                    swing_[each.cell] += each.source != none
                                             ? std::max(std::abs(given.low), std::abs(given.high))
                                             : 0;
                }
            }
        }
    }

    /// Brent's search for a repeat of everything but the counters that have outgrown every test.
    bool goes_on_for_ever() {
        constexpr std::size_t most_rounds = 1U << 14U;
        std::vector<std::int32_t> checkpoint = values_;
        for (std::size_t round = 1; round <= most_rounds; ++round) {
            bench_.budget.spend(loop_.size());
            for (const Move& move : loop_) {
                if (!system_.is_enabled(move.edge, reader())) {
                    return move.edge == overflow_.addition &&
                           system_.is_enabled(overflow_.fault, reader());
                }
                system_.apply(move.edge, move.value, reader(), [&](CellId cell, Value value) {
                    values_[cell] = static_cast<std::int32_t>(value);
                });
            }
            if (std::ranges::all_of(swing_, [&](const auto& entry) {
                    return repeats(entry.first, checkpoint[entry.first]);
                })) {
                return overflow_.direction *
                           (Value{values_[overflow_.cell]} - checkpoint[overflow_.cell]) >
                       0;
            }
            checkpoint = (round & (round - 1)) == 0 ? values_ : checkpoint;
        }
        return false;
    }

private:
    std::function<Value(CellId)> reader() const {
        return [this](CellId cell) { return Value{values_[cell]}; };
    }

    bool repeats(CellId id, Value before) const {
        const Cell& cell = system_.cells[id];
        const Value now = values_[id];
        const Value margin = swing_.at(id) + cell.largest_step;
        return now == before ||
               (!cell.is_relational && !reset_.contains(id) && !sources_.contains(id) &&
                (now > before ? before - margin > cell.tested.high
                              : before + margin < cell.tested.low));
    }

    Workbench& bench_;
    const System& system_;
    const Overflow& overflow_;
    const std::vector<Move>& loop_;
    std::vector<std::int32_t> values_;
    /// For each cell that the loop writes, how far it can move within one round.
    std::map<CellId, Value> swing_;
    std::set<CellId> reset_;
    std::set<CellId> sources_;
};

} // namespace

std::optional<Overflow> Overflow::of(const System& system, EdgeId id) {
    const Edge& edge = system.edges[id];
    if (edge.act < Edge::Act::missing_item || edge.act > Edge::Act::overflow) {
        return std::nullopt;
    }
    EdgeId onward = id;
    while (system.edges[onward].is_fault()) {
        ++onward;
    }
    const Assignment& first = system.edges[onward].assignments.front();
    if (first.mode != How::add) {
        return std::nullopt;
    }
    return Overflow{id, onward, first.cell, edge.act == Edge::Act::overflow ? 1 : -1};
}

bool Overflow::is_far(const System& system) const {
    constexpr Value near = 2048;
    const Interval bounds = system.edges[addition].assignments.front().bounds;
    return bounds.times(direction).high - system.cells[cell].tested.times(direction).high > near;
}

void rule_out_bounded_overflows(Workbench& bench) {
    std::map<std::pair<CellId, int>, Value> bounds;
    for (EdgeId edge = 0; edge < bench.system.edges.size(); ++edge) {
        const auto overflow = Overflow::of(bench.system, edge);
        if (!overflow || bench.topology.order[bench.system.edges[edge].from] == none) {
            continue;
        }
        const std::pair key(overflow->cell, overflow->direction);
        if (!bounds.contains(key)) {
            bounds[key] = furthest(bench, overflow->cell, overflow->direction);
        }
        if (bounds[key] <= bench.system.edges[overflow->addition]
                               .assignments.front()
                               .bounds.times(overflow->direction)
                               .high) {
            bench.kill(edge);
        }
    }
}

// Comes round to the addition several times, and tries the latest stretches between them.
std::optional<Pump> find_pump(Workbench& bench, const Overflow& overflow, MomentId moment) {
    constexpr std::size_t most_laps = 12;
    const SpotId spot = bench.moments.spot(moment);
    for (std::size_t lap = 0; lap < most_laps; ++lap) {
        MomentId start = moment;
        for (std::size_t tried = 0; tried < most_laps && start != Moments::first;) {
            start = bench.moments.parent(start);
            if (bench.moments.spot(start) == spot) {
                ++tried;
                if (Pump pump{start, bench.moments.path(moment, start)};
                    Repeater(bench, overflow, pump).goes_on_for_ever()) {
                    return pump;
                }
            }
        }
        const auto again = reach(bench, {{spot, Formulas::truth, overflow.addition}},
                                 {.from = bench.moments.after(moment, {overflow.addition})});
        if (!again) {
            break;
        }
        moment = again->moment;
    }
    return std::nullopt;
}

} // namespace plotproof::proof
