// Plays a release and today's content side by side, with the same decisions. Where only today's
// content has a scene, that is played alone.
//
// Limits: it gives up where the release asks for a decision that today's content does not.
#pragma once

#include "engine/save/upgrade.hpp"
#include "validation/proof/search/archive.hpp"

namespace plotproof::proof {

class Lockstep {
public:
    /// Play must be able to begin in every side.
    Lockstep(const Context& context, Archive& archive, Index side, const save::Upgrade& upgrade);

    /// Today's edges that the release has no equal of.
    std::vector<EdgeId> changed_edges() const;
    /// Whether the release has this node or choice of today's.
    bool is_released(model::Ref ref) const;

    void start();
    /// Makes the move of today's content if both can, and otherwise one that luck picks. Returns
    /// false if they cannot go on together.
    bool step(std::optional<Move> wish, std::uint64_t luck);
    /// Whether both stand at the same stop.
    bool is_level() const;
    /// Whether the old game has been at this node or choice of today's, and the new one has not.
    bool has_only_old_seen(model::Ref ref) const;

    Cursor old;
    Cursor fresh;

private:
    model::Ref today(model::Ref ref) const;
    bool is_at_same_node() const;
    EdgeId twin_of(EdgeId edge);
    EdgeId idle_step();
    void take(Cursor& cursor, Move move);
    void settle(Cursor& cursor);
    EdgeId pick(std::uint64_t luck, bool needs_twin);

    const Context& context_;
    const System& system_;
    Index side_;
    /// By kind, for nodes, choices and variables: today's index for each of the release's.
    std::array<std::vector<Index>, 3> landings_;
    std::set<model::Ref> released_;
    /// What the old game has entered or chosen since the start, and the new one.
    std::array<std::set<model::Ref>, 2> seen_;
};

} // namespace plotproof::proof
