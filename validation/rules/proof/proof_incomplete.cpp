#include "engine/support/strings.hpp"
#include "validation/rules/rules.hpp"

#include <algorithm>

namespace plotproof::validation::rules {
namespace {

constexpr std::string_view explanation = R"(
The budget ran out, or a question needs more than the prover can represent. What it did prove is
still reported. The finding names the open questions and the variables that made them hard; the
JSON report lists them all. Allowing this rule lets `check` pass, but the proof's status stays
`incomplete` and `release` refuses. See [the limits](proof.md#limits).
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

void check(const Evidence& evidence, Findings& findings) {
    constexpr std::size_t most = 5;
    const std::vector<proof::OpenQuestion>& open = evidence.proof->open;
    if (open.empty()) {
        return;
    }
    std::vector<std::string> questions;
    std::vector<std::string> suspects;
    for (const proof::OpenQuestion& each : open) {
        if (questions.size() < most) {
            questions.push_back("whether " + each.question);
        }
        for (const std::string& suspect : each.suspects) {
            if (suspects.size() < most && std::ranges::find(suspects, suspect) == suspects.end()) {
                suspects.push_back(suspect);
            }
        }
    }
    findings.push_back(
        {evidence.model.subject({Kind::story, 0}),
         concat("the proof leaves ", counted(open.size(), "question"),
                " open: ", join(questions, "; "), open.size() > most ? "; and more" : "",
                suspects.empty() ? "" : ". To blame: " + join(suspects, ", ")),
         suspects.empty()
             ? "raise proof-budget in plotproof.ini"
             : "give those numbers small ranges, compare them with constants rather than "
               "with each other or the day, or raise proof-budget in plotproof.ini"});
}

} // namespace

constinit const Rule proof_incomplete = {
    .name = "proof-incomplete",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "The proof could not decide every question.",
    .explanation = explanation,
    .example = {failing, "= 10", "= 1000000", {}, "proof-budget = 10"},
    .check = check,
};

} // namespace plotproof::validation::rules
