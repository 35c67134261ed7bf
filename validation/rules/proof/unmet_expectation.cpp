#include "validation/rules/from_proof.hpp"

namespace plotproof::validation::rules::unmet_expectation {
namespace {

constexpr std::string_view explanation = R"(
`expects` says what a node takes for granted, such as that the player has met someone, or has given
the answer that it replies to. It is tested on entering the node, before its effects, and before it counts
as visited. The engine plays on regardless; only the proof tests this.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {{.id = "start.yes", .to = "glad"}, {.id = "start.no", .to = "sorry"}}},
    {.id = "glad", .to = following},
    {.id = "sorry", .to = end_story, .expects = chosen("start.no")},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::unmet_expectation,
                  "guard the way here, or change what the node expects");
}

} // namespace

extern constinit const Rule rule = {
    .name = "unmet-expectation",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "A node can be entered while its `expects` does not hold.",
    .explanation = explanation,
    .example = {failing, R"(following)", R"(end_story)"},
    .check = check,
};

} // namespace plotproof::validation::rules::unmet_expectation
