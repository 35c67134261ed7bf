#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::recursive_call {
namespace {

constexpr std::string_view explanation = R"(
Calls may nest but not recurse, so the call stack is bounded and the story can be proved. Guards
are not considered: no path of edges may lead from a callee back to its call. A callee usually
does so by jumping back where it should return.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .call = "bell", .to = end_story},
    {.id = "bell", .to = "start"},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<RecursiveCall>(
        evidence, findings,
        "end the called nodes with return_to_caller, or loop with `to` instead of `call`");
}

} // namespace

extern constinit const Rule rule = {
    .name = "recursive-call",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "A call can lead to itself.",
    .explanation = explanation,
    .example = {failing, R"(.to = "start")", ".to = return_to_caller"},
    .check = check,
};

} // namespace plotproof::validation::rules::recursive_call
