// The releases folder: NAME.json for each release, and order.txt with their names, oldest first.
#pragma once

#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Oldest first. Throws Failure if order.txt leaves that in doubt.
std::vector<std::string> release_names(const Project& project);
std::vector<validation::Release> load_releases(const Project& project);

/// A release by its name, or else a manifest by its path.
Manifest load_version(const Project& project, const std::string& name_or_path);

/// Throws Failure unless `record_release` could take this name for this manifest.
void check_release_name(const Project& project, const std::string& name, std::string_view manifest);
/// Returns the manifest's path, from the root. If the releases are no longer those that the content
/// was `checked` against, it records nothing and returns nothing.
std::optional<std::string> record_release(const Project& project, const std::string& name,
                                          std::string_view manifest,
                                          std::span<const validation::Release> checked);

} // namespace plotproof::tools
