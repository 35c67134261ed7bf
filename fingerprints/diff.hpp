#pragma once

#include "fingerprints/field_changes.hpp"
#include "fingerprints/manifest.hpp"

namespace plotproof {

/// One definition that differs. Its IDs point into the manifests.
struct Change {
    enum class How : unsigned char { added, removed, changed, renamed };
    Kind kind;
    /// The newer ID, unless the definition was removed.
    std::string_view id;
    How how;
    std::string_view old_id = {};
    std::vector<FieldChange> fields = {};
};

std::string_view name_of(Change::How how);

/// In manifest order.
std::vector<Change> diff(const Manifest& before, const Manifest& after,
                         const Renames& renames = {});

} // namespace plotproof
