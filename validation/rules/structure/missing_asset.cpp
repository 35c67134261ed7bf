#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::missing_asset {
namespace {

constexpr std::string_view explanation = R"(
The [`[assets]` section](commands.md#assets) of the settings maps cues to files, and the file of this cue is not
there. Letter case counts on every system, since a game that finds `Sad.png` on Windows does not on Linux or the web.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .cues = {"page.endnig"}, .to = end_story},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    for (const MissingAsset& asset : evidence.missing_assets) {
        const Subject subject = evidence.model.subject(asset.holder);
        findings.push_back(
            {subject,
             concat(name_of(subject.kind), " '", subject.id, "' has the cue '", asset.cue,
                    "', but there is no ", asset.path),
             asset.differs_in_case
                 ? concat("rename ", asset.nearest, ", which differs only in letter case")
                 : concat("add the file, or correct the cue",
                          asset.nearest.empty() ? ""
                                                : concat("; did you mean ", asset.nearest, '?'))});
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "missing-asset",
    .group = Group::structure,
    .severity = Severity::error,
    .summary = "A cue has no file.",
    .explanation = explanation,
    .example =
        {failing, R"(endnig)", R"(ending)", {}, "[assets]\npage.* = *.txt", {}, {}, "expect ended"},
    .check = check,
};

} // namespace plotproof::validation::rules::missing_asset
