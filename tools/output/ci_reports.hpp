// Findings as code hosts read them.
#pragma once

#include "validation/rules/rule.hpp"

#include <filesystem>

namespace plotproof::tools {

/// The way from the repository's root to the project's; empty if they are one, or there is none.
std::filesystem::path path_in_repository(const std::filesystem::path& root);

// Each puts `base` before the findings' paths.
std::string findings_for_github(const validation::Findings& findings,
                                const std::filesystem::path& base);
std::string findings_for_gitlab(const validation::Findings& findings,
                                const std::filesystem::path& base);
std::string findings_as_sarif(const validation::Findings& findings,
                              const std::filesystem::path& base);

} // namespace plotproof::tools
