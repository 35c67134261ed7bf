#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::type_mismatch {
namespace {

constexpr std::string_view explanation = R"(
The compiler checks each use against a `Variable` constant. It cannot see that two constants give
one ID different types; the one that a module lists is the definition.
)";

constexpr std::string_view failing = R"(
constexpr Variable coins{"coins", 0, {.read_by_host = true}};
constexpr Variable rich{"coins", false};
constinit const Module scene = {.id = "scene", .variables = {coins}, .nodes = {
    {.id = "start", .effects = {set(rich, true)}, .to = end_story},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<MistypedVariable>(
        evidence, findings,
        "declare the variable once, in a header, and use that constant everywhere");
}

} // namespace

extern constinit const Rule rule = {
    .name = "type-mismatch",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "A variable is used as another type than it has.",
    .explanation = explanation,
    .example = {failing, "set(rich, true)", "set(coins, 100)"},
    .check = check,
};

} // namespace plotproof::validation::rules::type_mismatch
