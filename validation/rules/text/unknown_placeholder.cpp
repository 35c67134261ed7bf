#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::unknown_placeholder {
namespace {

constexpr std::string_view explanation = R"(
A placeholder is a variable's ID, `count.` and an item's ID, or `day`. `plural` and `number` need an
integer; `select` needs a text or a boolean. Put notes for translators in a `#` comment.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {{.id = "start", .to = end_story}}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "The ferry leaves. {check the timetable}"
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::unknown_placeholder,
                "correct the name or its use, or write '{' and '}' for plain braces");
}

} // namespace

extern constinit const Rule rule = {
    .name = "unknown-placeholder",
    .group = Group::text,
    .severity = Severity::error,
    .summary = "A placeholder names nothing, or a value of the wrong type.",
    .explanation = explanation,
    .example = {failing, " {check the timetable}", "", {}, {}, source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::unknown_placeholder
