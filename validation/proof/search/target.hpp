#pragma once

#include "validation/proof/search/archive.hpp"

namespace plotproof::proof {

/// The states that a search asks about.
struct Target {
    /// The states of a set at a location; with an edge, only those that can take it.
    struct Seed {
        Loc location;
        Index set = 1;
        EdgeId edge = none;
    };
    Diagram diagram = {};
    std::vector<Seed> seeds = {};
    /// Each of today's stops where this holds is one too.
    FormulaId at_stops = falsity;
};

bool contains(const Diagram& diagram, Index set, const auto& read) {
    while (set > 1) {
        const Diagram::Node& node = diagram.nodes[set - 2];
        set = std::ranges::lower_bound(node.cases, read(node.var), {}, &Diagram::Case::last)->set;
    }
    return set == 1;
}

/// The closure's list must be sorted, as the searches leave it.
inline Index set_at(const System& system, const Closure& closure, Loc location) {
    const auto found = std::ranges::lower_bound(closure.listed, std::pair(location, Index{0}));
    return found != closure.listed.end() && found->first == location
               ? found->second
               : closure.elsewhere[system.locations[location].side];
}

bool contains(const System& system, const Closure& closure, Loc location, const auto& read) {
    return contains(closure.diagram, set_at(system, closure, location), read);
}

/// Whether each of the closures holds the state that is being played.
inline bool all_contain(const System& system, std::span<const Closure> closures,
                        const Cursor& cursor) {
    return std::ranges::all_of(closures, [&](const Closure& closure) {
        return contains(system, closure, cursor.location(), cursor);
    });
}

/// A reader for the state after a move.
inline auto after_move(const System& system, Move move, const auto& read) {
    std::vector<std::pair<Var, Value>> written;
    const auto look_up = [&read](const auto& changes, Var var) -> Value {
        const auto found =
            std::ranges::find(changes.rbegin(), changes.rend(), var, &std::pair<Var, Value>::first);
        return found != changes.rend() ? found->second : read(var);
    };
    apply(
        system, move, [&](Var var) { return look_up(written, var); },
        [&](Var var, Value value) { written.emplace_back(var, value); });
    return [look_up, written = std::move(written)](Var var) { return look_up(written, var); };
}

} // namespace plotproof::proof
