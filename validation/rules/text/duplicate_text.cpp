#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::duplicate_text {
namespace {

constexpr std::string_view explanation = R"(
The game would show the first. This usually comes from a merge.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "The ferry leaves."

msgid "dialogue.start.line"
msgstr "The ferry is gone."
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::duplicate_text, "keep one of the entries");
}

} // namespace

extern constinit const Rule rule = {
    .name = "duplicate-text",
    .group = Group::text,
    .severity = Severity::error,
    .summary = "A key stands twice in one catalog.",
    .explanation = explanation,
    .example = {failing,
                R"(
msgid "dialogue.start.line"
msgstr "The ferry is gone."
)",
                "",
                {},
                {},
                source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::duplicate_text
