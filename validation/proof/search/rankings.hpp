// Shows that automatic interactions come to an end, by a ranking function: each needs a variable in
// some range and moves it out, faster than the others can bring it back. A way out can then leave
// aside all that do not touch what it depends on.
//
// Limits: it reads the range off one part of the guard, and the move off single assignments.
#pragma once

#include "validation/proof/search/context.hpp"

namespace plotproof::proof {

struct Rankings {
    std::vector<Ranking> all;
    /// For each one that is ranked, the most silent steps that it can take in a row.
    std::map<EdgeId, double> steps;
};

Rankings rank_automatics(const Context& context);

} // namespace plotproof::proof
