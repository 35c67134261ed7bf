#pragma once

#include "tests/support/dice.hpp"
#include "tests/support/script.hpp"

namespace plotproof::tests {

/// A small story without defects that may use any part of the language. Many have proof faults.
Script random_story(Dice& dice);

std::string random_condition(Dice& dice, const Script& script, int depth = 0);
std::string random_effect(Dice& dice, const Script& script);

} // namespace plotproof::tests
