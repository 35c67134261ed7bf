#pragma once

#include "tests/support/random_story.hpp"

namespace plotproof::tests {

/// Two stats with many values, raised within a few days. The deadline ends the story or only
/// closes a door, and may or may not leave time for the quest, the goal and the best ending.
Script random_school(Dice& dice);

} // namespace plotproof::tests
