#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::proof_incomplete {
namespace {

constexpr std::string_view explanation = R"(
The budget ran out before a question was decided. Everything else is still reported. Each open
question is one finding, at the definition that it is about; those that cannot be decided before it
are counted with it. It has the severity of the question's rule, unless the settings name one for
`proof-incomplete`: an open `never-available` is only a warning, and a rule that is `off` is not
asked. To accept one, allow its subject; the story's ID stands for all of them. See
[what to do](proof.md#an-open-question).
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

std::string advice(const proof::OpenQuestion& open) {
    std::vector<std::string> ways;
    if (open.wants_walkthrough) {
        ways.emplace_back("if it can, add a walkthrough that shows it");
    }
    if (!open.suspects.empty()) {
        ways.push_back(
            concat("give ", join(open.suspects, ", "), " fewer values, or the player more slack"));
    }
    ways.emplace_back("raise proof-budget in plotproof.ini");
    return join(ways, "; or ");
}

void check(const Evidence& evidence, Findings& findings) {
    for (const proof::OpenQuestion& open : evidence.proof->open) {
        if (open.weight >= proof::Weight::warning) {
            findings.push_back(
                {.subject = evidence.model.subject(open.subject),
                 .message =
                     concat("the proof leaves open whether ", open.question,
                            open.behind > 0
                                ? concat(", and ", counted(open.behind, "question"), " behind that")
                                : ""),
                 .help = advice(open),
                 .is_mild = open.weight == proof::Weight::warning});
        }
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "proof-incomplete",
    .group = Group::proof,
    .severity = Severity::error,
    .summary = "The proof could not decide a question.",
    .explanation = explanation,
    .example = {failing, "= 10", "= 1000000", {}, "proof-budget = 10"},
    .check = check,
};

} // namespace plotproof::validation::rules::proof_incomplete
