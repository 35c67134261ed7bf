#pragma once

#include "fingerprints/diff.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::validation {

/// What a change means for old saves, the gravest first.
enum class Impact : unsigned char { breaking, migrated, compatible, text };

std::string_view name_of(Impact impact);

struct Comparison {
    struct RatedChange : Change {
        Impact impact;
    };
    struct Amount {
        std::size_t lines = 0;
        std::size_t words = 0;
    };

    std::vector<RatedChange> changes;
    /// Of the source locale: what must be translated and recorded.
    Amount added_text;
    Amount reworded_text;
    /// Of `breaks-saves`, whatever the settings and allowances say.
    Findings findings;

    /// Whether the proof that migrations' effects cannot fault ran out of budget.
    bool is_undecided = false;

    bool is_breaking() const { return !findings.empty(); }
    bool is_safe() const { return !is_breaking() && !is_undecided; }
};

/// `old_name` is what findings call the older version.
Comparison compare(const Manifest& before, const Manifest& after, std::string_view old_name,
                   std::uint64_t proof_budget);

} // namespace plotproof::validation
