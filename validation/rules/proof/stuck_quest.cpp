#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::stuck_quest {
namespace {

constexpr std::string_view explanation = R"(
From some sandbox stop the quest is started, and can neither complete nor fail. It would stay in
the journal for good. The quest is given all the time that it needs: the way out may pass over a
deadline, which is an `automatic` interaction whose conversation can lead to `end_story`. To require
that it can be done in time, add a goal with `open_while`.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .items = {{.id = "parcel", .initial = 1}},
    .quests = {{.id = "post", .stages = {
        {.id = "post.carrying"},
        {.id = "post.delivered", .outcome = Outcome::completed},
        {.id = "post.lost", .outcome = Outcome::failed},
    }}},
    .interactions = {
        {.id = "deliver", .when = has("parcel"),
         .effects = {take("parcel"), set_stage("post.delivered")}, .to = end_conversation},
        {.id = "sell", .when = has("parcel"), .effects = {take("parcel")}, .to = end_conversation},
        {.id = "leave", .to = end_story},
    },
    .nodes = {{.id = "start", .effects = {set_stage("post.carrying")}, .to = end_conversation}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::stuck_quest,
                  "fail the quest where it becomes impossible, or add another way to complete it");
}

} // namespace

extern constinit const Rule rule = {
    .name = "stuck-quest",
    .group = Group::proof,
    .severity = Severity::warning,
    .summary = "A quest can be left under way for ever.",
    .explanation = explanation,
    .example = {failing, R"({take("parcel")})", R"({take("parcel"), set_stage("post.lost")})"},
    .check = check,
};

} // namespace plotproof::validation::rules::stuck_quest
