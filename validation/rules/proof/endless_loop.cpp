#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::endless_loop {
namespace {

constexpr std::string_view explanation = R"(
The engine would refuse the command that leads there. A loop that a lucky draw can leave is not
endless. An `automatic` interaction that stays available is such a loop too.
)";

constexpr std::string_view failing = R"(
constexpr Variable rung{"rung", 0, {.min = 0, .max = 3, .clamped = true}};
constinit const Module scene = {.id = "scene", .variables = {rung}, .nodes = {
    {.id = "start", .branch = {
        {.when = rung > 3, .to = end_story},
        {.effects = {add(rung, 1)}, .to = "start"},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::endless_loop,
                  "give the loop a way out, or make the automatic interaction `once`");
}

} // namespace

extern constinit const Rule rule = {
    .name = "endless-loop",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "Play can enter silent nodes from which no stop can be reached.",
    .explanation = explanation,
    .example = {failing, "rung > 3", "rung >= 3"},
    .check = check,
};

} // namespace plotproof::validation::rules::endless_loop
