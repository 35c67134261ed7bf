#pragma once

#include "validation/proof/system/track.hpp"

#include <map>

namespace plotproof::proof {

/// A node under one call stack.
struct Position {
    /// 0 is the empty stack.
    Index stack;
    Index node;
};

/// Lowers the parts of one release that are asked for, and all that they lead to.
class StoryLowerer {
public:
    explicit StoryLowerer(Site site);

    Site& site() { return site_; }
    const Side& side() const { return side_; }
    std::span<const std::pair<Position, SpotId>> stops() const { return stops_; }

    SpotId start() { return model_.start != none ? entry({0, model_.start}) : side_.arrival; }

    SpotId entry(Position position);
    /// The node once its effects are done.
    SpotId body(Position position);
    Index push(Position caller);
    /// Outermost first.
    std::vector<Index> callers(Index stack) const;
    void lay_sandbox();
    void lay_pending();
    /// Call once the other edges are in their final order.
    Side with_host_writes();

private:
    struct Spots {
        SpotId entry = none;
        SpotId body = none;
    };

    Spots& spots_of(Position position);
    Assignment input(Index variable) const;
    SpotId target(Index stack, model::Target to, model::Ref holder);
    FormulaId lay_choice(SpotId from, Index stack, Index index, Edge::Act act);
    void lay_menu(SpotId from, Index stack, std::span<const Index> choices, model::Ref holder);
    /// Returns the spot that the arms leave.
    SpotId lay_arms(Position position, const auto& arms, Edge::Act act);
    void lay_exit(Position position);

    Site site_;
    const model::Model& model_;
    System& system_;
    Side side_;
    std::vector<Spots> uncalled_;
    std::unordered_map<std::uint64_t, Spots> called_;
    std::vector<Position> stacks_ = {{0, none}};
    std::map<std::pair<Index, Index>, Index> stack_ids_;
    std::vector<Position> pending_;
    std::vector<std::pair<Position, SpotId>> stops_;
};

} // namespace plotproof::proof
