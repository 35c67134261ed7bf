#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::duplicate_id {
namespace {

constexpr std::string_view explanation = R"(
IDs are unique within their kind across all modules. Choices and interactions are one kind. A
variable that several modules use is listed in the `variables` of just one of them.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {
        {.id = "start.stay", .to = "start"},
        {.id = "start.stay", .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    constexpr const char* help = "keep one definition, and rename or remove the others";
    report_defects<DuplicateId>(evidence, findings, help);
    report_defects<DuplicateChoiceId>(evidence, findings, help);
}

} // namespace

extern constinit const Rule rule = {
    .name = "duplicate-id",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "Two definitions of one kind share an ID.",
    .explanation = explanation,
    .example = {failing, R"("start.stay", .to = end_story)", R"("start.leave", .to = end_story)"},
    .check = check,
};

} // namespace plotproof::validation::rules::duplicate_id
