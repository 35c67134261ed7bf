#pragma once

#include "validation/proof/search/archive.hpp"

namespace plotproof::proof {

/// Plays real steps, and archives each state that shows something new: an edge, a claim's
/// condition, or a value of a variable.
class Player {
public:
    Player(const Context& context, Archive& archive);

    Cursor& cursor() { return cursor_; }
    Loc location() const { return cursor_.location(); }
    void load(StateId state);
    /// Before any other play: takes one edge from the start, and makes no start of what lies before
    /// it.
    void begin_only_by(EdgeId edge);
    /// The edge must be enabled.
    void take(Move move);

    /// The first state at a location, after an edge, or at a stop where a claim's condition holds.
    /// None if there is none yet.
    StateId first_at(Loc location) const { return first_at_[location]; }
    StateId first_after(EdgeId edge) const { return first_after_[edge]; }
    StateId sighting(Index claim) const { return sightings_[claim]; }
    /// States that make good starts, oldest first.
    const std::vector<StateId>& novel_states() const { return novel_states_; }
    /// A few sandbox states, each with another value of the variable.
    std::vector<StateId> samples(Var var) const;
    /// Covers the values that it was seen to have in today's sandbox.
    Interval seen(Var var) const { return seen_in_sandbox_[var]; }
    /// Goes up with each novelty.
    std::size_t novelties() const { return novelties_; }

    /// States from which an edge that is not yet taken looks near.
    std::vector<std::pair<EdgeId, StateId>> leads;
    /// States in silent runs that seemed to go on and on.
    std::vector<StateId> runaways;
    /// Whether the present silent run is one.
    bool is_running_away() const { return silent_steps_ > context_.tuning.silent_run; }

private:
    void note_changes();
    void note_values();
    void note_lead(EdgeId edge, Var changed);

    const Context& context_;
    const System& system_;
    Cursor cursor_;
    std::vector<StateId> first_at_;
    std::vector<StateId> first_after_;
    std::vector<StateId> sightings_;
    /// Claims to test at the next stop, and variables to look at at the next decision and in the
    /// next sandbox.
    std::vector<Index> stale_claims_;
    std::vector<bool> is_stale_claim_;
    std::array<std::vector<Var>, 2> stale_variables_;
    std::array<std::vector<bool>, 2> is_stale_variable_;
    /// For each variable and kind of stop, the ranges of values that were seen there.
    std::vector<std::vector<bool>> seen_values_;
    std::vector<std::vector<StateId>> samples_;
    std::vector<Interval> seen_in_sandbox_;
    std::vector<StateId> novel_states_;
    std::size_t novelties_ = 0;
    unsigned silent_steps_ = 0;
};

/// Follows a list of decisions that may no longer fit: it passes over those that are not offered,
/// and leaves a conversation that they do not. `Stepper` is a Player, or has a cursor() and take()
/// like one.
template <class Stepper>
bool offer(const Context& context, Stepper& stepper, Move move, auto is_done) {
    const System& system = context.system;
    const Loc wanted = system.edges[move.edge].from;
    Cursor& cursor = stepper.cursor();
    for (unsigned steps = 0; cursor.location() != wanted && !is_done(); ++steps) {
        EdgeId next = cursor.forced();
        if (next == none && system.locations[wanted].role == Location::Role::sandbox) {
            next = context.topology.way_back[cursor.location()];
        }
        if (next == none || !cursor.is_enabled(next) ||
            steps > context.tuning.silent_run + system.locations.size()) {
            return false;
        }
        stepper.take({next});
    }
    if (is_done() || !cursor.is_enabled(move.edge)) {
        return false;
    }
    stepper.take(move);
    return true;
}

/// Whether taking the edge is up to the player, luck or the host.
inline bool is_decision(const System& system, EdgeId id) {
    const Edge& edge = system.edges[id];
    return !system.locations[edge.from].is_ordered && edge.act != Edge::Act::advance;
}

} // namespace plotproof::proof
