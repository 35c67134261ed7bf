// Migrations as C++, for an author to paste.
#pragma once

#include "validation/proof/proof.hpp"

namespace plotproof::validation {

/// Sorts after every migration that the model has, and names the definition.
std::string next_migration_id(const model::Model& model, Kind kind, std::string_view id);

std::string migration_text(std::string_view id, std::span<const model::IdChange> changes);
std::string migration_text(const model::Model& model, const proof::ClosedContent::Mend& mend);

} // namespace plotproof::validation
