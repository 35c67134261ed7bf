#pragma once

#include "validation/proof/search/workbench.hpp"

namespace plotproof::proof {

/// A guess at what play has yet to do, the weightiest part first.
struct Gap {
    /// What one step of a number, or one flag, counts for.
    static constexpr Value step = 16;
    static constexpr Value hopeless = Interval::far;

    Value work = 0;
    /// What it takes to change the numbers that are off by one more step.
    Value means = 0;
    /// Days that must only pass. They come last, since work needs them.
    Value wait = 0;
    /// The place, the time of day and the way through the conversation.
    Value errand = 0;

    Gap operator+(const Gap& other) const {
        return {std::min(hopeless, work + other.work), std::min(hopeless, means + other.means),
                wait + other.wait, errand + other.errand};
    }
    auto operator<=>(const Gap&) const = default;
};

/// Guesses how far a moment is from a spot where a formula holds. It only guides play.
class Estimate {
public:
    Estimate(Workbench& bench, SpotId spot, FormulaId goal);

    Gap from(MomentId moment);

private:
    Gap of(FormulaId id, bool wanted);
    Gap of_test(FormulaId id, bool wanted);
    Gap nearest_provider(FormulaId test, bool wanted, Value change);
    /// For each edge that can make the test come out as wanted, what it demands.
    const std::vector<FormulaId>& providers(FormulaId test, bool wanted, bool must_rise);

    Workbench& bench_;
    const System& system_;
    /// The spots on the way there, from the last, each with all that is still demanded.
    std::vector<std::pair<SpotId, FormulaId>> way_;
    std::map<std::tuple<FormulaId, bool, bool>, std::vector<FormulaId>> providers_;
    MomentId moment_ = none;
    std::unordered_map<FormulaId, Gap> known_;
};

/// What must hold for the edge to be taken: its guard, and within a conversation no earlier arm's.
FormulaId condition_to_take(System& system, EdgeId edge);

} // namespace plotproof::proof
