#include "tools/commands/commands.hpp"
#include "tools/embedded.hpp"
#include "tools/output/terminal.hpp"
#include "tools/scaffold/scaffold.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run(const Invocation& invocation) {
    const std::string& folder = invocation.operands.front();
    const bool has_wrap = invocation.has("from");
    std::vector<NewFile> files =
        project_files({"content/story.cpp"}, has_wrap ? invocation.value("from") : "");
    files.push_back({"content/story.cpp", std::string(embedded("scaffold/files/story.cpp"))});
    files.push_back({"content/text/en.po", std::string(embedded("scaffold/files/en.po"))});
    std::ostream& out = invocation.console.out;
    write_new_files(invocation.console.working_folder / folder, files);
    for (const std::string& path :
         differing_files(invocation.console.working_folder / folder, files)) {
        out << "kept your " << path << "; to see Plotproof's, run init on an empty folder\n";
    }
    out << "The game is in " << printable(folder) << ". There, run:\n"
        << "  meson setup build && ninja -C build check\n"
        << "  build/gate play\n"
        << "  git init && .githooks/install\n"
        << (has_wrap ? ""
                     : "For CI to fetch Plotproof, run init again with --from and its git URL.\n");
    return Status::passed;
}

} // namespace

Command init_command() {
    return {"init",
            Command::In::plotproof,
            "DIR",
            "Start a small game, with its gate, commit hook and CI workflow.",
            {{"from", "URL", "the git URL to fetch Plotproof from, where it is not installed"}},
            {{"init my-game", "write the files that are not there yet; none is overwritten"}},
            run};
}

} // namespace plotproof::tools
