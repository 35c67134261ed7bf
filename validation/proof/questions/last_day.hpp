#pragma once

#include "validation/proof/questions/way_out.hpp"

namespace plotproof::proof {

/// Looks for a loss where it is likeliest and cheapest to prove: in the sandbox, with the goal
/// still open, on the eve of the last day that the story names. Finding none proves nothing.
std::optional<Arrival> loss_on_last_day(Workbench& bench, const WayOut::Question& question);

} // namespace plotproof::proof
