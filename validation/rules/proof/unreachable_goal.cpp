#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::unreachable_goal {
namespace {

constexpr std::string_view explanation = R"(
No playthrough makes `reach` true, whatever is drawn, answered or written by the host.
)";

constexpr std::string_view failing = R"(
constexpr Variable trust{"trust", 0, {.min = 0, .max = 5}};
constinit const Module scene = {
    .id = "scene",
    .variables = {trust},
    .nodes = {{.id = "start", .choices = {
        {.id = "start.help", .once = true, .effects = {add(trust, 1)}, .to = "start"},
        {.id = "start.bye", .to = end_story},
    }}},
    .goals = {{.id = "friendship", .reach = trust >= 2}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::unreachable_goal,
                  "add a way to meet it, or ask for less");
}

} // namespace

extern constinit const Rule rule = {
    .name = "unreachable-goal",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "A goal holds at no stop.",
    .explanation = explanation,
    .example = {failing, "trust >= 2", "trust >= 1"},
    .check = check,
};

} // namespace plotproof::validation::rules::unreachable_goal
