#include "tools/commands/commands.hpp"
#include "tools/support/terminal.hpp"

#include "tools/project/walk_file.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_replay(const Invocation& invocation) {
    Project project(invocation);
    Status status = Status::passed;
    for (const std::string& path : invocation.operands) {
        const Walk walked = walk_file(invocation, project, path, Ending::must_not_be_stuck);
        if (walked.failure) {
            status = Status::failed;
        } else {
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
            {},
            {{"replay walkthroughs/*.txt", "run walkthroughs as regression tests"}},
            run_replay};
}

} // namespace plotproof::tools
