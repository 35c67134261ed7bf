#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::never_available {
namespace {

constexpr std::string_view explanation = R"(
The finding names the part of the guard that never holds there. The nodes that only this choice
leads to are listed in the JSON report's `unreachable_nodes`. A choice that a save of a recorded
release can take is not reported.
)";

constexpr std::string_view failing = R"(
constexpr Variable rank{"rank", 0, {.min = 0, .max = 9}};
constinit const Module scene = {.id = "scene", .variables = {rank}, .nodes = {
    {.id = "start", .effects = {set(rank, 2)}, .choices = {
        {.id = "start.salute", .when = rank == 2 && rank == 3, .to = end_story},
        {.id = "start.bye", .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::never_available,
                  "correct the guard, add a way to meet it, or remove the choice");
}

} // namespace

extern constinit const Rule rule = {
    .name = "never-available",
    .group = Group::proof,
    .severity = Severity::warning,
    .summary = "A choice is never offered, although play comes to its menu.",
    .explanation = explanation,
    .example = {failing, "rank == 2 && rank == 3", "rank == 2 || rank == 3"},
    .check = check,
};

} // namespace plotproof::validation::rules::never_available
