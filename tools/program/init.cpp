#include "tools/program/program.hpp"
#include "tools/scaffold/embedded.hpp"
#include "tools/scaffold/scaffold.hpp"
#include "tools/support/terminal.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_init(const Invocation& invocation) {
    const std::string& folder = invocation.operands.front();
    const bool has_wrap = invocation.has("from");
    std::vector<NewFile> files =
        project_files({"content/story.cpp"}, has_wrap ? invocation.value("from") : "");
    files.push_back({"content/story.cpp", std::string(scaffold_file("scaffold/files/story.cpp"))});
    files.push_back({"content/text/en.po", std::string(scaffold_file("scaffold/files/en.po"))});
    if (invocation.has("godot")) {
        add_godot_files(files);
    }
    std::ostream& out = invocation.console.out;
    write_new_files(invocation.console.working_folder / folder, files);
    for (const std::string& path :
         differing_files(invocation.console.working_folder / folder, files)) {
        out << "kept your " << path << "; to see Plotproof's, run init on an empty folder\n";
    }
    out << "The game is in " << printable(folder) << ". There, run:\n"
        << "  meson setup build && ninja -C build check\n"
        << (invocation.has("godot") ? "  meson install -C build && godot --path godot\n"
                                    : "  build/gate play\n")
        << "  git init && .githooks/install\n"
        << (has_wrap ? "" : url_advice);
    return Status::passed;
}

} // namespace

Command init_command() {
    return {"init",
            "DIR",
            "Start a small game, with its gate, commit hook and CI workflow.",
            {from_option, {"godot", "", "also write a Godot 4 project that plays it"}},
            {{"init my-game", "write the files that are not there yet; none is overwritten"}},
            run_init};
}

} // namespace plotproof::tools
