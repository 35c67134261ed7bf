#pragma once

#include "engine/support/digraph.hpp"
#include "validation/proof/system/system.hpp"

namespace plotproof::proof {

/// What the shape of a system's graph tells, whatever the guards say.
struct Topology {
    explicit Topology(const System& system);

    /// For each spot, the edges into it.
    Digraph incoming;
    /// For each cell, the edges that assign to it.
    Digraph writers;
    /// For each cell, how many guards read it.
    std::vector<Index> readers;

    /// The spots that edges reach, in reverse postorder; and each spot's position there, or none.
    std::vector<SpotId> in_order;
    std::vector<Index> order;
    /// Never falls along an edge, and is equal within a cycle.
    std::vector<Index> depth;
    /// At spots of a lesser depth than this, a cell still has its initial value.
    std::vector<Index> first_written;
    /// The last edge of a shortest path from the start.
    std::vector<EdgeId> via;

    /// Whether a spot can be reached from a sandbox, and whether it leads to one.
    std::vector<bool> is_after_sandbox;
    std::vector<bool> is_before_sandbox;
    /// Whether it belongs to an automatic interaction's conversation.
    std::vector<bool> is_automatic;
    /// Whether play can come to it before any sandbox.
    std::vector<bool> is_prologue;
    /// The edges by which play can first come to the sandbox.
    std::vector<EdgeId> first_arrivals;

    /// The edge and those before it on a shortest path, back to the sandbox or for a short way.
    std::vector<EdgeId> approach(const System& system, EdgeId edge) const;
};

} // namespace plotproof::proof
