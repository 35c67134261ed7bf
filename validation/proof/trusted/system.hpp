// A story as the prover sees it: integer state variables, and control locations joined by guarded
// edges. Calls are unrolled, so a location knows its call stack. Faults are edges into a sink.
// This is data alone: the checker and the searches each have their own code to run it.
#pragma once

#include "engine/model/model.hpp"
#include "engine/support/digraph.hpp"
#include "validation/proof/trusted/formulas.hpp"

#include <ranges>
#include <set>

namespace plotproof::proof {

/// A control location.
using Loc = Index;
using EdgeId = Index;

/// A variable, an item's count, a quest's stage, a history mark, the place, or a part of time.
struct Variable {
    /// What the values mean. This only guides the searches.
    enum class Sort : unsigned char { number, symbol, date, cycle, place };
    /// As the author would name it.
    std::string name;
    Sort sort;
    /// Lies within 32 bits.
    Interval domain;
    Value initial;
};

struct Assignment {
    enum class Mode : unsigned char { set, add, wrap, input };
    Var var;
    Mode mode;
    /// A constant for `wrap`, which adds it.
    Term amount = {};
    /// The result is clamped to these, or wraps around in them. An input is any value in them.
    Interval bounds = Interval::int32();
    /// Tested after the assignments before it.
    FormulaId when = truth;

    bool operator==(const Assignment&) const = default;
};

/// In the patient game, the player may also pass over a deadline when it is that edge's turn.
enum class Game : unsigned char { strict, patient };

struct Edge {
    enum class Act : unsigned char {
        pass,
        // What a playthrough is made of.
        begin,
        advance,
        choose,
        choose_automatically,
        take_arm,
        draw,
        answer,
        write_host,
        update,
        /// Changes nothing, and can be taken only where a Watch is breached.
        breach,
        /// The loader refuses a save.
        refuse,
        // Faults.
        dead_end,
        missing_item,
        out_of_range,
    };
    Loc from = none;
    Loc to = none;
    FormulaId guard = truth;
    Act act = Act::pass;
    /// Enabled only when no earlier edge of its location is, although they are not ordered.
    bool is_fallback = false;
    /// An automatic interaction whose conversation can end the story.
    bool is_deadline = false;
    /// How many of the engine's silent steps it stands for.
    unsigned char steps = 0;
    /// The choice, node, variable or migration that acts or faults.
    model::Ref subject = {Kind::story, 0};
    /// Which of a node's arms; or, for `begin` and `update`, which side; or which Watch.
    Index arm = 0;
    /// The node that it enters.
    Index enters = none;
    /// An input comes first, and is the only one.
    std::vector<Assignment> assignments = {};

    bool is_fault() const { return act >= Act::dead_end; }
    /// It counts towards what can be reached, but is never a way out: it may never come.
    bool is_outside_help() const { return act == Act::write_host || act == Act::update; }
    bool can_pass_over(Game game) const { return game == Game::patient && is_deadline; }
    bool takes_value() const { return act == Act::answer || act == Act::write_host; }
};

struct Location {
    enum class Role : unsigned char { silent, arrival, sink, stop, sandbox, ended };
    Role role = Role::silent;
    /// Whether the first edge that holds is taken, rather than any. The last then always holds.
    bool is_ordered = true;
    Index side = 0;
    Index node = none;
    /// The location of the node that called this one.
    Loc caller = none;
    /// Outside help comes after the other edges.
    EdgeId first_edge = 0;
    EdgeId end_edge = 0;

