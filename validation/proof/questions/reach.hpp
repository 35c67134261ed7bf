#pragma once

#include "validation/proof/search/workbench.hpp"

#include <functional>

namespace plotproof::proof {

/// Being at a spot where `before` holds; and, if there is an edge, taking it to where `after` does.
struct Target {
    SpotId spot;
    FormulaId before = Formulas::truth;
    EdgeId edge = none;
    FormulaId after = Formulas::truth;
};

/// A real moment at a target's spot, and the move along its edge.
struct Arrival {
    MomentId moment;
    Target target;
    Value value = 0;
};

struct ReachOptions {
    /// Ask about play from this moment on, instead of about all play.
    MomentId from = none;
    bool has_outside_help = true;
    /// Shown a moment that misses the target only by the size of a number. True accepts it.
    std::function<bool(MomentId)> accepts_near_miss = {};
};

/// Decides whether play can meet one of the targets, or throws Undecided.
///
/// It searches back from them in an abstraction. If that meets no real moment, they are out of
/// reach. If it does, the way is played out; what blocks it is revealed, and the search repeats.
std::optional<Arrival> reach(Workbench& bench, const std::vector<Target>& targets,
                             const ReachOptions& options = {});

bool meets(const System& system, const Target& target, Value value,
           const std::function<Value(CellId)>& read);

} // namespace plotproof::proof
