#include "validation/rules/from_defects.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation::rules::invalid_migration {
namespace {

constexpr std::string_view explanation = R"(
An old ID must not be defined any more, and has one fate in a migration. Its new ID must be
defined, or be renamed or dropped in turn by the same or a later migration. Migrations run in the
order of their IDs.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {
    .id = "scene",
    .nodes = {{.id = "start", .to = end_story}},
    .migrations = {{.id = "0001", .ids = {renamed<NarrativeNodeId>("intro", "opening")}}},
};
)";

void check(const Evidence& evidence, Findings& findings) {
    report_defects<InvalidMigration>(evidence, findings, [](const InvalidMigration& migration) {
        switch (migration.why) {
        case InvalidMigration::Why::still_defined:
            return "give the definition another ID, or remove this entry; an old ID cannot be "
                   "reused";
        case InvalidMigration::Why::changed_twice: return "remove one of the entries";
        case InvalidMigration::Why::leads_nowhere: break;
        }
        return "name a defined ID, or rename or drop that one in a later migration";
    });
}

} // namespace

extern constinit const Rule rule = {
    .name = "invalid-migration",
    .group = Group::structure,
    .severity = Severity::error,
    .is_fixed = true,
    .summary = "A migration leads nowhere, or retires an ID that is still in use.",
    .explanation = explanation,
    .example = {failing, R"("opening")", R"("start")"},
    .check = check,
};

} // namespace plotproof::validation::rules::invalid_migration
