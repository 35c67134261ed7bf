#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::stray_return {
namespace {

constexpr std::string_view explanation = R"(
`return_to_caller` needs a caller. Here edges lead to it from the start or from an interaction
without passing through a `call`.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .to = "bell"},
    {.id = "bell", .to = return_to_caller},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<StrayReturn>(evidence, findings,
                                "enter these nodes only with `call`, or end with end_conversation");
}

} // namespace

extern constinit const Rule rule = {
    .name = "stray-return",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "A return can be reached with no call before it.",
    .explanation = explanation,
    .example = {failing, R"(.to = "bell")", R"(.call = "bell", .to = end_story)"},
    .check = check,
};

} // namespace plotproof::validation::rules::stray_return
