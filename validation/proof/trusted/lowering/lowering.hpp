#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/trusted/lowering/updates.hpp"

namespace plotproof::proof {

/// One side's content.
struct Edition {
    const model::Model* model;
    /// Whether play may begin there.
    bool is_origin = true;
};

/// A system, and the meaning of its variables. It refers to itself, so it stays put.
struct Lowered {
    /// `editions` are recorded releases, oldest first, and then today's content. Play may update
    /// at any stop. For `few`, see add_differences. With a `wording`, today's content has watches.
    /// Throws Undecided if the system is too large.
    Lowered(std::span<const Edition> editions, Routes routes, Budget& budget, Value few,
            const Wording* wording = nullptr);
    Lowered(const Lowered&) = delete;
    Lowered& operator=(const Lowered&) = delete;

    System system;
    Divisions divisions{system};
    /// One for each side.
    std::deque<Vocabulary> words;
    /// Null where nothing is watched.
    std::unique_ptr<Watches> watches;
};

/// Where a playthrough of the side counts as finished.
std::vector<Loc> finishes(const Side& side);

} // namespace plotproof::proof
