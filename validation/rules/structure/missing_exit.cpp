#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::missing_exit {
namespace {

constexpr std::string_view explanation = R"(
Nothing falls through. A node needs `choices`, `branch`, `random` or `to`; a choice or arm needs
`to`. `following` needs a next node in the same module, so an interaction cannot use it.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .to = following},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    constexpr const char* help =
        "set `to` to a node's ID, end_conversation, return_to_caller or end_story";
    report_defects<MissingExit>(evidence, findings, help);
    report_defects<EmptyChoiceSet>(evidence, findings, "give the menu a choice");
}

} // namespace

extern constinit const Rule rule = {
    .name = "missing-exit",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "A node, choice or arm does not say where play goes next.",
    .explanation = explanation,
    .example = {failing, "following", "end_story"},
    .check = check,
};

} // namespace plotproof::validation::rules::missing_exit
