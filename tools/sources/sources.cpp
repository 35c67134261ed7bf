#include "tools/sources/sources.hpp"

#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::tools {

namespace fs = std::filesystem;

namespace {

bool leads_outside(const fs::path& relative) {
    return relative.empty() || *relative.begin() == "..";
}

/// The compiler most likely ran in one of these. The nearest comes first.
std::vector<fs::path> folders_above(const fs::path& program) {
    std::vector<fs::path> folders;
    std::error_code unknown;
    for (fs::path folder = fs::weakly_canonical(program, unknown);
         folder != folder.parent_path();) {
        folder = folder.parent_path();
        folders.push_back(folder);
    }
    return folders;
}

} // namespace

std::optional<fs::path> find_source(const fs::path& program, const fs::path& compiler_path) {
    std::error_code unknown;
    for (const fs::path& folder : folders_above(program)) {
        if (const fs::path file = folder / compiler_path; fs::is_regular_file(file, unknown)) {
            return fs::canonical(file.parent_path()) / file.filename();
        }
    }
    return std::nullopt;
}

Sources::Sources(fs::path root, const fs::path& program, const fs::path& working_folder)
    : root_(std::move(root)), build_folders_(folders_above(program)) {
    build_folders_.insert(build_folders_.end(), {working_folder, root_});
}

const char* Sources::locate(const char* compiler_path) {
    auto found = located_.find(std::string_view(compiler_path));
    if (found == located_.end()) {
        found = located_.emplace(compiler_path, search(compiler_path).generic_string()).first;
    }
    return found->second.c_str();
}

fs::path Sources::search(const fs::path& compiler_path) const {
    std::error_code unknown;
    std::vector<fs::path> candidates;
    candidates.reserve(build_folders_.size() + 1);
    for (const fs::path& folder : build_folders_) {
        candidates.push_back(folder / compiler_path);
    }
    // For a gate that was moved: the same path below the root, without its leading "../".
    fs::path below_root = root_;
    for (const fs::path& part : compiler_path.lexically_normal()) {
        below_root /= part == ".." ? "." : part;
    }
    candidates.push_back(below_root);
    fs::path outside;
    for (const fs::path& candidate : candidates) {
        if (fs::is_regular_file(candidate, unknown)) {
            fs::path relative =
                fs::relative(candidate.parent_path(), root_, unknown) / candidate.filename();
            relative = relative.lexically_normal();
            if (!leads_outside(relative)) {
                return relative;
            }
            outside = outside.empty() ? relative : outside;
        }
    }
    return outside.empty() ? compiler_path : outside;
}

std::string_view Sources::line(SourcePlace place) {
    auto found = files_.find(std::string_view(place.file));
    if (found == files_.end()) {
        found = files_.try_emplace(place.file).first;
        File& file = found->second;
        if (auto text = read_file((root_ / place.file).string())) {
            file.text = std::move(*text);
        }
        for (std::string_view rest = without_bom(file.text); !rest.empty();) {
            file.lines.push_back(take_line(rest));
        }
    }
    const auto index = static_cast<std::size_t>(place.line - 1);
    return index < found->second.lines.size() ? found->second.lines[index] : "";
}

std::string_view Sources::text(const char* file) {
    line({file, 1});
    return files_.find(file)->second.text;
}

} // namespace plotproof::tools
