// Counters that could leave their range only after many steps.
#pragma once

#include "validation/proof/questions/reach.hpp"

namespace plotproof::proof {

/// An edge that faults when adding would take a cell out of its range.
struct Overflow {
    EdgeId fault;
    /// The edge that makes the addition when it is safe.
    EdgeId addition;
    CellId cell;
    /// 1 for the top of the range, -1 for the bottom.
    int direction;

    static std::optional<Overflow> of(const System& system, EdgeId edge);
    /// Whether the limit is too far from the story's own numbers to count up to it.
    bool is_far(const System& system) const;
};

/// Kills the overflows that cannot happen because every step towards the limit is taken only once.
void rule_out_bounded_overflows(Workbench& bench);

/// A loop that can be played again and again, and moves the counter on each time.
struct Pump {
    MomentId start;
    std::vector<Move> loop;
};

/// From a moment at the overflow's spot.
std::optional<Pump> find_pump(Workbench& bench, const Overflow& overflow, MomentId moment);

} // namespace plotproof::proof
