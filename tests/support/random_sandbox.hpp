#pragma once

#include "tests/support/random_story.hpp"

namespace plotproof::tests {

/// A sandbox shaped for the prover's reductions: quests with prerequisites, a purse with many
/// writers, a counter with a large range. Here and there what a reduction needs is just missing.
Script random_sandbox(Dice& dice);

} // namespace plotproof::tests
