#include "validation/rules/from_proof.hpp"

namespace plotproof::validation::rules::identical_choices {
namespace {

constexpr std::string_view explanation = R"(
The player cannot tell them apart. Often they are two versions of one choice, whose guards were meant to
exclude each other; or a translation has made two labels alike. A choice that is greyed out counts as
offered. Every locale is looked at. Without a `text` folder, only choices that name the same `label` are compared.
)";

constexpr std::string_view failing = R"(
constexpr Variable hot{"kiln.hot", false};
constinit const Module scene = {.id = "scene", .variables = {hot}, .nodes = {
    {.id = "start", .choices = {
        {.id = "start.light", .once = true, .effects = {set(hot, true)}, .to = "start"},
        {.id = "start.cold", .label = "kiln.ask", .to = end_story},
        {.id = "start.hot", .label = "kiln.ask", .when = hot, .to = end_story},
    }},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_faults(evidence, findings, proof::Fault::Type::identical_choices,
                  "make their guards exclude each other, or reword one");
}

} // namespace

extern constinit const Rule rule = {
    .name = "identical-choices",
    .group = Group::proof,
    .severity = Severity::warning,
    .summary = "Two choices with the same words can be offered together.",
    .explanation = explanation,
    .example = {failing, R"("kiln.ask", .to)", R"("kiln.ask", .when = !hot, .to)"},
    .check = check,
};

} // namespace plotproof::validation::rules::identical_choices
