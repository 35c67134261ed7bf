#include "validation/proof/search/explorer.hpp"

namespace plotproof::proof {

using Role = Spot::Role;

Explorer::Explorer(const System& system, const Topology& topology, Moments& moments, Budget& budget)
    : system_(system), topology_(topology), moments_(moments), budget_(budget),
      first_taken_(system.edges.size(), none), times_taken_(system.edges.size()),
      kept_(system.spots.size()), blockers_(system.edges.size()) {
    keep(Moments::first);
}

void Explorer::walk(MomentId from, std::size_t patience) {
    constexpr Index rare = 2;
    constexpr unsigned host_write_odds = 16;
    MomentId last_in_sandbox = none;
    bool has_progressed = true;
    for (std::size_t idle = 0; idle < patience; ++idle) {
        const SpotId spot = moments_.spot(from);
        const bool is_sandbox = system_.spots[spot].role == Role::sandbox;
        if (!is_sandbox || std::exchange(has_progressed, false)) {
            keep(from);
        }
        last_in_sandbox = is_sandbox ? from : last_in_sandbox;
        if (const auto writes = system_.host_writes_at(spot);
            !writes.empty() && dice_() % host_write_odds == 0) {
            from = moments_.after(from, move_along(writes[dice_() % writes.size()]));
            continue;
        }

        EdgeId next = none;
        unsigned ties = 0;
        for (const EdgeId edge : enabled_at(from)) {
            if (first_taken_[edge] == none) {
                take(from, move_along(edge));
                idle = 0;
            }
            if (system_.edges[edge].is_outside_help() || system_.edges[edge].is_fault()) {
                continue;
            }
            ties = next == none || times_taken_[edge] < times_taken_[next] ? 0 : ties;
            if (ties == 0 || times_taken_[edge] == times_taken_[next]) {
                next = dice_() % ++ties == 0 ? edge : next;
            }
        }
        if (next != none) {
            idle = times_taken_[next] == 0 ? 0 : idle;
            has_progressed = ++times_taken_[next] <= rare || has_progressed;
            from = moments_.after(from, move_along(next));
        } else if (last_in_sandbox != none && last_in_sandbox != from) {
            from = last_in_sandbox;
        } else {
            return;
        }
    }
}

MomentId Explorer::take(MomentId from, Move move) {
    const MomentId reached = moments_.after(from, move);
    if (first_taken_[move.edge] == none) {
        first_taken_[move.edge] = reached;
    }
    keep(reached);
    return reached;
}

// The sandbox keeps all that it is given; other spots, their first few and their latest.
void Explorer::keep(MomentId moment) {
    constexpr std::size_t most = 8;
    const SpotId spot = moments_.spot(moment);
    std::vector<MomentId>& kept = kept_[spot];
    if (!kept.empty() && kept.back() == moment) {
        return;
    }
    if (kept.size() == most && system_.spots[spot].role != Role::sandbox) {
        kept.erase(kept.begin() + most / 2);
    }
    kept.push_back(moment);
}

std::span<const EdgeId> Explorer::enabled_at(MomentId moment) {
    const Spot& spot = system_.spots[moments_.spot(moment)];
    enabled_.clear();
    if (spot.role == Role::sandbox) {
        find_offers(moment, spot);
        return enabled_;
    }
    budget_.spend(spot.edges().size());
    for (const EdgeId id : spot.edges()) {
        const Edge& edge = system_.edges[id];
        if ((enabled_.empty() || !edge.is_fallback) &&
            system_.formulas.holds(edge.guard, moments_.reader(moment))) {
            enabled_.push_back(id);
            if (spot.is_ordered) {
                break;
            }
        }
    }
    return enabled_;
}

// Most interactions wait on a cell that seldom changes, and are skipped until it does.
void Explorer::find_offers(MomentId moment, const Spot& sandbox) {
    moments_.copy_values(moment, values_);
    const auto read = [&](CellId cell) { return Value{values_[cell]}; };
    std::size_t tested = 0;
    for (const EdgeId id : sandbox.edges()) {
        Blocker& blocker = blockers_[id];
        if (blocker.cell != none && values_[blocker.cell] == blocker.value) {
            continue;
        }
        ++tested;
        const Edge& edge = system_.edges[id];
        const Formula& guard = system_.formulas[edge.guard];
        bool is_enabled = enabled_.empty() || !edge.is_fallback;
        blocker = {};
        for (const FormulaId part :
             guard.op == Formula::Op::all ? std::span(guard.operands) : std::span(&edge.guard, 1)) {
            if (system_.formulas.holds(part, read)) {
                continue;
            }
            is_enabled = false;
            const Formula& whole = system_.formulas[part];
            const Formula& test = whole.op == Formula::Op::negation
                                      ? system_.formulas[whole.operands.front()]
                                      : whole;
            if (test.cell != none && test.other == none &&
                (blocker.cell == none ||
                 topology_.readers[test.cell] < topology_.readers[blocker.cell])) {
                blocker = {test.cell, values_[test.cell]};
            }
        }
        if (is_enabled) {
            enabled_.push_back(id);
        }
    }
    budget_.spend(tested + (sandbox.edges().size() + values_.size()) / 64);
}

Move Explorer::move_along(EdgeId edge) {
    if (!system_.edges[edge].takes_value()) {
        return {edge};
    }
    const Assignment& input = system_.edges[edge].assignments.front();
    const Interval tested = system_.cells[input.cell].tested;
    return {edge,
            input.bounds.clamp(tested.low - 1 + static_cast<Value>(dice_()) % (tested.size() + 2))};
}

} // namespace plotproof::proof
