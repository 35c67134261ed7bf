#pragma once

#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Looks through the C++ files beside the story and its modules. Empty if none of those is found.
std::optional<std::vector<validation::UnlistedModule>> find_unlisted_modules(Project& project);

} // namespace plotproof::tools
