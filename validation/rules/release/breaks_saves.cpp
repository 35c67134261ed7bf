#include "validation/release/breakage.hpp"
#include "validation/rules/from_proof.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::breaks_saves {
namespace {

constexpr std::string_view explanation = R"(
Saves hold IDs, so an ID that a save can hold may only go away through a migration. The finding
recognises a likely rename and gives the migration to paste. [Releases](releases.md) tables every
change that is reported.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .nodes = {{.id = "start", .to = "harbor.gate"}, {.id = "harbor.gate", .to = end_story}},
    .migrations = {},
};
)";

constexpr std::string_view released = R"(
constinit const Module scene = {
    .id = "scene",
    .nodes = {{.id = "start", .to = "gate"}, {.id = "gate", .to = end_story}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    std::vector<HeldRelease> earlier;
    for (const Release& release : evidence.releases) {
        const model::Model& old = release.manifest.model();
        earlier.push_back({&old, holdings_of(old, earlier)});
        const Succession succession(old, evidence.model);
        for (const Breakage& breakage : find_breakages(succession, earlier.back().holdings)) {
            findings.push_back(finding_of(breakage, succession, "release " + release.name));
            findings.back().release = release.name;
        }
    }
    report_stranded(evidence, findings, true,
                    "guard the migration with `when`, or mend what runs before the next stop");
}

} // namespace

extern constinit const Rule rule = {
    .name = "breaks-saves",
    .group = Group::release,
    .severity = Severity::error,
    .summary = "A save from a recorded release would fail to load, or lose meaning.",
    .explanation = explanation,
    .example =
        {failing, ".migrations = {}",
         R"(.migrations = {{.id = "0001", .ids = {renamed<NarrativeNodeId>("gate", "harbor.gate")}}})",
         released},
    .check = check,
};

} // namespace plotproof::validation::rules::breaks_saves
