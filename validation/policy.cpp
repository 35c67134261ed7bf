#include "validation/policy.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::validation {

Policy::Policy(const model::Model& model, Severities severities)
    : severities_(std::move(severities)) {
    for (const model::Allowance& allowance : model.allowances) {
        if (!trimmed(allowance.reason).empty()) {
            allowances_.try_emplace({allowance.rule, allowance.subject, allowance.release},
                                    &allowance);
        }
    }
}

Severity Policy::severity(const Rule& rule, bool is_mild) const {
    const auto found = severities_.find(&rule);
    if (found == severities_.end() || rule.is_fixed) {
        return is_mild ? Severity::warning : rule.severity;
    }
    return found->second;
}

const model::Allowance* Policy::allowance(const Rule& rule, std::string_view subject,
                                          std::string_view release) const {
    const auto found = allowances_.find({rule.name, subject, release});
    return found == allowances_.end() || rule.is_fixed ? nullptr : found->second;
}

proof::Weight Policy::weight(const Rule& rule, std::string_view subject,
                             std::string_view release) const {
    using proof::Weight;
    if (severity(rule) == Severity::off) {
        return Weight::off;
    }
    return allowance(rule, subject, release) != nullptr ? Weight::allowed
           : severity(rule) == Severity::error          ? Weight::error
                                                        : Weight::warning;
}

} // namespace plotproof::validation
