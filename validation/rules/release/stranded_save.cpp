#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::stranded_save {
namespace {

constexpr std::string_view explanation = R"(
Each release can be sound by itself and old saves still get stuck, typically because the new one
needs something from a scene that they have passed. The witness plays the old release, updates, and
goes on. A fault that a new game meets too is reported under its own rule only. The finding is a
warning where that rule is one, such as `stuck-quest`, unless the settings name a severity for
`stranded-save`; a rule that is `off` is not asked of old saves either. This rule needs the proof.
)";

constexpr std::string_view failing = R"(
constexpr Variable has_pass{"has_pass", false};
constinit const Module scene = {
    .id = "scene",
    .variables = {has_pass},
    .nodes = {
        {.id = "start", .effects = {set(has_pass, true)}, .to = "gate"},
        {.id = "gate", .choices = {{.id = "gate.enter", .when = has_pass, .to = end_story}}},
    },
    .migrations = {},
};
)";

constexpr std::string_view released = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .to = "gate"},
    {.id = "gate", .choices = {{.id = "gate.enter", .to = end_story}}},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_stranded(evidence, findings, false,
                    "add a migration that gives such saves what they have missed, or a way for "
                    "them to catch up");
}

} // namespace

extern constinit const Rule rule = {
    .name = "stranded-save",
    .group = Group::release,
    .severity = Severity::error,
    .summary = "A save from a recorded release loads, and then meets a fault.",
    .explanation = explanation,
    .example =
        {failing, ".migrations = {}",
         R"(.migrations = {{.id = "0001", .when = visited("start"), .effects = {set(has_pass, true)}}})",
         released},
    .check = check,
};

} // namespace plotproof::validation::rules::stranded_save
