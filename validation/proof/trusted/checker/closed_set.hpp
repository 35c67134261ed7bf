#pragma once

#include "validation/proof/trusted/checker/preimages.hpp"

namespace plotproof::proof::checker {

/// A Closure, verified to hold every predecessor of its states. One that `is_unreachable` allows
/// for outside help, and does not hold the start.
class ClosedSet {
public:
    ClosedSet(const Knowledge& known, Sets& sets, const Closure& closure, Game game,
              bool is_unreachable = true)
        : system_(known.system), sets_(sets), game_(game),
          preimages_{known, sets, std::map(closure.visible.begin(), closure.visible.end())} {
        const std::vector<Set> imported = sets.import(closure.diagram);
        require(std::ranges::all_of(closure.diagram.nodes,
                                    [&](const auto& node) { return preimages_.sees(node.var); }));
        std::vector<EdgeId> edges;
        const auto look_at = [&](auto more) { std::ranges::copy(more, back_inserter(edges)); };
        look_at(system_.locations[system_.start].edges());
        // An edge between two locations that are not listed can enter the set only by writing one
        // of its variables, as the set of an earlier side holds that of a later one.
        for (std::size_t side = 0; side < system_.sides.size(); ++side) {
            elsewhere_.push_back(imported.at(closure.elsewhere.at(side)));
            require(side == 0 || !is_unreachable ||
                    sets.includes(elsewhere_[side - 1], elsewhere_[side]));
            for (const Var var : sets.support(elsewhere_[side])) {
                look_at(system_.writers.successors(var));
            }
        }
        // The same goes for one that leaves a larger set than that, or enters a smaller one. This
        // spares the sandbox's many edges.
        for (const auto& [location, number] : closure.listed) {
            const Location& place = system_.locations.at(location);
            const Set set = listed_[location] = imported.at(number);
            if (set != nothing && (place.role != Location::Role::arrival ||
                                   !sets.includes(elsewhere_[place.side], set))) {
                look_at(system_.incoming.successors(location));
            }
            if (place.role != Location::Role::sandbox ||
                !sets.includes(set, elsewhere_[place.side])) {
                look_at(place.edges());
            }
        }
        for (const EdgeId id : edges) {
            const Edge& edge = system_.edges[id];
            known.budget.spend(10);
            if (!known.is_dead(game, id) && (is_unreachable || !edge.is_outside_help()) &&
                at(edge.from) != everything && at(edge.to) != nothing &&
                !sets.includes(at(edge.from), preimages_.where(edge.guard, up))) {
                require_holds(edge.from, preimages_.before(edge, at(edge.to), up), id);
            }
        }
        require(!is_unreachable || !sets.holds_initially(at(system_.start)));
    }

    Set at(Loc location) const {
        const auto found = listed_.find(location);
        return found != listed_.end() ? found->second
                                      : elsewhere_[system_.locations[location].side];
    }

    /// Requires that it holds those of the states which can occur at the location and take the
    /// edge.
    void require_holds(Loc location, Set states, EdgeId edge = none) {
        states = sets_.minus(states, at(location));
        states = edge != none ? preimages_.taking(edge, states, game_, up) : states;
        for (const Var var : sets_.support(states)) {
            const bool is_untouched = system_.depths[location] < system_.first_written[var];
            states = is_untouched ? sets_.initially(states, var) : states;
        }
        require(states == nothing);
    }

    void require_holds_at_stops(FormulaId condition) {
        require(sets_.includes(elsewhere_.back(), preimages_.where(condition, up)));
        for (const Loc location : std::views::keys(listed_)) {
            const bool is_stop = system_.is_todays_stop(location);
            require_holds(location, preimages_.where(is_stop ? condition : falsity, up));
        }
    }

private:
    const System& system_;
    Sets& sets_;
    Game game_;
    Preimages preimages_;
    std::unordered_map<Loc, Set> listed_;
    std::vector<Set> elsewhere_;
};

} // namespace plotproof::proof::checker
