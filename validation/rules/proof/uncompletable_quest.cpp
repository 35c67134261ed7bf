#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::uncompletable_quest {
namespace {

constexpr std::string_view explanation = R"(
At no stop is the quest at a stage whose outcome is `completed`.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .quests = {{.id = "rats", .stages = {
        {.id = "rats.asked"},
        {.id = "rats.gone", .outcome = Outcome::completed},
    }}},
    .nodes = {
        {.id = "start", .effects = {set_stage("rats.asked")}, .to = following},
        {.id = "cellar", .to = end_story},
    },
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::uncompletable_quest,
                  "set a stage of it that has Outcome::completed, at a step that play can take");
}

} // namespace

extern constinit const Rule rule = {
    .name = "uncompletable-quest",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "No playthrough completes a quest.",
    .explanation = explanation,
    .example = {failing, R"("cellar", )", R"("cellar", .effects = {set_stage("rats.gone")}, )"},
    .check = check,
};

} // namespace plotproof::validation::rules::uncompletable_quest
