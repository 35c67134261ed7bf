// Holds the prover against the oracle, under random thresholds and severities.
#pragma once

#include "tests/support/dice.hpp"
#include "tests/support/oracle.hpp"
#include "validation/proof/proof.hpp"

#include <map>

namespace plotproof::tests {

/// Stands for a softlock whose finding does not claim to name its cause.
inline constexpr std::string_view some_softlock = "softlock somewhere";

/// Draws every threshold, so that small stories cross each. Most leave plain search out, as it
/// would decide such stories before any other search had a turn.
proof::Tuning random_tuning(Dice& dice);

/// How much each rule, and each "RULE SUBJECT", counts.
struct Weights {
    proof::Weight usual = proof::Weight::error;
    std::map<std::string, proof::Weight> special = {};

    proof::Weight of(const std::string& finding) const;
};
/// Softens some rules and some of the findings.
Weights random_weights(Dice& dice, const std::set<std::string>& findings);

struct Verdict {
    proof::Proof proof;
    /// As the oracle names them.
    std::set<std::string> faults;
    /// By the release that the witness begins in.
    std::map<std::string, std::set<std::string>> stranded;
};
/// The request's `weigh` is filled in.
Verdict prove_under(proof::Request request, const Weights& weights);

/// Requires that all that is found is true. If no question is open, it also requires that a truth
/// is missing only where its rule is off, or where it may wait for an error that is found.
void require_agreement(const std::set<std::string>& found, const Truth& truth,
                       const Weights& weights, bool is_complete, bool has_other_error = false);

/// How a comparison went.
enum class Compared : unsigned char { too_large, left_open, decided };

/// Runs the comparison for each seed. A good part must be small enough, and most of those
/// must be decided, although the random thresholds disable some searches. PLOTPROOF_SEEDS=FIRST
/// runs other seeds than the usual ones.
void for_seeds(unsigned count, const std::function<Compared(Dice&)>& compare);

} // namespace plotproof::tests
