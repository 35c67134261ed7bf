#pragma once

#include "validation/proof/search/workbench.hpp"

#include <set>

namespace plotproof::proof {

/// A condition that stays true once it is, such as a completed quest. If the player can always make
/// it true, a way out that needs it can take it for granted, and need not look at how it is earned.
struct Milestone {
    enum class Status : unsigned char {
        /// It can become false again, or its own proof is under way.
        unusable,
        /// It may be lost for good, or was too hard to prove.
        doubtful,
        /// It can be reached from every sandbox stop where all of `needs` hold.
        granted,
    };
    Status status = Status::unusable;
    /// Doubtful milestones that its proof took for granted.
    std::set<FormulaId> needs = {};
    /// How many milestones lie between this one and the nearest of those.
    std::size_t distance = 0;
    /// The cells that may change on the way to it.
    std::vector<bool> changes = {};
};

class Milestones {
public:
    explicit Milestones(Workbench& bench) : bench_(bench) {}

    const Milestone& operator[](FormulaId condition);

private:
    bool is_lasting(FormulaId condition);
    Milestone prove(FormulaId condition);

    Workbench& bench_;
    std::map<FormulaId, Milestone> known_;
    std::size_t depth_ = 0;
};

} // namespace plotproof::proof
