#pragma once

#include "tools/ink/graph.hpp"

namespace plotproof::ink {

/// Follows every way through the script. The graph is of use only if no obstacles were added.
Graph expand(const Script& script, Obstacles& obstacles);

} // namespace plotproof::ink
