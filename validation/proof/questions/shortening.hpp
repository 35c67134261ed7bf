#pragma once

#include "validation/proof/search/searches.hpp"

namespace plotproof::proof {

/// A state that `is_wanted` too, with as short a way there as the allowance finds. As in delta
/// debugging (Zeller and Hildebrandt, 2002), it deletes ever smaller runs of conversations, and
/// then of single decisions, and plays the rest again.
StateId shorten(Searches& searches, StateId state, const std::function<bool(Cursor&)>& is_wanted,
                Ticks allowance);

} // namespace plotproof::proof
