#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::dead_end {
namespace {

constexpr std::string_view explanation = R"(
An empty menu is a dead end even if the host could fill it by writing a variable. A story with no
interactions at all simply finishes in the sandbox. A `random` is a dead end where none of its arms
applies.
)";

constexpr std::string_view failing = R"(
constexpr Variable paid{"paid", false};
constinit const Module scene = {.id = "scene", .variables = {paid}, .nodes = {
    {.id = "start", .choices = {
        {.id = "start.pay", .effects = {set(paid, true)}, .to = "gate"},
        {.id = "start.refuse", .to = "gate"},
    }},
    {.id = "gate", .choices = {
        {.id = "gate.enter", .when = paid, .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(
        evidence, findings, proof::Fault::Type::dead_end,
        "add a choice or last arm without a guard, or close the way that the witness takes");
}

} // namespace

extern constinit const Rule rule = {
    .name = "dead-end",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "Play can come to a menu, branch or sandbox where nothing is available.",
    .explanation = explanation,
    .example = {failing, "paid, .to = end_story},", R"(paid, .to = end_story},
        {.id = "gate.back", .to = "start"},)"},
    .check = check,
};

} // namespace plotproof::validation::rules::dead_end
