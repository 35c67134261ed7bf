#pragma once

#include "validation/rules/evidence.hpp"

namespace plotproof::validation {

/// The definitions that a misspelled reference may have been meant for. Warnings leave them alone,
/// so that one misspelling gives one finding.
std::vector<bool> possibly_meant(const Evidence& evidence, Kind kind);

} // namespace plotproof::validation
