// Looks for a loop that raises something which is spent elsewhere, and costs nothing. An edge is
// free if it passes no time, and lowers no number or count. For each gain on a cycle of free edges,
// it plays there, finds a lap by best-first search, and repeats that.
//
// Limits: what it finds is true, but it can miss a loop. It starts from the first state that play
// finds, and knows no loop that pays something and gets more back.
#pragma once

#include "validation/proof/questions/inquiry.hpp"

namespace plotproof::proof {

/// Whether the content raises anything that it spends too.
bool may_have_endless_gains(const model::Model& model);

/// Reports them to an inquiry about a new game, which must have played nothing yet. So it finds the
/// same with any cache.
void find_endless_gains(Inquiry& inquiry);

} // namespace plotproof::proof
