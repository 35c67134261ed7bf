#include "validation/rules/from_text.hpp"

namespace plotproof::validation::rules::text_too_long {
namespace {

constexpr std::string_view explanation = R"(
Set `longest-line` or `longest-label` in `plotproof.ini` to the characters that your dialogue box or button can hold,
and every locale is held to that. Markup does not count, and a letter with its accents is one character. Each case of a
`select` or `plural` is tried. A placeholder counts as its variable's default, so leave room for long names.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "The ferry leaves at the turn of the tide."
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::text_too_long,
                "shorten it, or split a line over two nodes");
}

} // namespace

extern constinit const Rule rule = {
    .name = "text-too-long",
    .group = Group::text,
    .severity = Severity::warning,
    .summary = "A line or label is longer than the settings allow.",
    .explanation = explanation,
    .example =
        {failing, R"( at the turn of the tide)", R"()", {}, "longest-line = 30", source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::text_too_long
