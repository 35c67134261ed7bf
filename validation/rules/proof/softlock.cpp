#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::softlock {
namespace {

constexpr std::string_view explanation = R"(
A finish is `end_story`; in a story with no `end_story` or no interactions, the sandbox is one too.
A way out may need a lucky draw or an `input`, but not a write by the host, which may never come.
The subject is the step that passes the point of no return: a choice, a `random` or `input` node, or
a variable that the host writes. Where no ending can be reached at all, the subject is the story, and
no step is blamed.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {
        {.id = "start.ask", .to = "tale"},
        {.id = "start.bye", .to = end_story},
    }},
    {.id = "tale", .choices = {{.id = "tale.more", .to = "tale.end"}}},
    {.id = "tale.end", .choices = {{.id = "tale.again", .to = "tale"}}},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(
        evidence, findings, proof::Fault::Type::softlock,
        "guard this step, or add a way on from where it leads; if the lockout is meant, allow it");
    for (Finding& finding : findings) {
        if (finding.subject.kind == Kind::story) {
            finding.help = "open a way to an ending; the never-available and dead-arm warnings "
                           "show which steps are shut";
        }
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "softlock",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "Play can go on, but can never finish.",
    .explanation = explanation,
    .example = {failing, R"("tale.again", .to = "tale")", R"("tale.enough", .to = "start")"},
    .check = check,
};

} // namespace plotproof::validation::rules::softlock
