// Sums up which nodes, choices and arms a new game never comes to, and says why.
#pragma once

#include "validation/proof/questions/reachability.hpp"

namespace plotproof::proof {

/// Fills in the proof's lists of what is out of reach.
void list_unreachable(const Inquiry& inquiry, Proof& proof);

/// The ways that are never taken although play comes to them, each with the cause.
std::map<Way, std::string> explain_unused(Inquiry& inquiry,
                                          const std::map<Way, std::vector<EdgeId>>& dead_ways);

/// Those of today's ways that an old release had too, each under its name there.
std::map<Way, Way> ways_in(const model::Model& old, const model::Model& now,
                           const std::set<Way>& ways);

} // namespace plotproof::proof
