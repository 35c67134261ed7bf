// Decides whether a target can be reached, by counterexample-guided abstraction refinement (Clarke
// and others, 2000). It closes the target under predecessors while most variables are hidden. If no
// played state falls into that set, the set is the certificate. Otherwise it plays the abstract way
// from that state, with detours for what the hidden variables demand. What still blocks the way is
// made visible, and the search begins again.
//
// Only conversations that write a visible variable are followed, and values far beyond those that
// the story names are taken together (widening), so a search costs what its question touches.
//
// Limits: several large numbers that matter together make the diagrams large, and each step of a
// long count takes a round.
#pragma once

#include "validation/proof/search/player.hpp"
#include "validation/proof/search/preimage.hpp"
#include "validation/proof/search/target.hpp"

#include <variant>

namespace plotproof::proof {

/// A way to the target.
struct Arrival {
    StateId from;
    Path path;
    /// The seed's edge, which is still to be taken, or none.
    EdgeId edge = none;
    /// False if the path passes over a deadline.
    bool is_real = true;
};

/// What a search does where hidden variables bar an abstract way.
enum class Tactic : unsigned char {
    /// Has play meet their demands. That helps to find a state, and holds up a closure.
    detour,
    /// Reveals the variables that the way itself changes first.
    reveal,
    /// The same, but numbers only when nothing else is left.
    spare_numbers,
};

struct BackwardQuery {
    const Target& target;
    Game game;
    /// It is refined, and keeps what is learned even if the budget runs out.
    Precision& precision;
    /// If given, the question is whether the player can get there from this state, without help.
    StateId source = none;
    /// Plays the way so far, and then on to a state that can take the edge. None if it cannot.
    std::function<StateId(const Arrival&, EdgeId)> detour = {};
    bool spares_numbers = false;
};

/// The cursor is for scratch work.
std::variant<Closure, Arrival> search_backward(const Context& context, const Archive& archive,
                                               const Player& player, Cursor& cursor,
                                               const BackwardQuery& query);

} // namespace plotproof::proof
