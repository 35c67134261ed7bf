#pragma once

#include "validation/common/finding.hpp"
#include "validation/release/holdings.hpp"
#include "validation/release/succession.hpp"

namespace plotproof::validation {

/// One change that makes some old save fail to load, or lose meaning.
struct Breakage {
    /// In the old release.
    model::Ref definition;
    /// Today's definition to look at, or the story.
    model::Ref place;
    /// Follows the definition's kind and ID.
    std::string problem;
    std::string help;
};

/// Each row of the table in docs/releases.md.
std::vector<Breakage> find_breakages(const Succession& succession, const Holdings& holdings);

/// `releases` names those whose saves break.
Finding finding_of(const Breakage& breakage, const Succession& succession,
                   std::string_view releases);

// The rows that take more than a look-up.

/// Whether pending migrations bring every value in `held` into `range`.
bool is_mended(const Succession& succession, const model::Number& subject, IntegerRange held,
               IntegerRange range);
/// How a released migration differs from today's, beyond following renames and drops.
std::optional<std::string> alteration(const Succession& succession, model::Index old_migration);

} // namespace plotproof::validation
