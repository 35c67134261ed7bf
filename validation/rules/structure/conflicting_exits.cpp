#include "engine/support/strings.hpp"
#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::conflicting_exits {
namespace {

constexpr std::string_view explanation = R"(
A node is left in exactly one way: `choices`, `branch`, `random` or `to`. Either `input` or `call`
may come before `to`. To do two of these, use two nodes.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {{.id = "start.leave", .to = end_story}}, .to = end_story},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<ConflictingExits>(evidence, findings, [](const ConflictingExits& exits) {
        return concat("remove `", exits.second, "`, or move it to a node of its own");
    });
}

} // namespace

extern constinit const Rule rule = {
    .name = "conflicting-exits",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "A node has more than one exit.",
    .explanation = explanation,
    .example = {failing, "}}, .to = end_story}", "}}}"},
    .check = check,
};

} // namespace plotproof::validation::rules::conflicting_exits
