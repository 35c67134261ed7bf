#pragma once

#include "tests/support/dice.hpp"

#include <plotproof/playthrough.hpp>

namespace plotproof::tests {

/// Gives a command that fits the stop, or now and then a host write. The content may refuse it.
Playthrough::Outcome play_at_random(Dice& dice, Playthrough& game);

/// The IDs on offer, with "-" before those that are disabled.
std::vector<std::string> offers(const Playthrough& game);

} // namespace plotproof::tests
