#pragma once

#include "validation/proof/budget.hpp"

namespace plotproof::proof {

/// Every threshold of the searches. None can change an answer, only whether one is found in time,
/// and the tests draw them all at random to hold that.
struct Tuning {
    /// A variable with at most this many values is small. Each of its values is told apart.
    std::int64_t few_values = 1024;
    /// What a question may spend on its first try. Each later try may spend four times as much.
    Ticks first_allowance = 200'000;
    /// What may be spent on making one witness short.
    Ticks shortening = 30'000'000;
    /// What may be spent on finding further softlocks, once one is an error.
    Ticks further_softlocks = 40'000'000;
    /// A proof that takes less is quicker done again than kept.
    Ticks worth_keeping = 12'000'000;
    /// A question is worked on by this many of its edges at a time.
    std::size_t few_edges = 16;
    /// The most nodes and cases that one search's diagrams may have.
    std::size_t diagram_size = 40'000'000;

    /// Play: decisions in a first rollout, decisions after the last novelty, edges looked at for a
    /// first plan, writers tried for one need, and silent steps before a run counts as runaway.
    unsigned rollout_length = 100;
    unsigned patience = 12;
    unsigned plan_width = 100;
    unsigned helpers = 24;
    unsigned silent_run = 5'000;
    /// Played states that are tried as counterexamples, for each variable.
    unsigned samples = 16;

    /// A count of at most this many steps is done without induction.
    std::int64_t short_count = 20;
    /// The try from which a way-out question asks for new lemmas.
    unsigned tries_before_landmarks = 0;

    /// Plain search gives up beyond this many states, or this much memory.
    std::size_t most_states = 3'000'000;
    std::size_t most_bytes = std::size_t{900} << 20U;
    /// With more variables than this, the lowering's own included, it gets little of the budget.
    std::size_t most_variables = 300;
    /// The most silent edges that it follows without keeping a state.
    unsigned chain_length = 100;

    bool uses_value_sets = true;
    bool uses_play = true;
    bool uses_rankings = true;
    bool uses_induction = true;
    bool uses_errands = true;
};

} // namespace plotproof::proof
