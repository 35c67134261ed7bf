#include "tools/commands/commands.hpp"
#include "tools/support/terminal.hpp"

#include "tools/project/walk_file.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_replay(const Invocation& invocation) {
    if (invocation.has("save") && invocation.operands.size() > 1) {
        throw Failure("--save takes one walkthrough");
    }
    Project project(invocation);
    Status status = Status::passed;
    for (const std::string& path : invocation.operands) {
        const Walk walked = walk_file(invocation, project, path, Ending::must_not_be_stuck);
        if (walked.failure) {
            status = Status::failed;
        } else {
            if (invocation.has("save")) {
                if (!walked.game) {
                    throw Failure("the walkthrough ends with no game to save");
                }
                or_fail(walked.game->playthrough().save_file(
                    project.output_path(invocation.value("save"))));
            }
            invocation.console.out
                << printable(project.shown_path(project.input_path(path))) << ": every step holds"
                << (walked.game ? "; play is " + whereabouts(walked.game->view()) : "") << '\n';
        }
    }
    return status;
}

} // namespace

Command replay_command() {
    return {"replay",
            "FILE...",
            "Follow walkthroughs, and fail at the first step that no longer holds.",
            {{"save", "FILE", "write a save of the place where the walkthrough ends"}},
            {{"replay walkthroughs/*.txt", "run walkthroughs as regression tests"}},
            run_replay};
}

} // namespace plotproof::tools
