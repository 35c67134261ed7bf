#pragma once

#include "validation/proof/search/diagrams.hpp"
#include "validation/proof/search/explorer.hpp"

namespace plotproof::proof {

/// What all questions about one system share: its tools, and what has been learned so far.
class Workbench {
public:
    Workbench(System& checked, Budget& allowed);

    System& system;
    Budget& budget;
    const Topology topology;
    Diagrams diagrams;
    Moments moments;
    Explorer explorer;
    /// The cells that the latest abstraction looked at, the largest first: to blame if it fails.
    std::vector<CellId> suspects;
    /// Which method settled the last costly search, and what it spent.
    struct {
        std::size_t method = 0;
        std::uint64_t cost = 0;
    } last_success;

    /// Whether the edge is known never to be taken.
    bool is_dead(EdgeId edge) const { return is_dead_[edge]; }
    void kill(EdgeId edge);
    /// Whether some edge into the spot is not known to be dead.
    bool may_be_reached(SpotId spot) const { return live_entries_[spot] > 0; }

    /// The spots from which play can surely come to one that `is_goal`, whatever the cells hold.
    std::vector<bool> surely_leading_to(bool (*is_goal)(const Spot&)) const;
    /// Whether the player can surely get from here back to the sandbox.
    bool surely_returns(SpotId spot);

    /// Whether no playthrough tries the edge twice. False may only mean that this is not obvious.
    bool is_taken_once(EdgeId edge);
    /// Whether so few conversations write the cell that a search can afford to follow them all.
    bool has_few_writers(CellId cell) const;
    /// Whether it is part of the plot, like a quest, and not an everyday matter, like the purse.
    bool is_rare(CellId cell) const;
    /// The conditions that the player must meet on a shortest way to the edge.
    std::vector<FormulaId> demands(EdgeId edge) const;
    /// Those of them that only a few conversations can provide.
    std::vector<FormulaId> rare_demands(EdgeId edge) const;
    /// Writers that a player can use again and again, such as travel or work; the least demanding
    /// first.
    const std::vector<EdgeId>& helpers(CellId cell);

private:
    std::vector<bool> is_dead_;
    std::vector<Index> live_entries_;
    std::vector<bool> surely_returns_;
    std::unordered_map<EdgeId, bool> is_taken_once_;
    std::unordered_map<CellId, std::vector<EdgeId>> helpers_;
};

} // namespace plotproof::proof
