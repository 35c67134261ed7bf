#include "tools/commands/commands.hpp"
#include "tools/output/diff_report.hpp"
#include "tools/project/releases.hpp"
#include "tools/text/catalogs.hpp"
#include "validation/common/parallel.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_diff(const Invocation& invocation) {
    std::vector<std::string> names = invocation.operands;
    if (names.size() < 2 && invocation.story == nullptr) {
        throw Failure("diff needs OLD and NEW here, as only a gate has content of its own");
    }
    Project project(invocation);
    const std::string& format = invocation.value("format");
    if (names.empty()) {
        if (!project.settings().releases) {
            throw Failure(
                "diff needs OLD, or `releases = FOLDER` in plotproof.ini to find the last release");
        }
        const std::vector<std::string> releases = release_names(project);
        if (releases.empty()) {
            invocation.console.out
                << (format == "json"
                        ? comparison_as_json({})
                        : "No release is recorded yet, so there is nothing to compare with.\n");
            return Status::passed;
        }
        names = {releases.back()};
    }
    Manifest sides[2];
    validation::in_parallel(2, [&](std::size_t side) {
        sides[side] = side < names.size()
                          ? load_version(project, names[side])
                          : Manifest::of(project.story(), text_fingerprints(project));
    });
    validation::Comparison comparison =
        validation::compare(sides[0], sides[1], names.front(), project.settings().proof_budget);
    for (validation::Finding& finding : comparison.findings) {
        // A manifest's definitions are placed by their line in it.
        finding.subject.place.file = names.size() > 1
                                         ? names[1].c_str()
                                         : project.sources().locate(finding.subject.place.file);
    }
    if (format == "json") {
        invocation.console.out << comparison_as_json(comparison);
    } else if (format == "markdown") {
        invocation.console.out << comparison_as_markdown(comparison, names.front());
    } else {
        invocation.console.out << comparison_as_text(comparison, names.front(),
                                                     {invocation.console.has_colour});
    }
    return comparison.is_safe() ? Status::passed : Status::failed;
}

} // namespace

Command diff_command() {
    return {"diff",
            "[OLD [NEW]]",
            "List what changed between two versions, and what it means for saves.",
            {{"format", "text|json|markdown", "how to print the changes"}},
            {{"diff", "compare the last release with the gate's content"},
             {"diff 1.0 1.1", "compare two releases; either can be a manifest's path"},
             {"diff 1.0 --format markdown",
              "compare a release with the gate's content, for a pull request"}},
            run_diff};
}

} // namespace plotproof::tools
