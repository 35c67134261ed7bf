#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::unused_text {
namespace {

constexpr std::string_view explanation = R"(
The line was cut or its node renamed. If the game's own code uses the key, say so in an allowance
whose subject is the key.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "The ferry leaves."

msgid "dialogue.cut.line"
msgstr "Wait!"
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::unused_text,
                "remove the entry; after a rename, run `text update`");
}

} // namespace

extern constinit const Rule rule = {
    .name = "unused-text",
    .group = Group::text,
    .severity = Severity::warning,
    .summary = "No content asks for a key.",
    .explanation = explanation,
    .example = {failing,
                R"(
msgid "dialogue.cut.line"
msgstr "Wait!"
)",
                "",
                {},
                {},
                source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::unused_text
