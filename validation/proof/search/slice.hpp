#pragma once

#include "validation/proof/search/focus.hpp"
#include "validation/proof/search/workbench.hpp"

#include <unordered_set>

namespace plotproof::proof {

/// The conversations of the sandbox that matter to a focus. The others change no visible cell but
/// the `loose` ones, so one step that gives those any value stands for them all: the havoc.
class Slice {
public:
    /// For finding what can be reached. Many searches end before the sandbox, so the work is put
    /// off. If play is to begin within a conversation, at `start`, that one matters too.
    Slice(Workbench& bench, const Focus& focus, SpotId start = none)
        : bench_(bench), focus_(focus), start_(start) {}
    /// For finding ways out. It also follows what leaves the sandbox for good, and leads to
    /// `seeds`.
    Slice(Workbench& bench, const Focus& focus, std::span<const SpotId> seeds, bool has_old_side);

    /// The edges by which the slice's conversations end, the most often played first.
    const std::vector<EdgeId>& endings();
    const std::vector<CellId>& loose();
    const std::vector<SpotId>& spots() const { return spots_; }
    bool contains(SpotId spot) const { return members_.contains(spot); }
    bool has_edge(EdgeId edge) const { return listed_.contains(edge); }
    /// Every edge that the slice follows.
    const std::vector<EdgeId>& edges() const { return edges_; }

    /// An automatic interaction that runs at most once, surely ends, and changes nothing visible.
    bool is_stutter(EdgeId automatic);

private:
    void gather(std::span<const SpotId> seeds);
    bool admits(SpotId spot) const;
    void add_with_approaches(EdgeId edge);
    void add_approaches(SpotId spot);
    void add_edge(EdgeId edge);

    Workbench& bench_;
    const Focus& focus_;
    SpotId start_ = none;
    bool is_for_ways_out_ = false;
    bool has_old_side_ = true;
    bool is_gathered_ = false;
    std::vector<SpotId> spots_;
    std::unordered_set<SpotId> members_;
    std::unordered_set<SpotId> approached_;
    std::vector<EdgeId> edges_;
    std::unordered_set<EdgeId> listed_;
    std::unordered_set<EdgeId> writing_automatics_;
    std::vector<EdgeId> endings_;
    std::vector<CellId> loose_;
};

} // namespace plotproof::proof
