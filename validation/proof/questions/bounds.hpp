// Bounds on how far a date can lie from today whenever play is in the sandbox. Each is guessed from
// what play has seen, and proved by backward search. They keep states that cannot occur out of the
// winning sets.
#pragma once

#include "validation/proof/questions/inquiry.hpp"

namespace plotproof::proof {

/// Proves what bounds it can on the variable, with about that much to spend on each.
void bound(Inquiry& inquiry, Game game, Var var, Ticks allowance);

} // namespace plotproof::proof
