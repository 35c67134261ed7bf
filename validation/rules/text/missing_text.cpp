#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::missing_text {
namespace {

constexpr std::string_view explanation = R"(
This is an error in the source locale, and a warning in a translation, where players see the source
text instead; a severity in the settings applies to both. Several gaps in one translation, or more
than 50 in the source, are one finding whose subject is the locale.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr ""
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::missing_text,
                "fill in its msgstr; `text update` adds the entries that a catalog lacks");
}

} // namespace

extern constinit const Rule rule = {
    .name = "missing-text",
    .group = Group::text,
    .severity = Severity::error,
    .summary = "Content asks for a key that has no text.",
    .explanation = explanation,
    .example = {failing, R"(msgstr "")", R"(msgstr "The ferry leaves.")", {}, {}, source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::missing_text
