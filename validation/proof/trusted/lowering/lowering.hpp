#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/trusted/lowering/vocabulary.hpp"

namespace plotproof::proof {

/// A system, and the meaning of its variables. It refers to itself, so it stays put.
struct Lowered {
    /// `models` are recorded releases, oldest first, and then today's content. If there are any
    /// releases, play begins in one of them and may update to any later one at any stop.
    /// For `few`, see add_differences. Throws Undecided if the system is too large.
    Lowered(std::span<const model::Model* const> models, Budget& budget, Value few);
    Lowered(const Lowered&) = delete;
    Lowered& operator=(const Lowered&) = delete;

    System system;
    /// One for each side.
    std::deque<Vocabulary> words;
};

/// Where a playthrough of the side counts as finished.
std::vector<Loc> finishes(const Side& side);

} // namespace plotproof::proof
