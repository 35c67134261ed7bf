// Which versions of the content each inquiry is about.
#pragma once

#include "validation/proof/proof.hpp"
#include "validation/proof/trusted/lowering/updates.hpp"

namespace plotproof::proof {

struct History {
    struct Entry : Version {
        /// Whether play may begin there.
        bool is_origin;
    };
    /// Oldest first, and today's content last.
    std::vector<Entry> versions;
    Routes routes = Routes::all;
    /// What is asked about, such as "old saves".
    std::string name;
    /// The newest release that these saves are begun in; empty for a new game.
    std::string release = {};
    /// Whether the inquiry asks about watches and endless gains, and about nothing else. Their
    /// edges would only be in the way of the other questions.
    bool is_watched = false;
};

History new_game(const Request& request);

/// Together they cover every save that was begun in a release. Each release that is singled out has
/// one, and the rest share one.
std::vector<History> histories_of_old_saves(const Request& request, Routes routes);

/// One release for each logic that differs from today's, and play may begin in any version.
History releases_beside_today(const Request& request);

inline bool has_same_logic(const Version& one, const Version& other) {
    return one.story->fingerprint() == other.story->fingerprint();
}

} // namespace plotproof::proof
