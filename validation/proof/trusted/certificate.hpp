// What the searches hand to the checker. None of it is believed, and any of it may be nonsense.
#pragma once

#include "validation/proof/trusted/system.hpp"

#include <optional>

namespace plotproof::proof {

/// Sets of states, as an interval decision diagram. Set 0 is empty, set 1 is full, and set N + 2 is
/// the Nth node, which names only earlier sets.
struct Diagram {
    struct Case {
        /// The case covers the values after the case before it, up to this one.
        Value last;
        Index set;

        bool operator==(const Case&) const = default;
    };
    struct Node {
        Var var;
        std::vector<Case> cases;
    };
    std::vector<Node> nodes = {};
};

/// These make checking quick, or slow, but never wrong.
struct Hints {
    /// Each variable's place in the order of diagrams.
    std::vector<Index> levels;
    /// The values of each variable that a sum tells apart. Those beyond are taken together.
    std::vector<Interval> spans;
};

/// Playthroughs, as a tree in depth-first order. They show that something can be reached.
struct Traces {
    struct Step {
        /// An earlier step, or none at the start.
        Index parent;
        EdgeId edge;
        /// For an input or a host write.
        std::int32_t value;
    };
    std::vector<Step> steps;
    /// Steps after which a claim's condition holds, each with that claim.
    std::multimap<Index, Index> sightings;
};

/// A set of states that holds every predecessor of its states, so that no play enters it. Its
/// complement is an inductive invariant.
struct Closure {
    Diagram diagram = {};
    /// The set at some locations and, for each side, at all the others.
    std::vector<std::pair<Loc, Index>> listed = {};
    std::vector<Index> elsewhere = {};
    /// The variables that guards are read for, each with its span.
    std::vector<std::pair<Var, Interval>> visible = {};
};

/// The variable lies within the range.
struct Fact {
    Var var;
    Interval range;

    auto operator<=>(const Fact&) const = default;
};

/// Shows that some edges are never taken, that some claims' conditions hold at no stop, and that
/// some bounds hold whenever play is in today's sandbox.
struct Refutation {
    Game game;
    Closure unreachable;
    std::vector<EdgeId> edges;
    std::vector<Index> claims;
    std::vector<Fact> bounds = {};
};

/// Shows that an automatic interaction runs only so often in a row: it needs the variable within
/// the range, and either sets it outside or moves it in the direction.
struct Ranking {
    EdgeId automatic;
    Var var;
    Interval range;
    /// 1, -1 or 0.
    int direction;
    /// The most that it can run in a row, however the others set it back.
    double runs;
};

/// What a lemma brings about. A time of the week takes two facts.
struct Objective : Fact {
    Objective(Fact fact = {}, std::optional<Fact> second = {}) : Fact(fact), with(second) {}

    std::optional<Fact> with;

    auto operator<=>(const Objective&) const = default;
};

/// Builds up the states that have a way out, and shows that no others are reached.
struct Strategy {
    /// Adds the states at a location from which one of these edges leads to a way out. An ordered
    /// location lists only its exits, if they count, and the arrival the automatic interactions
    /// that matter.
    struct Pull {
        Loc location;
        std::vector<EdgeId> edges;
        /// If given, it adds the sandbox states from which that errand leads to one instead.
        std::optional<Objective> errand = {};
    };
    /// Adds a set of sandbox states, from each of which play can come to a way out, or else back
    /// into the set with the variable further in the direction.
    struct Induction {
        Var var;
        int direction;
        Index set;
    };
    struct Block {
        /// Positions in `pulls`. With an induction they only serve to show that it holds.
        std::vector<Index> steps;
        std::optional<Induction> induction = {};
    };
    Diagram diagram;
    std::vector<Pull> pulls;
    std::vector<Block> blocks;
    /// Landmarks that are taken for granted, and the set that play stays in on the way to them.
    std::vector<Fact> landmarks;
    Index context = 1;
    /// Sandbox states beyond these bounds are taken to be like those at them.
    std::vector<Fact> bounds = {};
    /// Whether the values of a sum's lesser variables are taken together, as if any could occur.
    bool is_rough = false;
    /// Holds the states that were asked about and not added.
    Closure rest;
};

/// Shows that from each sandbox state in the strategy's context, play can come to one there where
/// the fact holds. That is a landmark if the fact then holds for good, and otherwise an errand.
struct Lemma {
    Objective fact;
    Strategy strategy;
    /// For a landmark, holds the states in which a step would undo it.
    std::optional<Closure> undoing;
};

/// What running an errand needs and may change, as the checker works it out.
struct Errand {
    Objective fact;
    std::vector<Fact> landmarks;
    Frame frame;
    /// The automatic interactions that it may set off. Each has a frame of its own.
    std::vector<EdgeId> automatics;
};

/// Answers a WayOut question: first for the sandbox, and then for the other locations.
struct Escape {
    Strategy from_sandbox;
    Strategy from_elsewhere;
    /// For softlocks that are already reported. Each holds all states that can finish; those that
    /// some closure leaves out are lost, and are not asked about.
    std::vector<Closure> hopeful;
    /// Holds the states from which a step that is not reported leads to a lost one.
    Closure fatal;
};

/// Every state of a game, but for those at silent locations that have only one way on.
struct StateGraph {
    struct Move {
        /// None for the sink.
        Index to;
        /// The first edge, or the last if it leads to the sink.
        EdgeId edge;
    };
    Game game;
    /// Each variable is kept clamped to its cap. Its offset from the lowest takes the fewest bits
    /// that fit. Variables follow each other from the low bits up, and never straddle two words.
    std::vector<Interval> caps;
    std::vector<bool> is_kept;
    /// State 0 is the start, and each other state has a move from an earlier one.
    std::vector<Loc> locations;
    std::vector<std::uint64_t> words;
    /// Where each state's moves begin, and where the last state's end. They are in the order of the
    /// edges, and then of the input's values.
    std::vector<std::size_t> first_moves;
    std::vector<Move> moves;
};

/// Just the states of a graph that have a way out, each a goal or with a move to an earlier one.
using Winners = std::vector<Index>;

/// Answers a WayOut question by the whole graph.
struct GraphEscape {
    Winners winners;
    /// For softlocks that are reported: the states that win without exits, and the others that can
    /// come to one that is stuck. Each step from the first to the second must be reported.
    Winners finishers = {};
    std::vector<bool> doomed = {};
};

} // namespace plotproof::proof
