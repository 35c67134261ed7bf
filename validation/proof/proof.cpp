#include "validation/proof/proof.hpp"

namespace plotproof::proof {

std::string_view rule_name(Fault::Type type) {
    static constexpr std::string_view names[] = {
        "dead-end",          "endless-loop",      "softlock",
        "out-of-range",      "missing-item",      "broken-invariant",
        "absent-speaker",    "unmet-expectation", "reopened-quest",
        "identical-choices", "unset-placeholder", "endless-gain",
        "unreachable-goal",  "lost-goal",         "uncompletable-quest",
        "stuck-quest",       "never-available",   "dead-arm"};
    return names[static_cast<int>(type)];
}

} // namespace plotproof::proof
