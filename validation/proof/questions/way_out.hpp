#pragma once

#include "validation/proof/questions/milestones.hpp"
#include "validation/proof/questions/reach.hpp"
#include "validation/proof/search/backward.hpp"

#include <memory>

namespace plotproof::proof {

/// Decides whether a goal stays within reach, without outside help, wherever play can be.
///
/// It finds the states that must be able to reach the goal in an abstraction, and asks `reach`
/// whether play can be in any other. If it can, and the goal may not be reached from there either,
/// that moment is lost. Otherwise the route from it shows what to look at next.
class WayOut {
public:
    enum class Scope : unsigned char {
        /// `from` holds only in today's sandbox.
        sandbox,
        /// The same, giving up early, and taking any lasting condition for granted.
        milestone,
        /// Any of today's spots.
        today,
        /// A recorded release's spots too.
        both_releases,
        /// The spots of `loop`; the goal is to leave them.
        loop,
    };
    struct Question {
        Scope scope;
        /// For each spot: where the goal is met, and where it must stay within reach.
        std::function<FormulaId(SpotId)> goal;
        std::function<FormulaId(SpotId)> from;
        /// To look at from the start.
        std::vector<CellId> cells = {};
        /// Those that `goal` and `from` test: any conversation that writes one matters.
        std::vector<CellId> tested = {};
        /// Holds wherever `from` does, and stays true once it is.
        FormulaId lasting = Formulas::truth;
        std::vector<SpotId> loop = {};
        /// Silent loops in which being trapped counts as meeting the goal.
        std::span<const std::vector<SpotId>> traps = {};
        /// Whether nothing more will be asked once a lost moment is found.
        bool is_one_loss_enough = false;
    };

    WayOut(Workbench& bench, Milestones& milestones, Question question);
    ~WayOut();

    /// A moment from which the goal is out of reach, with the target that describes it.
    std::optional<Arrival> find_lost();
    Milestone as_milestone();
    /// After find_lost has found none: no state needs more steps than this.
    std::size_t longest_way() const;

    // After find_lost has found one.

    /// Goes on until every state that play can be in is known to be lost or not.
    void decide_all();
    /// Steps that may lead from a state that is not lost to one that is. With `doomed_only`, that
    /// one must also be able to come to `stuck_stops`.
    std::vector<Target> steps_into_loss(bool doomed_only);
    /// Lost stops from which play can go on.
    std::vector<Target> stuck_stops();
    /// Looks at everything that the slice tests. Throws Undecided if it already does.
    void look_closer();

private:
    struct Round;
    /// A condition on a route that the abstraction cannot decide.
    struct Doubt {
        FormulaId formula;
        /// Whether the route needs it true.
        bool is_wanted;
        /// Whether all doubtful milestones hold at that point.
        bool is_late;
    };

    void begin_round();
    std::vector<SpotId> seeds() const;
    bool is_within(SpotId spot) const;
    std::unique_ptr<Backward> search(Guards& guards, Mode mode, const bdd& in_sandbox);
    bdd sure_in_sandbox(Guards& guards, const std::set<FormulaId>& assumed, FormulaId premise,
                        const bdd& further);
    bool may_reach_goal(MomentId moment);
    const Backward& possible();
    std::vector<Target> targets(const std::function<bdd(SpotId)>& set);
    std::optional<Arrival> find_unsure();
    bool is_blind_to_returns();

    void anticipate();
    void refine(MomentId unsure);
    void note_doubts(const Route& route);
    bool clear_doubts();
    void reveal_slice();
    bool track_what_matters(const bdd& set);
    bool take_for_granted(FormulaId conjunct, bool is_late);
    bool distrust_assumptions();
    bool reveal(FormulaId formula);
    FormulaId premise();

    Workbench& bench_;
    System& system_;
    Milestones& milestones_;
    Question question_;
    Focus focus_;
    /// Doubtful milestones that were met. Once they all hold, the `late` ones are granted;
    /// the `early` ones always are.
    std::set<FormulaId> doubtful_;
    std::set<FormulaId> late_;
    std::set<FormulaId> early_;
    std::vector<CellId> imprecise_;
    std::vector<Doubt> doubts_;
    MomentId last_unsure_ = none;
    std::size_t anticipated_ = 0;
    std::unique_ptr<Round> round_;
};

} // namespace plotproof::proof
