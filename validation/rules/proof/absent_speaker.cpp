#include "validation/rules/from_proof.hpp"

namespace plotproof::validation::rules::absent_speaker {
namespace {

constexpr std::string_view explanation = R"(
A character's `present` says when they may speak, such as while they are alive. It is tested on
entering each node that has them as its `speaker`, before the node's effects. So the line in which they
die is fine. The engine plays on regardless; only the proof tests this.
)";

constexpr std::string_view failing = R"(
constexpr Variable dead{"tin.dead", false};
constinit const Module scene = {
    .id = "scene",
    .variables = {dead},
    .characters = {{.id = "tin", .present = !dead}},
    .nodes = {
        {.id = "start", .choices = {
            {.id = "start.talk", .to = "chat"},
            {.id = "start.melt", .effects = {set(dead, true)}, .to = "start"},
            {.id = "start.leave", .to = end_story},
        }},
        {.id = "chat", .speaker = "tin", .to = "start"},
    },
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::absent_speaker,
                  "guard the way here, or change the character's `present`");
}

} // namespace

extern constinit const Rule rule = {
    .name = "absent-speaker",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "A character can speak while not present.",
    .explanation = explanation,
    .example = {failing, R"("start.talk", )", R"("start.talk", .when = !dead, )"},
    .check = check,
};

} // namespace plotproof::validation::rules::absent_speaker
