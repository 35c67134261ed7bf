#pragma once

#include "validation/proof/questions/target.hpp"
#include "validation/proof/search/workbench.hpp"

namespace plotproof::proof {

/// Plays towards one of the targets as a player would, always going on from the moment that seems
/// nearest. That finds the long grinds which are too much for a search over several large numbers.
/// It proves nothing when it fails.
std::optional<Arrival> climb(Workbench& bench, const std::vector<Target>& targets, MomentId from,
                             bool has_outside_help);

} // namespace plotproof::proof
