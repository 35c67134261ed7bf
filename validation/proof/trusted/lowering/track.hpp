#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/trusted/lowering/watches.hpp"

namespace plotproof::proof {

/// What lowering one release's content works with.
struct Site {
    System& system;
    const Vocabulary& words;
    Budget& budget;
    Index side;
    /// Holds a number of periods while they pass, and 0 otherwise.
    Var periods_left;
    /// Null where nothing is watched.
    Watches* watches;

    Loc add_location(Location location) const;
    void add_edge(Edge edge) const;
};

/// Where a track ends.
struct Destination {
    Loc location;
    /// The node that coming there enters.
    Index enters = none;
};

/// Lays one way through the graph: an edge, and further locations wherever an effect can fault.
class Track {
public:
    Track(const Site& site, Edge first) : site_(site), edge_(std::move(first)) {}

    /// Sets a history mark, unless it is none.
    Track& mark(Var var);
    Track& assign(Assignment assignment);
    Track& apply(const model::Effects& effects, model::Ref holder);
    /// Applies the effects only where `when` holds before the first.
    Track& apply_if(FormulaId when, const model::Effects& effects, model::Ref holder);
    /// Where `when` holds, play goes no further.
    Track& fail_if(FormulaId when, Edge::Act act, model::Ref subject);
    /// Play goes on either way.
    Track& watch(Breach breach);
    void end_at(Destination to);

private:
    Loc fork();
    void apply(const model::Effect& effect, model::Ref holder);
    void fail_within(const Term& term, Interval range, Edge::Act act, model::Ref holder);
    void set_truth(const model::Effect& effect);
    void set_stage(Index stage, model::Ref holder);
    void change_variable(const model::Effect& effect, model::Ref holder);
    void move_items(const model::Effect& effect, model::Ref holder);
    void advance_time(const Term& periods);
    void pass_many_periods(const Term& periods, Value most);
    void pass_periods(Value count, FormulaId when);
    void pass_days(Value count, FormulaId when);
    void add_days(const Term& count, FormulaId when);

    const Site& site_;
    Edge edge_;
};

} // namespace plotproof::proof
