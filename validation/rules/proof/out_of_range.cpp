#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::out_of_range {
namespace {

constexpr std::string_view explanation = R"(
A variable passes its `min` or `max`, or an item count its `limit`, and is not `clamped`; or an amount
of items or time is negative. At an edge that is not declared, a variable saturates at 32 bits
instead, so a counter with no range is never reported.

Use `clamped` for a meter that is meant to fill up, such as energy. It is no cure for money that can
be had again and again: the purse then stays in range, and the player still gets it for nothing.
)";

constexpr std::string_view failing = R"(
constexpr Variable money{"money", 0, {.min = 0, .max = 99}};
constinit const Module scene = {.id = "scene", .variables = {money}, .nodes = {
    {.id = "start", .choices = {
        {.id = "start.claim", .effects = {add(money, 20)}, .to = "start"},
        {.id = "start.bye", .when = money >= 20, .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(
        evidence, findings, proof::Fault::Type::out_of_range,
        "guard the effect, give it a cost or a `cooldown`, or make it happen only `once`");
}

} // namespace

extern constinit const Rule rule = {
    .name = "out-of-range",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "An effect can take a number out of its range.",
    .explanation = explanation,
    .example = {failing, R"("start.claim", )", R"("start.claim", .once = true, )"},
    .check = check,
};

} // namespace plotproof::validation::rules::out_of_range
