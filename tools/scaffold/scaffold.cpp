#include "tools/scaffold/scaffold.hpp"

#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "tools/scaffold/embedded.hpp"
#include "tools/support/terminal.hpp"

#include <algorithm>

namespace plotproof::tools {

namespace fs = std::filesystem;

namespace {

std::string starter(std::string_view name) {
    return std::string(scaffold_file(concat("scaffold/files/", name)));
}

} // namespace

std::vector<NewFile> project_files(const std::vector<std::string>& sources,
                                   const std::string& plotproof_url) {

    constexpr std::string_view slot = "'content/story.cpp'";
    std::string build = starter("meson.build.in");
    build.replace(build.find(slot), slot.size(), concat("\n  '", join(sources, "',\n  '"), "',\n"));
    std::vector<NewFile> files = {
        {"meson.build", build},
        {"gate.cpp", starter("gate.cpp")},
        {"plotproof.ini", starter("plotproof.ini")},
        {".gitignore", starter("gitignore")},
        {".githooks/install", std::string(scaffold_file("hooks/install")), true},
        {".githooks/pre-commit", std::string(scaffold_file("hooks/pre-commit")), true},
        {".githooks/pre-merge-commit", std::string(scaffold_file("hooks/pre-merge-commit")), true},
        {".pre-commit-config.yaml", starter("pre-commit-config.yaml")},
        {".github/workflows/plotproof.yml", starter("workflow.yml")}};
    if (!plotproof_url.empty()) {
        if (printable(plotproof_url) != plotproof_url) {
            throw Failure("--from must be a git URL on one line");
        }
        files.push_back({"subprojects/plotproof.wrap",
                         concat("[wrap-git]\nurl = ", plotproof_url,
                                "\n# Name a tag or commit here, so that builds can be repeated.\n"
                                "revision = head\n")});
        files.push_back({"subprojects/.gitignore", "/plotproof/\n"});
    }
    return files;
}

void add_godot_files(std::vector<NewFile>& files) {
    std::ranges::find(files, "meson.build", &NewFile::path)->content += starter("godot.build");
    for (const char* name : {"game.cpp", "godot/backdrop.gd", "godot/export_presets.cfg",
                             "godot/main.gd", "godot/main.tscn", "godot/project.godot",
                             "godot/slots.gd", "godot/story.gdextension", "godot/theme.tres"}) {
        files.push_back({name, starter(name)});
    }
    // The editor writes this list too. Without it, Godot loads no extension until the editor has
    // run.
    files.push_back({"godot/.godot/extension_list.cfg", "res://story.gdextension\n"});
    files.push_back({"godot/.gitignore", "/.godot/*\n!/.godot/extension_list.cfg\n/story/\n"});
}

std::vector<std::string> differing_files(const fs::path& folder,
                                         const std::vector<NewFile>& files) {
    std::vector<std::string> differing;
    for (const NewFile& file : files) {
        const fs::path path = folder / file.path;
        if (const auto old = read_file(path.string());
            old ? *old != file.content : exists(symlink_status(path))) {
            differing.push_back(file.path);
        }
    }
    return differing;
}

void write_new_files(const fs::path& folder, const std::vector<NewFile>& files) {
    for (const NewFile& file : files) {
        const fs::path path = folder / file.path;
        if (exists(symlink_status(path))) {
            continue;
        }
        create_directories(path.parent_path());
        or_fail(replace_file(path.string(), file.content));
        if (file.is_program) {
            permissions(path,
                        fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                        fs::perm_options::add);
        }
    }
}

} // namespace plotproof::tools
