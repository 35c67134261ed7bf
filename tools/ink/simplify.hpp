#pragma once

#include "tools/ink/graph.hpp"

namespace plotproof::ink {

/// Removes the flags, passages and branches that only the expansion needed.
void simplify(Graph& graph);

} // namespace plotproof::ink
