#include "engine/support/files.hpp"
#include "tools/commands/commands.hpp"
#include "tools/output/diff_report.hpp"
#include "tools/text/catalogs.hpp"

#include <ostream>

namespace plotproof::tools {
namespace {

Status run_fingerprint(const Invocation& invocation) {
    Project project(invocation);
    const auto& story = project.story();
    if (invocation.has("check")) {
        const Manifest recorded = project.or_fail_on_file(
            read_manifest_file(project.input_path(invocation.value("check"))));
        const Manifest current = Manifest::of(story, text_fingerprints(project));
        if (recorded.fingerprint != current.fingerprint ||
            (recorded.text && current.text && recorded.text != current.text)) {
            invocation.console.out << comparison_as_text(
                validation::compare(recorded, current, invocation.value("check"),
                                    project.settings().proof_budget),
                invocation.value("check"), {invocation.console.has_colour});
            return Status::failed;
        }
    }
    std::optional<Fingerprint> fingerprint;
    if (invocation.has("output")) {
        or_fail(replace_file(
            project.output_path(invocation.value("output")),
            write_manifest(story->model(), text_fingerprints(project), &fingerprint.emplace())));
    }
    invocation.console.out << (fingerprint ? *fingerprint : story->fingerprint()).hex() << '\n';
    return Status::passed;
}

} // namespace

Command fingerprint_command() {
    return {"fingerprint",
            "",
            "Print the story's fingerprint; write or compare its manifest.",
            {{"output", "FILE", "write the manifest"},
             {"check", "FILE", "fail if the content differs from this manifest"}},
            {{"fingerprint --output story.json", "record every definition's fingerprint"},
             {"fingerprint --check story.json", "fail if the content has changed since"}},
            run_fingerprint};
}

} // namespace plotproof::tools
