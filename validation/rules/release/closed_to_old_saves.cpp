#include "engine/support/strings.hpp"
#include "validation/release/migration_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::closed_to_old_saves {
namespace {

constexpr std::string_view explanation = R"(
A patch often puts what new content needs into a scene that existing players have passed. They can
still finish the game, but they can never see that content. The witness plays the old release and
updates. A new game that makes the same decisions can still reach the content, and that save cannot.
Only the first choice or node that is closed is named, not all that lies behind it. Where one scene
plainly sets what is missing, the finding gives the migration to paste.

This rule [searches, and proves nothing](releases.md#content-that-old-saves-cannot-reach): what it
reports is true, but it can miss a case. It runs with the proof.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .items = {{.id = "key"}},
    .interactions = {
        {.id = "attic", .when = has("key"), .to = end_conversation},
        {.id = "leave", .to = end_story},
    },
    .nodes = {{.id = "start", .effects = {give("key")}, .to = end_conversation}},
    .migrations = {},
};
)";

constexpr std::string_view released = R"(
constinit const Module scene = {
    .id = "scene",
    .interactions = {{.id = "leave", .to = end_story}},
    .nodes = {{.id = "start", .to = end_conversation}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    if (evidence.proof == nullptr) {
        return;
    }
    for (const proof::ClosedContent& closed : evidence.proof->closed) {
        const Subject subject = evidence.model.subject(closed.subject);
        findings.push_back(
            {.subject = subject,
             .message = concat(name_of(subject.kind), " '", subject.id,
                               "' is closed to a save of release ", closed.witness.release,
                               ", but not to a new game with the same decisions",
                               closed.differences.empty() ? "" : "; they differ in ",
                               join(closed.differences, ", ")),
             .help = closed.mend
                         ? "add the migration " + migration_text(evidence.model, *closed.mend)
                         : "add a migration that gives such saves what they have missed, or a way "
                           "for them to catch up",
             .witness = closed.witness,
             .release = closed.witness.release});
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "closed-to-old-saves",
    .group = Group::release,
    .severity = Severity::warning,
    .summary = "An old save can never reach content that a new game can.",
    .explanation = explanation,
    .example =
        {failing, ".migrations = {}",
         R"(.migrations = {{.id = "0001", .when = visited("start"), .effects = {give("key")}}})",
         released},
    .check = check,
};

} // namespace plotproof::validation::rules::closed_to_old_saves
