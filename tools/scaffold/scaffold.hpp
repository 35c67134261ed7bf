#pragma once

#include "tools/cli/command.hpp"

namespace plotproof::tools {

struct NewFile {
    std::string path;
    std::string content;
    bool is_program = false;
};

/// All of a project but its content: build file, gate, settings, hooks and workflow. `sources`
/// are the content's C++ files. With a `plotproof_url`, also a Meson wrap that fetches Plotproof.
std::vector<NewFile> project_files(const std::vector<std::string>& sources,
                                   const std::string& plotproof_url);

/// Adds a Godot project to those files, and its extension to their build file.
void add_godot_files(std::vector<NewFile>& files);

inline constexpr Option from_option = {
    "from", "URL", "the git URL to fetch Plotproof from, where it is not installed"};
/// What is left to do for CI where that option is not given.
inline constexpr std::string_view url_advice =
    "For CI, fill in PLOTPROOF_URL in .github/workflows/plotproof.yml.\n";

/// The paths of those that exist with other content.
std::vector<std::string> differing_files(const std::filesystem::path& folder,
                                         const std::vector<NewFile>& files);
/// Writes those that do not exist yet.
void write_new_files(const std::filesystem::path& folder, const std::vector<NewFile>& files);

} // namespace plotproof::tools
