#include "engine/support/strings.hpp"
#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::unknown_reference {
namespace {

constexpr std::string_view explanation = R"(
Every reference must find a definition of its kind. The finding offers the nearest spelling. A
variable is defined by being listed in a module's `variables`, and a module counts only when the
story lists it.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .to = "farwell"},
    {.id = "farewell", .to = end_story},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<UnknownReference>(evidence, findings, [](const UnknownReference& unknown) {
        const bool is_in_story = unknown.kind == Kind::period || unknown.kind == Kind::weekday;
        const std::string list = unknown.kind == Kind::stage
                                     ? "a quest's `stages`"
                                     : concat(is_in_story ? "the story's `" : "a module's `",
                                              name_of(unknown.kind), "s`");
        return concat("correct the spelling, or add '", unknown.id, "' to ",
                      unknown.kind == Kind::choice ? "a menu" : list);
    });
}

} // namespace

extern constinit const Rule rule = {
    .name = "unknown-reference",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "Content names an ID that nothing defines.",
    .explanation = explanation,
    .example = {failing, R"("farwell")", R"("farewell")"},
    .check = check,
};

} // namespace plotproof::validation::rules::unknown_reference
