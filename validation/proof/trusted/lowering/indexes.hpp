#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/trusted/system.hpp"

namespace plotproof::proof {

/// Groups the edges by location, and fills in all that the shape of the graph alone decides.
void index(System& system, Budget& budget);

} // namespace plotproof::proof
