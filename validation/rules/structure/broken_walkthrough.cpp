#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::broken_walkthrough {
namespace {

constexpr std::string_view explanation = R"(
`check` follows each `.txt` file in the folder that the `walkthroughs` setting names, as
[`replay`](playing.md#replay) does. The subject is the file's path in that folder, without `.txt`.
One that ends in a dead end must say `expect dead-end`, and a step that the engine refuses must be
followed by `expect refused`. What a walkthrough plays of a new game is evidence for the proof.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {{.id = "start.leave", .to = end_story}}},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    for (const BrokenWalkthrough& each : evidence.broken_walkthroughs) {
        findings.push_back(
            {{Kind::walkthrough, each.id, {each.file.c_str(), each.line}},
             each.problem,
             "mend the story, or else this step; `play --record FILE` writes a new walkthrough"});
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "broken-walkthrough",
    .group = Group::structure,
    .severity = Severity::error,
    .summary = "A step of one of the project's walkthroughs no longer holds.",
    .explanation = explanation,
    .example = {.failing = failing,
                .mistake = "start.go",
                .correction = "start.leave",
                .settings = "walkthroughs = .",
                .walkthrough = "choose start.go\nexpect ended"},
    .check = check,
};

} // namespace plotproof::validation::rules::broken_walkthrough
