#pragma once

#include "tools/ink/script.hpp"

namespace plotproof::ink {

/// Fills in what is known of the script before it runs, and notes what is unsupported anywhere in
/// it. Throws Failure, naming the file, if a divert leads nowhere.
void survey(Script& script, const std::string& file, Obstacles& obstacles);

} // namespace plotproof::ink
