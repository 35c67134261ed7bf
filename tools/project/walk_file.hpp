#pragma once

#include "tools/play/walker.hpp"
#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Follows a walkthrough file in the project's content.
Walk follow_file(Project& project, const std::filesystem::path& path, Ending ending,
                 std::function<void(std::span<const Event>)> watcher = {});

/// The same for a file named on the command line. If a step fails, it prints that.
Walk walk_file(const Invocation& invocation, Project& project, const std::string& given_path,
               Ending ending);

} // namespace plotproof::tools
