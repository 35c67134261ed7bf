#pragma once

#include "engine/model/model.hpp"

#include <map>

namespace plotproof {

/// Today's ID for each old ID that goes by another.
using Renames = std::map<std::pair<Kind, std::string_view>, std::string_view>;

/// In the author's terms. A choice, stage or arm that only one side has lacks the other's value.
struct FieldChange {
    /// "when", "choices[greet].to", "branch[2]"
    std::string field;
    std::optional<std::string> before;
    std::optional<std::string> after;

    bool operator==(const FieldChange&) const = default;
};

/// Compares two definitions' canonical bytes. Choices and stages are matched by ID.
std::vector<FieldChange> changed_fields(std::string before, std::string after,
                                        const Renames& renames);

/// "when: affinity >= 2 → affinity >= 3"
std::string describe(const FieldChange& change);

} // namespace plotproof
