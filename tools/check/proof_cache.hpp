// The file that keeps a proof's traces and certificates for the next run. It can only save time, so
// one that cannot be read or written fails nothing.
#pragma once

#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Absent if the project keeps none, or names a file that holds something else.
std::optional<std::string> read_proof_cache(const Settings& settings, const Log& log);
void write_proof_cache(const Settings& settings, std::string_view evidence, const Log& log);

} // namespace plotproof::tools
