#include "tools/check/full_check.hpp"
#include "tools/commands/commands.hpp"
#include "tools/project/releases.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_release(const Invocation& invocation) {
    Project project(invocation);
    const std::string& name = invocation.operands.front();
    const std::string manifest =
        write_manifest(project.story()->model(), text_fingerprints(project));
    check_release_name(project, name, manifest);
    // Another release may be recorded during the check, and its saves must then be protected too.
    for (;;) {
        const FullCheck check(invocation, project);
        if (!check.passes) {
            invocation.console.out << check.as_text(invocation, project);
            throw Refusal("release " + name + " is not recorded, as the check failed");
        }
        check_release_name(project, name, manifest);
        if (const auto path = record_release(project, name, manifest, check.releases)) {
            invocation.console.out << check.as_text(invocation, project) << "recorded release "
                                   << name << " in " << *path << '\n';
            return Status::passed;
        }
    }
}

} // namespace

Command release_command() {
    return {"release",
            "NAME",
            "Record the content as a release, if a full check passes.",
            {{"strict", "", "refuse warnings too"}},
            {{"release 1.0", "from now on, check protects the saves of 1.0"}},
            run_release};
}

} // namespace plotproof::tools
