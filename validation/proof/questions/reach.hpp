#pragma once

#include "validation/proof/questions/target.hpp"
#include "validation/proof/search/workbench.hpp"

namespace plotproof::proof {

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

} // namespace plotproof::proof
