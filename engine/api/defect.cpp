#include <plotproof/defect.hpp>

#include "engine/support/overloaded.hpp"
#include "engine/support/strings.hpp"

#include <plotproof/value.hpp>

namespace plotproof {
namespace {

std::string suggestion(const std::vector<std::string>& nearest) {
    return nearest.empty() ? "" : concat("; did you mean '", nearest.front(), "'?");
}

std::string problem_of(const MissingExit& exit) {
    switch (exit.why) {
    case MissingExit::Why::no_target: return " does not say where play goes next";
    case MissingExit::Why::arm_without_target: return " has an arm with no `to`";
    case MissingExit::Why::nothing_follows: break;
    }
    return " goes to `following`, but no node follows it in its module";
}

std::string problem_of(const InvalidMigration& migration) {
    const std::string old_id = concat(name_of(migration.kind), " '", migration.old_id, "'");
    switch (migration.why) {
    case InvalidMigration::Why::still_defined:
        return concat(" retires ", old_id, ", which is still defined");
    case InvalidMigration::Why::changed_twice: return concat(" gives ", old_id, " two fates");
    case InvalidMigration::Why::leads_nowhere: break;
    }
    return concat(" leads ", old_id, " to '", migration.end, "', which is not defined",
                  suggestion(migration.nearest));
}

} // namespace

std::string describe(const Defect& defect) {
    const std::string subject = concat(name_of(defect.subject.kind), " '", defect.subject.id, "'");
    return match(
        defect.cause,
        [&](const MisspelledId& c) {
            const bool is_own = c.kind == defect.subject.kind && c.id.text == defect.subject.id;
            return concat(is_own ? concat("in a ", name_of(c.kind)) : concat("in ", subject), ", ",
                          describe(c.id));
        },
        [&](const DuplicateId&) { return concat(subject, " is defined more than once"); },
        [](const DuplicateChoiceId& c) {
            return concat("choice '", c.choice_id, "' is defined more than once in the menu of '",
                          c.node_id, "'");
        },
        [&](const UnknownReference& c) {
            return concat(subject, " names the unknown ", name_of(c.kind), " '", c.id, "'",
                          suggestion(c.nearest));
        },
        [&](const MistypedVariable& c) {
            return concat(subject, " uses variable '", c.id, "' as ", name_of(c.used),
                          ", but it is defined as ", name_of(c.defined));
        },
        [&](const InvalidValue& c) { return concat(subject, " ", c.what); },
        [&](const MissingExit& c) { return subject + problem_of(c); },
        [](const EmptyChoiceSet& c) { return concat("node '", c.node_id, "' has an empty menu"); },
        [&](const ConflictingExits& c) {
            return concat(subject, " has both `", c.first, "` and `", c.second, "`");
        },
        [&](const RecursiveCall& c) {
            return concat(subject, " calls '", c.callee, "', which can lead back to this call");
        },
        [&](const StrayReturn&) {
            return concat(subject, " returns to its caller, but can be reached without a call");
        },
        [&](const MissingStart&) { return concat(subject, " has no `start` and no interactions"); },
        [&](const InvalidMigration& c) { return subject + problem_of(c); });
}

} // namespace plotproof
