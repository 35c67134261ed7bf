#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::invalid_value {
namespace {

constexpr std::string_view explanation = R"(
Reported are a default outside its range, `min` above `max`, a weight or a literal amount of items
or periods below 1, `automatic` on a menu's choice, an allowance without a reason, a text that is
not UTF-8 or is longer than 65,536 bytes, and a condition nested more than 64 deep.
)";

constexpr std::string_view failing = R"(
constexpr Variable mood{"mood", 0, {.min = 1, .max = 5, .read_by_host = true}};
constinit const Module scene = {.id = "scene", .variables = {mood}, .nodes = {
    {.id = "start", .effects = {set(mood, 4)}, .to = end_story},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<InvalidValue>(evidence, findings,
                                 "change the value, or the limit that it breaks");
}

} // namespace

extern constinit const Rule rule = {
    .name = "invalid-value",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "A number or text cannot be right.",
    .explanation = explanation,
    .example = {failing, R"("mood", 0)", R"("mood", 3)"},
    .check = check,
};

} // namespace plotproof::validation::rules::invalid_value
