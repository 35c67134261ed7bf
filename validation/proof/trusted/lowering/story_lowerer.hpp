#pragma once

#include "validation/proof/trusted/lowering/track.hpp"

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

    const Site& site() const { return site_; }
    const Side& side() const { return system_.sides[site_.side]; }
    std::span<const std::pair<Position, Loc>> stops() const { return stops_; }

    Destination start();
    Destination entry(Position position);
    /// The node once its effects are done.
    Loc body(Position position);
    Index push(Position caller);
    /// Outermost first.
    std::vector<Index> callers(Index stack) const;
    /// Lays the sandbox, and all that it and the places asked for so far lead to.
    void lay();
    /// Those at stops. The site must have watches.
    void lay_watches();
    /// Only for the variables that `is_read`: no question depends on the others.
    void lay_host_writes(const std::vector<bool>& is_read);

private:
    struct Locations {
        Loc entry = none;
        Loc body = none;
    };

    Locations& locations_of(Position position);
    Loc add_location(Position position, Location::Role role = Location::Role::silent);
    Assignment input(Index variable) const;
    Destination target(Index stack, model::Target to, model::Ref holder);
    FormulaId lay_choice(Loc from, Index stack, Index index, Edge::Act act);
    void lay_menu(Loc from, Index stack, std::span<const Index> choices, model::Ref holder);
    /// Returns the location that the arms leave.
    Loc lay_arms(Position position, const auto& arms, Edge::Act act);
    void lay_exit(Position position);

    Site site_;
    const model::Model& model_;
    System& system_;
    std::vector<Locations> uncalled_;
    std::unordered_map<std::uint64_t, Locations> called_;
    std::vector<Position> stacks_ = {{0, none}};
    std::map<std::pair<Index, Index>, Index> stack_ids_;
    std::vector<Position> pending_;
    std::vector<std::pair<Position, Loc>> stops_;
};

} // namespace plotproof::proof
