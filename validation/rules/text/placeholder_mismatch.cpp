#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::placeholder_mismatch {
namespace {

constexpr std::string_view explanation = R"(
Placeholders may move, repeat and gain a `plural` or `select`, but their names and those of their
cases are not translated. A translation prints what its source prints, and may select on any
variable. It may leave out a `select` that only varies words, such as "he" and "she", but not one
between different sentences.
)";

constexpr std::string_view failing = R"(
constexpr Variable name{"name", "Ada"};
constinit const Module scene = {.id = "scene", .variables = {name}, .nodes = {
    {.id = "start", .input = name, .to = end_story},
}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "Hi {name}!"
)";

constexpr std::string_view translation = R"(
msgctxt "dialogue.start.line"
msgid "Hi {name}!"
msgstr "Hallo {Name}!"
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::placeholder_mismatch,
                "use the placeholders of the source, spelled as they are there");
}

} // namespace

extern constinit const Rule rule = {
    .name = "placeholder-mismatch",
    .group = Group::text,
    .severity = Severity::error,
    .summary = "A translation has other placeholders than its source.",
    .explanation = explanation,
    .example = {failing, "{Name}", "{name}", {}, {}, source_text, translation},
    .check = check,
};

} // namespace plotproof::validation::rules::placeholder_mismatch
