#pragma once

#include "tools/ink/graph.hpp"

namespace plotproof::ink {

/// Replaces each merge's flag by the condition under which it was set, wherever that condition
/// cannot change before the flag is read. The branches must still have two ways each.
void replace_merge_flags(Graph& graph);

} // namespace plotproof::ink
