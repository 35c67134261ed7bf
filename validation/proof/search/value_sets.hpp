// A cheap invariant: the values that each variable can ever have from some state on, each taken by
// itself, and the locations that play can come to with them. Planners call this relaxed
// reachability (Bonet and Geffner, 2001). It takes time in step with the story's size.
//
// Limits: it knows no relation between variables and no order of events, and a number that can rise
// at all is taken to rise to its limit.
#pragma once

#include "validation/proof/search/target.hpp"

namespace plotproof::proof {

class ValueSets {
public:
    /// From the start it always allows for outside help.
    ValueSets(const Context& context, const Archive& archive, StateId from, Game game,
              bool has_help = false);

    bool may_take(EdgeId edge) const { return is_taken_[edge]; }
    bool may_come_to(Loc location) const { return barriers_[location] != none; }
    bool may_hold(FormulaId formula) const;
    bool may_hold(const Fact& fact) const;
    /// How soon the fact can come about: from 0 if it holds at first, to 1 if it never can.
    float lateness(const Fact& fact) const;
    /// The target's seeds must be whole locations or edges.
    bool may_reach(const Target& target) const;
    /// Shows that such a target is out of reach, by as few variables as it takes.
    Closure certificate(const Target& target) const;

private:
    bool is_live(EdgeId edge) const;
    void enter(Loc location);
    void consider(EdgeId edge);
    void widen(Var var, Interval values);
    /// Calls need(var) for variables whose values keep the formula false.
    void explain(FormulaId formula, const std::function<void(Var)>& need) const;

    const Context& context_;
    const System& system_;
    Game game_;
    bool has_help_;
    /// For each variable, sorted intervals that do not touch.
    std::vector<std::vector<Interval>> values_;
    /// For each variable, what was added to its values, each with the time.
    std::vector<std::vector<std::pair<Interval, Index>>> additions_;
    Index time_ = 0;
    std::vector<bool> is_taken_;
    /// For each location, the end of the edges that may get their turn; none until it is reached.
    std::vector<EdgeId> barriers_;
    /// For each variable, edges already taken that must be looked at again when it widens.
    std::vector<std::vector<EdgeId>> dependents_;
    std::vector<EdgeId> pending_;
    std::vector<bool> is_pending_;
};

} // namespace plotproof::proof
