#include "tools/project/releases.hpp"

#include "engine/support/files.hpp"
#include "engine/support/speller.hpp"
#include "engine/support/strings.hpp"
#include "tools/support/folder_lock.hpp"
#include "validation/common/parallel.hpp"

#include <algorithm>
#include <set>

namespace plotproof::tools {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const Project& project) {
    return project.settings().root / project.settings().releases.value_or("");
}

std::string manifest_path(const Project& project, const std::string& name) {
    return (folder_of(project) / (name + ".json")).string();
}

bool is_manifest_name(const fs::path& path) {
    return path.extension() == ".json" && !path.filename().string().starts_with('.');
}

std::string rewritten(const Manifest& manifest) {
    return write_manifest(manifest.model(), manifest.text);
}

std::string order_path(const Project& project) {
    return (folder_of(project) / "order.txt").string();
}

std::string read_order(const Project& project) {
    const std::string path = order_path(project);
    const auto as_lines = [](std::string text) -> Result<std::string, ReadError> {
        if (auto flaw = flaw_in_lines(text)) {
            return *flaw;
        }
        return text;
    };
    return fs::exists(path) ? project.or_fail_on_file(parse_file(path, as_lines)) : "";
}

std::vector<std::string> listed_names(const Project& project) {
    std::vector<std::string> names;
    const std::string text = read_order(project);
    std::size_t line = 1;
    for (std::string_view rest = without_bom(text); !rest.empty(); ++line) {
        const std::string name(without_comment(take_line(rest), "#"));
        if (name.empty() || (!names.empty() && names.back() == name)) {
            continue;
        }
        if (std::ranges::find(names, name) != names.end()) {
            throw Failure(
                concat(project.shown_path(order_path(project)), ':', line, ": release ", name,
                       " is listed twice, so its place is not known; remove one of the two lines"));
        }
        if (!fs::exists(manifest_path(project, name))) {
            throw Failure(concat(
                project.shown_path(order_path(project)), ':', line, ": ",
                name.starts_with("<<<<<<<")
                    ? "holds an unresolved merge conflict; keep the names of both sides"
                    : concat(
                          "there is no ", name,
                          ".json; restore it, or remove this line to stop supporting its saves")));
        }
        names.push_back(name);
    }
    return names;
}

/// In order; none if the folder cannot be read.
std::set<fs::path> entries_of(const fs::path& folder) {
    std::error_code unreadable;
    return {fs::directory_iterator(folder, unreadable), fs::directory_iterator()};
}

/// The folder need not exist before the first release, so a misspelling would pass for that.
void refuse_misspelled_folder(const Project& project, std::string_view as_set) {
    const fs::path missing = folder_of(project).lexically_normal();
    fs::path wrong_part = missing;
    while (!exists(wrong_part.parent_path())) {
        wrong_part = wrong_part.parent_path();
    }
    for (const fs::path& beside : entries_of(wrong_part.parent_path())) {
        const fs::path other = beside / missing.lexically_relative(wrong_part);
        const std::set<fs::path> files = entries_of(other);
        const std::string name = beside.filename().string();
        const std::string_view names[] = {name};
        // Any folder may hold JSON files, so without their list it must also be spelled alike.
        if (std::ranges::any_of(files, is_manifest_name) &&
            (files.contains(other / "order.txt") ||
             !did_you_mean(wrong_part.filename().string(), names).empty())) {
            throw Failure(concat("plotproof.ini: there is no folder ", as_set, ", but ",
                                 project.shown_path(fs::canonical(other).string()),
                                 " holds releases; correct `releases`, or make the folder with "
                                 "an empty order.txt in it"));
        }
    }
}

