// Breadth-first search of every state. It is the one search that a story cannot mislead: it finds
// shallow faults first, and decides everything about a story whose states fit in memory.
//
// States are packed into as few bits as their variables need. A variable that nothing reads takes
// none, and one that only moves away from the constants it is compared with stops just past them.
//
// Limits: it counts states, so independent quests multiply.
#pragma once

#include "validation/proof/search/player.hpp"

namespace plotproof::proof {

class PlainSearch {
public:
    PlainSearch(const Context& context, Player& player, Game game);

    /// Goes on until the graph is whole, or the budget throws; it can then be called again. In the
    /// strict game, each edge and claim that is new is shown to the player. Returns false if the
    /// graph is too large.
    bool run();
    std::shared_ptr<const StateGraph> graph() const { return graph_; }
    std::size_t size() const { return graph_->locations.size(); }

    // Once the graph is whole:

    std::span<const StateGraph::Move> moves(Index state) const {
        return {graph_->moves.data() + graph_->first_moves[state],
                graph_->moves.data() + graph_->first_moves[state + 1]};
    }
    Index source_of(Index move) const;
    Winners winners(const WayOut& question, bool has_exits);
    /// Marks each state that has a move to a marked one, unless it is `spared`. Gives for each that
    /// it marks the position of such a move, which is nearer to those marked before.
    std::vector<Index> spread(std::vector<bool>& marks, const std::vector<bool>& spared);
    bool holds(Index state, FormulaId formula) const;
    /// The positions of the moves from the start to the state. Empty if that passes over a
    /// deadline.
    std::optional<std::vector<Index>> way_to(Index state);
    /// Plays these moves from the start.
    StateId play(std::span<const Index> moves);

private:
    struct Field {
        Index word;
        unsigned shift;
        std::uint64_t mask;
        Interval cap;
    };

    auto reader(const std::uint64_t* words) const {
        return [this, words](Var var) {
            const Field& field = fields_[var];
            return field.cap.low +
                   static_cast<Value>(words[field.word] >> field.shift & field.mask);
        };
    }
    void write(Var var, Value value);
    void choose_caps();
    void choose_kept_locations();
    /// Goes on for as long as visit(move) returns true.
    void for_each_move(Index state, auto visit);
    void add_move(Move move);
    std::size_t bytes() const;
    Index& slot(Loc location, const std::uint64_t* words);
    /// Twice each state, plus one if the move is outside help.
    std::span<const Index> predecessors(Index state) const {
        return {predecessors_.data() + first_predecessors_[state],
                predecessors_.data() + first_predecessors_[state + 1]};
    }
    void play_move(Index move);
    void show(Index move);
    void index_predecessors();

    const Context& context_;
    const System& system_;

    Player& player_;
    std::shared_ptr<StateGraph> graph_;
    std::vector<Field> fields_;
    std::size_t width_ = 1;
    std::vector<std::uint64_t> source_;
    std::vector<std::uint64_t> scratch_;
    std::vector<Index> table_;
    /// For each state, the move that found it; and its place in the archive, if it has one.
    std::vector<Index> found_by_;
    std::unordered_map<Index, StateId> archived_;
    /// Moves that the player is still to be shown.
    std::vector<Index> news_;
    std::vector<bool> is_seen_;
    std::vector<Index> open_claims_;
    bool is_too_large_ = false;
    Ticks work_ = 0;
    /// For each state, where its predecessors begin.
    std::vector<Index> first_predecessors_;
    std::vector<Index> predecessors_;
    std::vector<Index> really_found_by_;
};

} // namespace plotproof::proof
