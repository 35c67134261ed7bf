#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::invalid_message {
namespace {

constexpr std::string_view explanation = R"(
Reported are what ICU refuses, a case that its placeholder never takes, gettext's own
`msgid_plural`, and an apostrophe before a placeholder, which ICU reads as the start of a quote. A text
variable takes its default and the texts that the story sets it to or compares it with; one that the
game or an `input` writes takes any.
)";

constexpr std::string_view failing = R"(
constexpr Variable name{"name", "Ada"};
constinit const Module scene = {.id = "scene", .variables = {name}, .nodes = {
    {.id = "start", .input = name, .to = end_story},
}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "That is Mr O'{name}."
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::invalid_message,
                "mend the message; docs/text.md shows the syntax");
}

} // namespace

extern constinit const Rule rule = {
    .name = "invalid-message",
    .group = Group::text,
    .severity = Severity::error,
    .summary = "A text is not a usable ICU message.",
    .explanation = explanation,
    .example = {failing, "O'{", "O''{", {}, {}, source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::invalid_message
