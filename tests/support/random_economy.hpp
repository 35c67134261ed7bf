#pragma once

#include "tests/support/dice.hpp"
#include "tests/support/script.hpp"

namespace plotproof::tests {

/// A sandbox with many writers of one purse, amounts in the hundreds, or dozens of periods.
Script random_economy(Dice& dice);

/// A few days of cooldowns, rent and delayed events, kept in variables that hold dates, and of
/// numbers that have no range.
Script random_calendar(Dice& dice);

} // namespace plotproof::tests
