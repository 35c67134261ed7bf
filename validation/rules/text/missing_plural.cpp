#include "validation/rules/from_text.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::missing_plural {
namespace {

constexpr std::string_view explanation = R"(
The forms are the locale's CLDR categories. Listing a category's few numbers, such as `=1` for
English `one`, covers it too. For a language whose plural rules ICU lacks, only `=N` and `other` are
ever taken, so any other case is reported.
)";

constexpr std::string_view failing = R"(
constexpr Variable fish{"fish", 0};
constinit const Module scene = {.id = "scene", .variables = {fish}, .nodes = {
    {.id = "start", .input = fish, .to = end_story},
}};
)";

constexpr std::string_view source_text = R"(
msgid "dialogue.start.line"
msgstr "{fish, plural, other {# fishes}}"
)";

void check(const Evidence& evidence, Findings& findings) {
    report_text(evidence, findings, TextFault::Type::missing_plural, "add the missing cases");
}

} // namespace

extern constinit const Rule rule = {
    .name = "missing-plural",
    .group = Group::text,
    .severity = Severity::warning,
    .summary = "A plural lacks a form that the locale has.",
    .explanation = explanation,
    .example = {failing, "other {", "one {# fish} other {", {}, {}, source_text},
    .check = check,
};

} // namespace plotproof::validation::rules::missing_plural
