#pragma once

#include "tests/support/random_story.hpp"

namespace plotproof::tests {

/// The next release: a few edits, most with the migration they need and some without.
Script random_patch(Dice& dice, const Script& released);

} // namespace plotproof::tests
