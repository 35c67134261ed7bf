#include "validation/rules/rules.hpp"

namespace plotproof::validation {

std::span<const Rule* const> all_rules() {
    using namespace rules;
    static constexpr const Rule* listed[] = {
        &invalid_id,    &duplicate_id,      &unknown_reference, &type_mismatch,
        &invalid_value, &missing_exit,      &conflicting_exits, &recursive_call,
        &stray_return,  &missing_start,     &invalid_migration, &unreachable_node,
        &never_written, &unused_definition, &unused_allowance,  &breaks_saves,
    };
    return listed;
}

} // namespace plotproof::validation
