#pragma once

#include "validation/proof/questions/way_out.hpp"

namespace plotproof::proof {

/// What WayOut knows under one focus.
struct WayOut::Round {
    Round(Workbench& bench, const Focus& focus, std::span<const SpotId> seeds, bool has_old_side,
          const std::set<FormulaId>& late, const std::set<FormulaId>& early)
        : abstraction(bench, focus), slice(bench, focus, seeds, has_old_side), exact(abstraction),
          plain(abstraction, {}, stutters()), granting_early(abstraction, early, stutters()),
          granting_late(abstraction, late, stutters()) {}

    std::function<bool(EdgeId)> stutters() {
        return [this](EdgeId edge) { return slice.is_stutter(edge); };
    }

    Abstraction abstraction;
    Slice slice;
    /// For what may happen; the others are for what must.
    Guards exact;
    Guards plain;
    Guards granting_early;
    Guards granting_late;
    std::vector<SpotId> spots;
    std::unique_ptr<Backward> sure;
    std::unique_ptr<Backward> possible;
    bool is_possible_complete = false;
    /// Assumptions that could not be used in full, as earning them may change a visible cell.
    std::set<FormulaId> disturbing;
};

} // namespace plotproof::proof
