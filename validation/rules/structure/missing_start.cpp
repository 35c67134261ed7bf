#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::missing_start {
namespace {

constexpr std::string_view explanation = R"(
Play begins at the story's `start` node or, without one, in the sandbox, which then needs an
interaction.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "dawn", .to = end_story}}};
constinit const Story story = {.id = "demo", .modules = {&scene}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<MissingStart>(evidence, findings,
                                 "set the story's `start` to a node, or add an interaction");
}

} // namespace

extern constinit const Rule rule = {
    .name = "missing-start",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "The story has nowhere to begin.",
    .explanation = explanation,
    .example = {failing, R"("demo", )", R"("demo", .start = "dawn", )"},
    .check = check,
};

} // namespace plotproof::validation::rules::missing_start
