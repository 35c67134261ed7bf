// States that play has come to, each with the way there.
#pragma once

#include "validation/proof/search/context.hpp"

namespace plotproof::proof {

using StateId = Index;

/// An edge, with the value of its input or host write.
struct Move {
    EdgeId edge;
    std::int32_t value = 0;
};
using Path = std::vector<Move>;

/// Values are kept in a persistent trie, so a state costs only what has changed since the last.
class Archive {
public:
    struct State {
        Loc location;
        Index values;
        /// The last step of the way there; none at the start.
        Index step;
        /// False if the way passes over a deadline.
        bool is_real = true;
    };
    static constexpr StateId start = 0;

    explicit Archive(const System& system);

    const State& operator[](StateId state) const { return states_[state]; }
    std::size_t size() const { return states_.size(); }
    const std::vector<Traces::Step>& steps() const { return steps_; }
    std::size_t bytes() const {
        return 4 * trie_.size() + 12 * steps_.size() + 16 * states_.size();
    }
    Value value(StateId state, Var var) const;
    auto reader(StateId state) const {
        return [this, state](Var var) { return value(state, var); };
    }
    Path path(StateId state) const;
    /// The ways to the states, in depth-first order. `numbers` gets each step's position there.
    std::vector<Traces::Step> tree(std::span<const StateId> ends,
                                   std::vector<Index>& numbers) const;

private:
    friend class Cursor;
    static constexpr Index fanout = 16;

    Index slot(Var var, unsigned level) const { return var >> (4 * level) & (fanout - 1); }
    /// Nodes from `own` on belong to no state yet, and are changed in place.
    Index with(Index node, unsigned level, Var var, std::int32_t value, Index own);
    void for_each_difference(Index before, Index after, unsigned level, Var first,
                             const std::function<void(Var, Value)>& visit) const;

    std::vector<std::int32_t> trie_;
    unsigned top_ = 0;
    std::vector<State> states_;
    std::vector<Traces::Step> steps_;
};

bool holds(const System& system, FormulaId id, const auto& read) {
    const Formula& formula = system.formulas[id];
    if (formula.only != none) {
        return formula.range.contains(read(formula.only)) != is_negated(id);
    }
    Value sum = 0;
    for (const auto [var, factor] : formula.term.addends) {
        sum += factor * read(var);
    }
    for (const FormulaId operand : formula.operands) {
        if (!holds(system, operand, read)) {
            return is_negated(id);
        }
    }
    return formula.range.contains(sum) != is_negated(id);
}

/// Calls write(var, value) for each of the edge's assignments that applies.
void apply(const System& system, Move move, const auto& read, auto write) {
    for (const Assignment& each : system.edges[move.edge].assignments) {
        if (each.when != truth && !holds(system, each.when, read)) {
            continue;
        }
        Value value = each.mode == Assignment::Mode::input ? move.value : each.amount.constant;
        for (const auto [var, factor] : each.amount.addends) {
            value += factor * read(var);
        }
        if (each.mode == Assignment::Mode::add || each.mode == Assignment::Mode::wrap) {
            value += read(each.var);
        }
        write(each.var, each.mode == Assignment::Mode::wrap ? value % each.bounds.size()
                                                            : each.bounds.clamp(value));
    }
}

/// A state that is being played. It enters the archive only when it is saved.
class Cursor {
public:
    Cursor(const Context& context, Archive& archive);

    Loc location() const { return location_; }
    Value operator()(Var var) const { return values_[var]; }
    bool holds(FormulaId formula) const { return proof::holds(system_, formula, *this); }
    bool is_enabled(EdgeId edge, Game game = Game::strict);
    /// The only edge that can be taken without outside help, or none if there is a decision to
    /// make or play is over.
    EdgeId forced();
    /// At a silent location: the forced edge, or the draw that `luck`, from 0 to 1, picks.
    EdgeId any_silent_edge(float luck);

    void load(StateId state);
    /// Takes the edge, enabled or not.
    void take(Move move);
    /// From the sandbox, goes back to its arrival, with no step.
    void step_back();
    /// `is_real` tells whether every edge since the last load was enabled.
    StateId save(bool is_real = true);

    /// The variables that have changed since this was last cleared. It may name one twice.
    std::vector<Var> changes;
    bool notes_changes = false;

private:
    void write(Var var, Value value);

    const Context& context_;
    const System& system_;
    Archive& archive_;
    std::vector<std::int32_t> values_;
    Loc location_;
    /// The state last loaded or saved, and what has happened since.
    StateId base_ = Archive::start;
    std::vector<Var> dirty_;
    std::vector<bool> is_dirty_;
    Path moves_;
    /// Automatic interactions are tested again only when something that they read has changed.
    Digraph automatic_readers_;
    std::vector<bool> is_watched_;
    std::vector<EdgeId> hopeful_automatics_;
};

} // namespace plotproof::proof
