// Shares the budget among the searches. Each is run in small pieces, and the one that has had the
// least so far goes next, so no hard question starves an easy one. Within a search, each question
// gets a small allowance first and four times as much on each later try.
#pragma once

#include "validation/proof/questions/reachability.hpp"

namespace plotproof::proof {

struct Answers {
    std::map<Way, std::vector<EdgeId>> dead_ways;
    /// Those of the ways asked about that old saves can take.
    std::set<Way> taken_ways;
    /// For the next run.
    std::string evidence;
};

/// Answers every question that the budget allows. Faults and open questions go to the inquiry. For
/// `ways`, see ReachQuestions.
Answers answer_all(Inquiry& inquiry, const std::set<Way>& ways);

} // namespace plotproof::proof
