#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::unlisted_module {
namespace {

constexpr std::string_view explanation = R"(
Nothing in the module is played or checked, its invariants and migrations included. The gate finds
it by reading the C++ files in the folders of the story and of its modules, without expanding
macros. A module that another story in those folders lists is not reported. To keep a draft, allow
it in a listed module, with the draft's ID as the subject.
)";

constexpr std::string_view failing = R"(
extern constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
extern constinit const Module promises = {.id = "promises", .goals = {
    {.id = "begun", .reach = visited("start")},
}};
constinit const Story story = {.id = "demo", .start = "start", .modules = {&scene}};
)";

void check(const Evidence& evidence, Findings& findings) {
    for (const UnlistedModule& module : evidence.unlisted_modules) {
        findings.push_back(
            {{Kind::module, module.id, {module.file.c_str(), module.line}},
             concat("the story does not list module '", module.id,
                    "', so nothing in it is played or checked"),
             concat("add &", module.name, " to the story's `modules`, or remove the module")});
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "unlisted-module",
    .group = Group::structure,
    .severity = Severity::warning,
    .summary = "The sources define a module that the story does not list.",
    .explanation = explanation,
    .example = {failing, "{&scene}", "{&scene, &promises}"},
    .check = check,
};

} // namespace plotproof::validation::rules::unlisted_module
