#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::lost_goal {
namespace {

constexpr std::string_view explanation = R"(
`open_while` says when the goal must stay within reach; leave out of it the steps that are meant to
close the goal. The end of the story is a stop too. A way there may not rely on the host.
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
    .goals = {{.id = "friendship", .reach = trust >= 1, .open_while = always}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::lost_goal,
                  "keep a way to the goal open, or exclude this case from `open_while`");
}

} // namespace

extern constinit const Rule rule = {
    .name = "lost-goal",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "A goal can no longer be reached from a stop where it is open.",
    .explanation = explanation,
    .example = {failing, "open_while = always", R"(open_while = !chosen("start.bye"))"},
    .check = check,
};

} // namespace plotproof::validation::rules::lost_goal
