#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/trusted/system.hpp"

namespace plotproof::proof {

/// Groups the edges by location, and fills in all that the shape of the graph alone decides.
void index(System& system, Budget& budget);

/// Adds what the edge's assignments can do.
void add_drifts(const System& system, const Edge& edge, Frame& frame);

} // namespace plotproof::proof
