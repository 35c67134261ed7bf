#pragma once

#include "validation/proof/questions/reach.hpp"

namespace plotproof::proof {

/// An arrival at the same target by a shorter playthrough, as far as `allowance` finds one.
Arrival shorten(Workbench& bench, Arrival arrival, std::uint64_t allowance);

} // namespace plotproof::proof
