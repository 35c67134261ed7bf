#pragma once

#include "validation/proof/search/abstraction.hpp"

namespace plotproof::proof {

/// Formulas and edges' conditions in one abstraction, each worked out once.
class Guards {
public:
    /// `assumed` formulas count as true. An edge that `is_stutter` is no rival of those after it.
    explicit Guards(Abstraction& abstraction, std::set<FormulaId> assumed = {},
                    std::function<bool(EdgeId)> is_stutter = {})
        : abstraction_(abstraction), assumed_(std::move(assumed)),
          is_stutter_(std::move(is_stutter)) {}

    Abstraction& abstraction() const { return abstraction_; }
    const Guess& of(FormulaId formula);
    /// Whether the edge is enabled: its guard holds, and no rival's does.
    const Guess& of_edge(EdgeId edge);
    /// Whether the edge can be left out of account: it is dead, outside help, or a stutter.
    bool is_negligible(EdgeId edge) const;

private:
    Abstraction& abstraction_;
    std::set<FormulaId> assumed_;
    std::function<bool(EdgeId)> is_stutter_;
    std::unordered_map<FormulaId, Guess> formulas_;
    std::unordered_map<EdgeId, Guess> edges_;
};

} // namespace plotproof::proof
