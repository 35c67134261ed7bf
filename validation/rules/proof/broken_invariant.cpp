#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::broken_invariant {
namespace {

constexpr std::string_view explanation = R"(
Invariants are tested at every stop, the sandbox and the end included, and not between the effects
of one command.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .items = {{.id = "medal"}},
    .nodes = {
        {.id = "start", .effects = {give("medal")}, .to = following},
        {.id = "battle", .to = end_story},
    },
    .invariants = {{.id = "medal_is_earned", .holds = !has("medal") || visited("battle")}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(
        evidence, findings, proof::Fault::Type::broken_invariant,
        "mend the step at which the witness breaks it, or the invariant if it claims too much");
}

} // namespace

extern constinit const Rule rule = {
    .name = "broken-invariant",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "An invariant is false at some stop.",
    .explanation = explanation,
    .example = {failing, R"(.effects = {give("medal")}, .to = following},
        {.id = "battle", )",
                R"(.to = following},
        {.id = "battle", .effects = {give("medal")}, )"},
    .check = check,
};

} // namespace plotproof::validation::rules::broken_invariant
