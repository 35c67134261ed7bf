#include "tools/commands/commands.hpp"
#include "tools/project/full_check.hpp"
#include "tools/project/releases.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run(const Invocation& invocation) {
    Project project(invocation);
    const std::string& name = invocation.operands.front();
    const std::string manifest =
        write_manifest(project.story()->model(), text_fingerprints(project));
    check_release_name(project, name, manifest);
    const FullCheck check(invocation, project);
    invocation.console.out << check.as_text(invocation, project);
    if (!check.passes) {
        throw Refusal("release " + name + " is not recorded, as the check failed");
    }
    const std::string path = record_release(project, name, manifest);
    invocation.console.out << "recorded release " << name << " in " << path << '\n';
    return Status::passed;
}

} // namespace

Command release_command() {
    return {"release",
            Command::In::gate,
            "NAME",
            "Record the content as a release, if a full check passes.",
            {{"strict", "", "refuse warnings too"}},
            {{"release 1.0", "from now on, check protects the saves of 1.0"}},
            run};
}

} // namespace plotproof::tools
