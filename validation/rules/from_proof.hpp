#pragma once

#include "validation/rules/rule.hpp"

namespace plotproof::validation {

/// Makes a finding of each of the new game's faults of this type.
void report_faults(const Evidence& evidence, Findings& findings, proof::Fault::Type type,
                   const char* help);

/// The same for the faults of old saves: those met while loading, or those met later.
void report_stranded(const Evidence& evidence, Findings& findings, bool while_loading,
                     const char* help);

} // namespace plotproof::validation
