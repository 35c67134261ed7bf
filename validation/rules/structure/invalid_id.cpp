#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::invalid_id {
namespace {

constexpr std::string_view explanation = R"(
An ID is segments of `a-z`, `0-9` and `_`, joined by dots, and 200 bytes at most. Saves, manifests
and text catalogs all hold IDs, and this spelling is safe in each of them.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {{.id = "start.Wave Back", .to = end_story}}},
}};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<MisspelledId>(evidence, findings,
                                 "write it like harbor.gate_2: lowercase letters, digits and _, "
                                 "with single dots between the parts");
}

} // namespace

extern constinit const Rule rule = {
    .name = "invalid-id",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "An ID, key or cue is not spelled as IDs must be.",
    .explanation = explanation,
    .example = {failing, "start.Wave Back", "start.wave_back"},
    .check = check,
};

} // namespace plotproof::validation::rules::invalid_id
