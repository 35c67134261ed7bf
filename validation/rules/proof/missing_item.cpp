#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::missing_item {
namespace {

constexpr std::string_view explanation = R"(
`clamped` does not cover this: taking what is not there is always a fault.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .items = {{.id = "key"}}, .nodes = {
    {.id = "start", .choices = {
        {.id = "start.search", .once = true, .effects = {give("key")}, .to = "start"},
        {.id = "start.unlock", .effects = {take("key")}, .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::missing_item,
                  "guard the way here with has(item, amount)");
}

} // namespace

extern constinit const Rule rule = {
    .name = "missing-item",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "An effect can take more of an item than the player holds.",
    .explanation = explanation,
    .example = {failing, R"("start.unlock", )", R"("start.unlock", .when = has("key"), )"},
    .check = check,
};

} // namespace plotproof::validation::rules::missing_item
