#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::markup_mismatch {
namespace {

constexpr std::string_view explanation = R"(
Markup is `<tag>…</tag>` and `[tag]…[/tag]`. A tag must be closed if the source catalog closes it
anywhere, or if it is `b`, `i`, `u`, `s`, `em`, `strong`, `color`, `size`, `font` or `url`. Others, such
as `[sighs]`, are prose.

A translation keeps each tag's attributes, in any order and in straight quotes. It may change prose
such as a `title`, `alt` or `hint`, a web address, a font and a size.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "Leave <i>now</i>."
)";

constexpr std::string_view translation = R"(
msgctxt "dialogue.start.line"
msgid "Leave <i>now</i>."
msgstr "Geh <i>jetzt</b>."
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::markup_mismatch,
                "close each tag with its own, and use those of the source");
}

} // namespace

extern constinit const Rule rule = {
    .name = "markup-mismatch",
    .group = Group::text,
    .severity = Severity::error,
    .summary = "Markup does not pair up, or differs from the source.",
    .explanation = explanation,
    .example = {failing, "</b>", "</i>", {}, {}, source_text, translation},
    .check = check,
};

} // namespace plotproof::validation::rules::markup_mismatch
