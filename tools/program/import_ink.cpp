#include "engine/support/files.hpp"
#include "engine/support/strings.hpp"
#include "tools/ink/content_writer.hpp"
#include "tools/ink/dead_code.hpp"
#include "tools/ink/expand.hpp"
#include "tools/ink/survey.hpp"
#include "tools/program/program.hpp"
#include "tools/support/terminal.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

namespace fs = std::filesystem;

Status run_import_ink(const Invocation& invocation) {
    if (!invocation.has("output")) {
        throw Failure("import ink needs --output DIR");
    }
    const std::string& file = invocation.operands.front();
    const fs::path& here = invocation.console.working_folder;
    ink::Obstacles obstacles;
    ink::Script script(or_fail(read_file((here / file).string())), file);
    survey(script, file, obstacles);
    ink::Graph graph = expand(script, obstacles);
    for (const std::string& obstacle : obstacles) {
        invocation.console.err << printable(concat(file, ": ", obstacle)) << '\n';
    }
    if (!obstacles.empty()) {
        throw Failure(concat("nothing was imported; rewrite the ",
                             counted(obstacles.size(), "place"), " above in ink"));
    }
    const std::vector<std::string> unreachable = left_out(script, graph.entered);
    const std::string name = fs::path(file).filename().string();
    std::vector<NewFile> files =
        write_content(std::move(graph), ink::as_id(name.substr(0, name.find('.'))));
    std::vector<std::string> sources;
    for (const NewFile& each : files) {
        if (each.path.ends_with(".cpp")) {
            sources.push_back(each.path);
        }
    }
    const std::vector<NewFile> project =
        project_files(sources, invocation.has("from") ? invocation.value("from") : "");
    files.insert(files.end(), project.begin(), project.end());
    const fs::path folder = here / invocation.value("output");
    if (const std::vector<std::string> differing = differing_files(folder, files);
        !differing.empty()) {
        throw Failure(concat(invocation.value("output"), " already has another ", differing.front(),
                             "; import into an empty folder"));
    }
    write_new_files(folder, files);
    for (const std::string& each : unreachable) {
        invocation.console.out << "left out, as no play can come to it: " << printable(each)
                               << '\n';
    }
    invocation.console.out
        << "Imported into " << printable(invocation.value("output"))
        << ". There, run:\n  meson setup build && ninja -C build check\n"
        << "Its CI workflow fails on warnings too, until you mend or allow them.\n"
        << (invocation.has("from") ? "" : url_advice);
    return Status::passed;
}

} // namespace

Command import_ink_command() {
    return {"import ink",
            "STORY.json",
            "Turn a compiled ink story into a project.",
            {{"output", "DIR", "where to write it; nothing there is overwritten"}, from_option},
            {{"import ink story.json --output my-game", "from what inklecate or inkjs wrote"}},
            run_import_ink};
}

} // namespace plotproof::tools
