#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::dead_arm {
namespace {

constexpr std::string_view explanation = R"(
Its guard never holds there, or an earlier arm holds whenever it does.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {
        {.id = "start.wait", .effects = {advance_time()}, .to = "start"},
        {.id = "start.go", .to = "greeting"},
    }},
    {.id = "greeting", .branch = {
        {.when = day >= 2, .to = end_story}, {.when = day >= 9, .to = end_story},
        {.to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::dead_arm,
                  "put the narrower arm first, correct its guard, or remove it");
}

} // namespace

extern constinit const Rule rule = {
    .name = "dead-arm",
    .group = Group::proof,
    .severity = Severity::warning,
    .summary = "An arm of a branch is never taken.",
    .explanation = explanation,
    .example = {failing, "day >= 2, .to = end_story}, {.when = day >= 9",
                "day >= 9, .to = end_story}, {.when = day >= 2"},
    .check = check,
};

} // namespace plotproof::validation::rules::dead_arm
