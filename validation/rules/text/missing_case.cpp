#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::missing_case {
namespace {

constexpr std::string_view explanation = R"(
Players with that value would read the `other` case. If that is right in the language, repeat its
words under the missing case. A `select` that has only `other` says that the language makes no
difference, and passes.
)";

constexpr std::string_view failing = R"(
constexpr Variable gender{"gender", "", {.host = true}};
constinit const Module scene = {.id = "scene", .variables = {gender}, .nodes = {
    {.id = "start", .to = end_story},
}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "{gender, select, female {Madam} male {Sir} other {Friend}}!"
)";

constexpr std::string_view translation = R"(
msgctxt "dialogue.start.line"
msgid "{gender, select, female {Madam} male {Sir} other {Friend}}!"
msgstr "{gender, select, male {Mein Herr} other {Mensch}}!"
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::missing_case,
                "give it the cases of the source, spelled as they are there");
}

} // namespace

extern constinit const Rule rule = {
    .name = "missing-case",
    .group = Group::text,
    .severity = Severity::warning,
    .summary = "A translation's `select` lacks a case of its source.",
    .explanation = explanation,
    .example =
        {failing, "male {Mein", "female {Meine Dame} male {Mein", {}, {}, source_text, translation},
    .check = check,
};

} // namespace plotproof::validation::rules::missing_case
