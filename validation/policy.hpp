#pragma once

#include "validation/rules/rule.hpp"

#include <map>

namespace plotproof::validation {

/// The `[rules]` section of the settings.
using Severities = std::map<const Rule*, Severity>;

/// How much each finding counts, by the settings and the content's allowances.
class Policy {
public:
    Policy(const model::Model& model, Severities severities);

    Severity severity(const Rule& rule, bool is_mild = false) const;
    /// The allowance that silences the rule for this subject, or null. Only the rules about old
    /// saves have a release.
    const model::Allowance* allowance(const Rule& rule, std::string_view subject,
                                      std::string_view release = {}) const;
    proof::Weight weight(const Rule& rule, std::string_view subject,
                         std::string_view release = {}) const;

private:
    Severities severities_;
    std::map<std::array<std::string_view, 3>, const model::Allowance*> allowances_;
};

} // namespace plotproof::validation
