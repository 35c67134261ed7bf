#pragma once

#include "validation/proof/trusted/lowering/story_lowerer.hpp"

namespace plotproof::proof {

/// Lays an edge from each stop of a recorded release that does what saving there, and loading in a
/// later release, does. `is_used` tells which variables the old release or an earlier one has.
void lay_updates(const StoryLowerer& old, StoryLowerer& later, const save::Upgrade& upgrade,
                 const std::vector<bool>& is_used);

} // namespace plotproof::proof
