#pragma once

#include "validation/proof/questions/history.hpp"
#include "validation/proof/search/archive.hpp"
#include "validation/proof/trusted/lowering/lowering.hpp"

#include <plotproof/playthrough.hpp>

namespace plotproof::proof {

/// Turns the way to a state into a witness, and plays that in the real engine. `turn` is the
/// position in that way of the point of no return, if there is one. Returns nothing if the engine
/// gives up on a long silent run before the end, and throws std::logic_error if it ends anywhere
/// else than the state. `versions` has one entry for each side.
std::optional<Witness> rehearse(std::span<const History::Entry> versions, const Lowered& lowered,
                                const Archive& archive, StateId end,
                                std::optional<std::size_t> turn);

/// The move that the action stands for at the location, if there is one.
std::optional<Move> move_for(const Lowered& lowered, Loc location, const Action& action);

/// Whether the game is where the state is, and holds the same values.
bool agrees(const Playthrough& game, const Lowered& lowered, Loc location,
            const std::function<Value(Var)>& read);

} // namespace plotproof::proof
