#include "validation/rules/from_proof.hpp"

namespace plotproof::validation::rules::endless_gain {
namespace {

constexpr std::string_view explanation = R"(
The player can have as much as they like, so whatever it pays for is free. A loop costs nothing if it passes no
time and lowers no number or item, and none of its draws could. So a fight that can hurt has a cost. A loop that a guard stops, such as alms that are given only to the poor, is
not reported. Nor is a refill that is full within two rounds. Clamping the number does not mend it.

This rule searches, and proves nothing: what it reports is true, but it can miss a loop, such as one that buys
cheap and sells dear. It is not asked of old saves.
)";

constexpr std::string_view failing = R"(
constexpr Variable purse{"purse", 0, {.min = 0, .max = 999, .clamped = true}};
constinit const Module scene = {
    .id = "scene",
    .variables = {purse},
    .interactions = {
        {.id = "complain", .effects = {add(purse, 50)}, .to = end_conversation},
        {.id = "coach", .when = purse >= 10, .effects = {subtract(purse, 10)}, .to = end_story},
    },
    .nodes = {{.id = "start", .to = end_conversation}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::endless_gain,
                  "make it `once`, give it a `cooldown`, or let it cost time or something else; if "
                  "it is meant, allow it");
}

} // namespace

extern constinit const Rule rule = {
    .name = "endless-gain",
    .group = Group::proof,
    .severity = Severity::warning,
    .summary = "A loop raises something that is spent elsewhere, and costs nothing.",
    .explanation = explanation,
    .example = {failing, R"("complain", )", R"("complain", .once = true, )"},
    .check = check,
};

} // namespace plotproof::validation::rules::endless_gain
