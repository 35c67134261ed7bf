#pragma once

#include "validation/rules/rule.hpp"

namespace plotproof::validation {

/// Makes a finding of each defect with this cause; advise(cause) gives its help.
template <class Cause>
void report_defects(const Evidence& evidence, Findings& findings, auto advise) {
    for (const Defect& defect : evidence.defects) {
        if (const auto* cause = std::get_if<Cause>(&defect.cause)) {
            findings.push_back({defect.subject, describe(defect), advise(*cause), defect.related});
        }
    }
}

template <class Cause>
void report_defects(const Evidence& evidence, Findings& findings, const char* help) {
    report_defects<Cause>(evidence, findings, [help](const Cause&) { return help; });
}

} // namespace plotproof::validation
