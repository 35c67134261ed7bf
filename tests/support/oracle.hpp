// The prover's oracle: a plain search of every state of the real engine, for small stories. It
// knows nothing of severities, allowances, or which findings wait for others: it lists all that is
// true.
#pragma once

#include "engine/link/linked_story.hpp"

#include <set>

namespace plotproof::tests {

struct Truth {
    /// "RULE SUBJECT". For an endless loop, every node and interaction that one passes is there.
    std::set<std::string> faults;
    std::vector<std::string_view> unreachable_nodes;
    std::vector<std::string_view> unavailable_choices;
    /// Whether too many states follow the deadlines to tell which quests get stuck.
    bool lacks_stuck_quests = false;
};

/// What a new game can meet. Empty if there are too many states. Texts must be those of random
/// stories.
std::optional<Truth> search_exhaustively(const LinkedStory& story);

/// What a save can meet in `story` that was begun in a release that `is_origin`, and played on in
/// any later ones. A migration that faults is "load", and a save that loads as doomed is "softlock
/// test".
std::optional<Truth> search_exhaustively(const LinkedStory& story,
                                         std::span<const LinkedStory* const> releases,
                                         const std::vector<bool>& is_origin);

} // namespace plotproof::tests
