#pragma once

#include "engine/link/draft.hpp"
#include "tools/sources/sources.hpp"

namespace plotproof::tools {

/// A function such as `say(const char* id, …)` gives every node that it makes its own place. This
/// moves each such node or choice to the call in its module, where that can be found.
void move_to_helper_calls(model::Draft& draft, Sources& sources);

} // namespace plotproof::tools
