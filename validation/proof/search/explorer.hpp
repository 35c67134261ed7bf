#pragma once

#include "validation/proof/search/moments.hpp"
#include "validation/proof/system/topology.hpp"

#include <random>

namespace plotproof::proof {

/// Plays, preferring what it has done least, and keeps moments for searches to start from. What it
/// reaches is reachable; that it misses something proves nothing.
class Explorer {
public:
    Explorer(const System& system, const Topology& topology, Moments& moments, Budget& budget);

    /// Plays on from the moment until `patience` steps have brought nothing new.
    void walk(MomentId from, std::size_t patience);
    /// Notes a move that was found in another way. Returns the moment after it.
    MomentId take(MomentId from, Move move);
    void keep(MomentId moment);
    /// Valid until the explorer is next used.
    std::span<const EdgeId> enabled_at(MomentId moment);

    /// The moment just after the edge was first taken, or none.
    MomentId first_taken(EdgeId edge) const { return first_taken_[edge]; }
    Index times_taken(EdgeId edge) const { return times_taken_[edge]; }
    std::span<const MomentId> kept_at(SpotId spot) const { return kept_[spot]; }

private:
    /// A cell whose value alone disables an edge.
    struct Blocker {
        CellId cell = none;
        std::int32_t value = 0;
    };

    void find_offers(MomentId moment, const Spot& sandbox);
    Move move_along(EdgeId edge);

    const System& system_;
    const Topology& topology_;
    Moments& moments_;
    Budget& budget_;
    std::minstd_rand dice_;
    std::vector<MomentId> first_taken_;
    std::vector<Index> times_taken_;
    std::vector<std::vector<MomentId>> kept_;
    std::vector<EdgeId> enabled_;
    std::vector<std::int32_t> values_;
    std::vector<Blocker> blockers_;
};

} // namespace plotproof::proof
