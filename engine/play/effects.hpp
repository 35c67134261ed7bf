// What effects do to a state.
#pragma once

#include "engine/play/journal.hpp"

#include <plotproof/playthrough.hpp>

namespace plotproof::play {

struct Fault {
    Refusal::Cause cause;
    /// Follows the kind and ID of whatever holds the effect.
    std::string problem;
};

/// Applies them in order, and stops at the first that faults.
std::optional<Fault> apply_effects(const Model& model, const model::Effects& effects, State& state,
                                   Journal& journal);

/// Gives a variable a value that is known to fit it.
void store_variable(Index variable, std::int32_t held, State& state, Journal& journal);

} // namespace plotproof::play
