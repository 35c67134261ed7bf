#pragma once

#include "validation/evidence.hpp"

namespace plotproof::validation {

/// The definitions that a misspelled reference may have been meant for. Warnings leave them alone,
/// so that one misspelling gives one finding.
std::vector<bool> possibly_meant(const Evidence& evidence, Kind kind);

/// The definitions that a migration leads an old ID to.
std::vector<model::Index> migration_targets(const model::Model& model, Kind kind,
                                            bool redirects_only = false);

} // namespace plotproof::validation
