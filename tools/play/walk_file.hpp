#pragma once

#include "tools/play/walker.hpp"
#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Follows a walkthrough file in the project's content, and prints the step that fails, if any.
Walk walk_file(const Invocation& invocation, Project& project, const std::string& given_path);

} // namespace plotproof::tools