    bool is_stop() const { return role >= Role::stop; }
    bool is_in_conversation() const { return role == Role::silent || role == Role::stop; }
    auto edges() const { return std::views::iota(first_edge, end_edge); }
};

/// One release's part of a system.
struct Side {
    const model::Model* model;
    /// Where conversations end, and automatic interactions are tried. Its last edge leads to the
    /// sandbox, and no other edge does.
    Loc arrival = none;
    Loc sandbox = none;
    Loc ended = none;
};

/// Asks whether a condition holds at some stop of today's content.
struct Claim {
    /// A goal, a quest that is to be completed, or an invariant that is to be broken.
    model::Ref subject;
    FormulaId condition;
};

/// Asks whether play can always go on to a goal: AG(from -> EF goal), in today's content.
struct WayOut {
    /// Which states must have a way out.
    enum class Scope : unsigned char { sandbox, stops, silent };
    Scope scope;
    Game game = Game::strict;
    FormulaId from = truth;
    /// Counts at stops.
    FormulaId goal = falsity;
    /// Follows from `from`, and can never become false.
    FormulaId lasting = truth;
    /// Coming to one of these locations is a way out too, and so is taking one of these edges,
    /// which are sorted.
    std::vector<Loc> havens = {};
    std::vector<EdgeId> exits = {};
    /// Whether a menu with nothing to choose is left to `dead-end`.
    bool spares_dead_ends = false;
    /// Whether recorded releases have havens too. Otherwise every old save counts as having a way
    /// out until it is loaded.
    bool spares_lost_saves = false;

    /// Only this question may leave out states behind a softlock that is reported.
    bool is_softlock() const { return goal == falsity && !havens.empty(); }
    bool is_haven(Loc location) const { return std::ranges::count(havens, location) > 0; }
    bool is_exit(EdgeId edge) const { return std::ranges::binary_search(exits, edge); }
    /// What a lemma for this question answers, but for its own goal.
    WayOut for_lemmas() const {
        return {.scope = Scope::sandbox, .game = game, .havens = havens, .exits = exits};
    }
};

/// What an assignment can do, however often it is made: move its variable in the direction or, if
/// that is 0, give it one of the values.
struct Drift {
    Var var;
    int direction;
    Interval values = {};

    auto operator<=>(const Drift&) const = default;
};
/// All that a stretch of play may change.
using Frame = std::set<Drift>;

struct Automatic {
    /// Its own edge, and then those of the quickest way out that takes no guarded choice.
    std::vector<EdgeId> edges;
    /// Those of them that lead to the end or the sink.
    std::vector<EdgeId> ends = {};
    /// Whether there is such a way, whatever the variables hold.
    bool can_be_left = false;
    Frame frame = {};
};

struct System {
    std::vector<Variable> variables;
    /// A text variable's value N stands for the Nth of these, from 1, and 0 for any other text.
    std::vector<std::string_view> texts;
    Formulas formulas;
    std::vector<Location> locations;
    /// Grouped by the location they leave.
    std::vector<Edge> edges;
    Loc start = none;
    Loc sink = none;
    Var day = none;
    /// Always 0, as the story never touches it. An induction counts its progress there.
    Var gauge = none;
    /// Recorded releases, oldest first, and then today's content.
    std::vector<Side> sides;
    std::vector<Claim> claims;
    /// The `lost-goal` and `stuck-quest` questions.
    std::vector<std::pair<model::Ref, WayOut>> promises;
    /// The engine refuses a command that takes more silent steps than this.
    std::uint64_t silent_step_limit = 0;

    /// For each location, the edges into it; and for each variable, the edges that assign to it.
    Digraph incoming;
    Digraph writers;
    /// For each location, a number that never falls along an edge, and is equal within a cycle.
    std::vector<Index> depths;
    /// At locations of a lesser depth than this, a variable still has its initial value.
    std::vector<Index> first_written;
    /// Today's automatic interactions.
    std::map<EdgeId, Automatic> automatics;
    /// For each variable, the automatic interactions that write it, each with the edge that does.
    std::vector<std::vector<std::pair<EdgeId, EdgeId>>> automatic_writers;

    const Side& today() const { return sides.back(); }
    bool is_today(Loc location) const { return locations[location].side + 1 == sides.size(); }
    /// Where claims and goals count.
    bool is_todays_stop(Loc at) const { return locations[at].is_stop() && is_today(at); }
};

/// The values that the term can have.
inline Interval extent(const System& system, const Term& term) {
    Interval values = Interval::just(term.constant);
    for (const auto [var, factor] : term.addends) {
        values = values.plus(system.variables[var].domain.times(factor));
    }
    return values;
}

} // namespace plotproof::proof