/// The folder must be locked. A single release needs no list.
std::vector<std::string> names_in_order(const Project& project) {
    std::vector<std::string> names = listed_names(project);
    std::vector<std::string> unlisted;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_of(project))) {
        const std::string name = entry.path().stem().string();
        if (is_manifest_name(entry.path()) && std::ranges::find(names, name) == names.end()) {
            unlisted.push_back(name);
        }
    }
    std::ranges::sort(unlisted);
    if (!unlisted.empty() && names.size() + unlisted.size() > 1) {
        throw Failure(concat(
            project.shown_path(order_path(project)), ": does not list ", join(unlisted, ", "),
            ", so the order of the releases is not known; restore it from version control, or "
            "write each release's name in it on a line of its own, the oldest first"));
    }
    return names.empty() ? unlisted : names;
}

} // namespace

std::vector<std::string> release_names(const Project& project) {
    const std::optional<std::string>& setting = project.settings().releases;
    if (!setting) {
        return {};
    }
    if (!exists(folder_of(project))) {
        refuse_misspelled_folder(project, *setting);
        return {};
    }
    const FolderLock lock(folder_of(project));
    return names_in_order(project);
}

std::vector<validation::Release> load_releases(const Project& project) {
    const std::vector<std::string> names = release_names(project);
    std::vector<validation::Release> releases(names.size());
    validation::in_parallel(names.size(), [&](std::size_t i) {
        releases[i] = {names[i], project.or_fail_on_file(
                                     read_manifest_file(manifest_path(project, names[i])))};
    });
    return releases;
}

Manifest load_version(const Project& project, const std::string& name_or_path) {
    const std::vector<std::string> names = release_names(project);
    const bool is_release = std::ranges::find(names, name_or_path) != names.end();
    const std::string path =
        is_release ? manifest_path(project, name_or_path) : project.input_path(name_or_path);
    if (!fs::exists(path)) {
        throw Failure(concat("'", name_or_path, "' is neither a file nor a recorded release",
                             names.empty() ? "" : "; the releases are " + join(names, ", ")));
    }
    return project.or_fail_on_file(read_manifest_file(path));
}

void check_release_name(const Project& project, const std::string& name,
                        std::string_view manifest) {
    constexpr std::size_t longest = 100;
    if (!project.settings().releases) {
        throw Failure("there is no folder for releases; add `releases = FOLDER` to plotproof.ini");
    }
    const std::string folded = ascii_lowercase(name);
    if (folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._+-") != std::string::npos ||
        folded.find_first_not_of(".-") != 0 || folded.size() > longest) {
        throw Failure(concat("'", name, "' cannot name a release; use up to ", longest,
                             " letters, digits and . _ + -, such as 1.2.0"));
    }
    for (const std::string& other : release_names(project)) {
        // Names that differ in case alone would be one file on some systems.
        if (ascii_lowercase(other) == folded &&
            (other != name || rewritten(load_version(project, other)) != manifest)) {
            throw Failure(concat("release ", other, " is already recorded",
                                 other == name ? ", with other content" : "",
                                 "; choose another name"));
        }
    }
}

std::optional<std::string> record_release(const Project& project, const std::string& name,
                                          std::string_view manifest,
                                          std::span<const validation::Release> checked) {
    const std::string path = manifest_path(project, name);
    fs::create_directories(folder_of(project));
    const FolderLock lock(folder_of(project));
    std::vector<std::string> names = names_in_order(project);
    if (!std::ranges::equal(names, checked, {}, {}, &validation::Release::name)) {
        return std::nullopt;
    }
    const std::size_t listed = listed_names(project).size();
    if (!fs::exists(path)) {
        or_fail(replace_file(path, manifest));
        names.push_back(name);
    }
    if (names.size() > listed) {
        std::string order = read_order(project);
        const std::string_view line_end = order.find('\r') != std::string::npos ? "\r\n" : "\n";
        append(order, order.empty() || order.ends_with('\n') ? "" : line_end,
               join(std::span(names).subspan(listed), line_end), line_end);
        or_fail(replace_file(order_path(project), order));
    }
    return project.shown_path(path);
}

} // namespace plotproof::tools
