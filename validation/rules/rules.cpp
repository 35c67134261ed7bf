#include "validation/rules/rules.hpp"

namespace plotproof::validation {

std::span<const Rule* const> all_rules() {
    using namespace rules;
    static constexpr const Rule* listed[] = {
        &invalid_id,
        &duplicate_id,
        &unknown_reference,
        &type_mismatch,
        &invalid_value,
        &missing_exit,
        &conflicting_exits,
        &recursive_call,
        &stray_return,
        &missing_start,
        &invalid_migration,
        &unlisted_module,
        &unreachable_node,
        &never_written,
        &unused_definition,
        &unused_allowance,
        &broken_walkthrough,
        &dead_end,
        &endless_loop,
        &softlock,
        &out_of_range,
        &missing_item,
        &broken_invariant,
        &unreachable_goal,
        &lost_goal,
        &uncompletable_quest,
        &stuck_quest,
        &never_available,
        &dead_arm,
        &proof_incomplete,
        &breaks_saves,
        &stranded_save,
        &closed_to_old_saves,
        &missing_text,
        &invalid_message,
        &unknown_placeholder,
        &placeholder_mismatch,
        &markup_mismatch,
        &duplicate_text,
        &missing_plural,
        &missing_case,
        &stale_translation,
        &unused_text,
    };
    return listed;
}

} // namespace plotproof::validation
