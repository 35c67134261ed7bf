#pragma once

#include "validation/rules/rule.hpp"

namespace plotproof::validation {

/// Makes a finding of each of the catalogs' faults of this type.
inline void report_text(const Evidence& evidence, Findings& findings, TextFault::Type type,
                        const char* help) {
    for (const TextFault& fault : evidence.text->faults) {
        if (fault.type == type) {
            findings.emplace_back(fault.finding).help = help;
        }
    }
}

} // namespace plotproof::validation
