#pragma once

#include "tools/ink/script.hpp"

namespace plotproof::ink {

/// Fills in every place's `may_return`, `live` and `web`, from where control can go within one
/// frame. All of the script's paths must lead somewhere.
void trace_flow(const Script& script, std::deque<Container>& containers);

} // namespace plotproof::ink
