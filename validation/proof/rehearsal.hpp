#pragma once

#include "engine/api/linked_story.hpp"
#include "validation/proof/search/moments.hpp"
#include "validation/proof/system/vocabulary.hpp"
#include "validation/proof/witness.hpp"

namespace plotproof::proof {

/// The content that a system was lowered from.
struct Content {
    std::shared_ptr<const LinkedStory> today;
    /// Null for a new game.
    std::shared_ptr<const LinkedStory> released;
    std::string release_name;
};

/// Turns the way to a moment into a witness, and plays that in the real engine. Throws
/// std::logic_error if the engine ends anywhere else. `turn_after` is the number of moves before
/// the witness's turn.
Witness rehearse(const Content& content, const System& system, const Vocabulary& words,
                 const Moments& moments, MomentId end, Witness::Turn turn = Witness::Turn::none,
                 std::size_t turn_after = 0);

} // namespace plotproof::proof
