#include "validation/rules/from_proof.hpp"
#include "validation/rules/rules.hpp"

namespace plotproof::validation::rules {
namespace {

constexpr std::string_view explanation = R"(
This is a variable or item count that is not `clamped`, or a negative amount of items or time. A
counter with no range is reported when a loop can grow it without end; the witness then shows the
loop. Other additions to that counter are not reported until the loop is mended.
)";

constexpr std::string_view failing = R"(
constexpr Variable money{"money", 0};
constinit const Module scene = {.id = "scene", .variables = {money}, .nodes = {
    {.id = "start", .choices = {
        {.id = "start.claim", .effects = {add(money, 20)}, .to = "start"},
        {.id = "start.bye", .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::out_of_range,
                  "guard the effect, make it happen only once, or give the number a range and make "
                  "it `clamped`");
}

} // namespace

constinit const Rule out_of_range = {
    .name = "out-of-range",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "An effect can take a number out of its range.",
    .explanation = explanation,
    .example = {failing, R"("start.claim", )", R"("start.claim", .once = true, )"},
    .check = check,
};

} // namespace plotproof::validation::rules
