// The releases folder: NAME.json for each release, and order.txt with their names, oldest first.
#pragma once

#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Oldest first. A manifest that order.txt does not list still counts, as one of the newest.
std::vector<std::string> release_names(const Project& project);
std::vector<validation::Release> load_releases(const Project& project);

/// A release by its name, or else a manifest by its path.
Manifest load_version(const Project& project, const std::string& name_or_path);

/// Throws Failure unless `record_release` could take this name for this manifest.
void check_release_name(const Project& project, const std::string& name, std::string_view manifest);
/// Returns the manifest's path, from the root.
std::string record_release(const Project& project, const std::string& name,
                           std::string_view manifest);

} // namespace plotproof::tools
