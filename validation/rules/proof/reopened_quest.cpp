#include "validation/rules/from_proof.hpp"

namespace plotproof::validation::rules::reopened_quest {
namespace {

constexpr std::string_view explanation = R"(
Typically a second character hands out a quest that the player has already finished, and it is back in
the journal. If a quest is meant to be done again, or to go on after its outcome, give it
`.repeatable = true`. Migrations may move a quest freely.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .quests = {{.id = "rats", .stages = {{.id = "rats.asked"}, {.id = "rats.gone", .outcome = Outcome::completed}}}},
    .interactions = {
        {.id = "ask", .effects = {set_stage("rats.asked")}, .to = end_conversation},
        {.id = "hunt", .when = at_stage("rats.asked"), .effects = {set_stage("rats.gone")}, .to = end_conversation},
        {.id = "leave", .to = end_story},
    },
    .nodes = {{.id = "start", .to = end_conversation}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::reopened_quest,
                  "test the quest's stage first, or mark the quest `repeatable`");
}

} // namespace

extern constinit const Rule rule = {
    .name = "reopened-quest",
    .group = Group::proof,
    .severity = Severity::warning,
    .summary = "A step can move a quest on from a completed or failed stage.",
    .explanation = explanation,
    .example = {failing, R"("ask", )", R"("ask", .when = !started("rats"), )"},
    .check = check,
};

} // namespace plotproof::validation::rules::reopened_quest
