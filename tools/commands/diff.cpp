#include "tools/commands/commands.hpp"
#include "tools/output/diff_report.hpp"
#include "tools/project/project.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run(const Invocation& invocation) {
    Project project(invocation);
    const auto load = [&](const std::string& path) {
        return project.or_fail_on_file(read_manifest_file(project.input_path(path)));
    };
    if (invocation.operands.size() < 2 && invocation.story == nullptr) {
        throw Failure("diff needs NEW too, as only a gate has content of its own");
    }
    const Manifest before = load(invocation.operands[0]);
    const Manifest after = invocation.operands.size() > 1 ? load(invocation.operands[1])
                                                          : Manifest::of(project.story());
    const std::vector<Change> changes = diff(before, after);
    invocation.console.out << (invocation.value("format") == "json"
                                   ? changes_as_json(changes)
                                   : changes_as_text(changes, {invocation.console.has_colour}));
    return Status::passed;
}

} // namespace

Command diff_command() {
    return {"diff",
            Command::In::both,
            "OLD [NEW]",
            "List what changed between two versions of the story.",
            {{"format", "text|json", "how to print the changes"}},
            {{"diff old.json new.json", "compare two manifests"}},
            run};
}

} // namespace plotproof::tools
