#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::stale_translation {
namespace {

constexpr std::string_view explanation = R"(
A translation's `msgid` is the source text that it was made from. `text update` takes the new words
over, keeps the translation, and marks it fuzzy; players see the source text until a translator
clears that mark.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "The ferry leaves."
)";

constexpr std::string_view translation = R"(
msgctxt "dialogue.start.line"
msgid "The ferry laeves."
msgstr "Die Fähre legt ab."
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::stale_translation,
                "run `text update`, review the translation, and remove its fuzzy mark");
}

} // namespace

extern constinit const Rule rule = {
    .name = "stale-translation",
    .group = Group::text,
    .severity = Severity::warning,
    .summary = "A translation was made from other words, or is marked fuzzy.",
    .explanation = explanation,
    .example = {failing, "laeves", "leaves", {}, {}, source_text, translation},
    .check = check,
};

} // namespace plotproof::validation::rules::stale_translation
