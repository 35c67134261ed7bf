// The part of Backward that plays out what it found. Each step leads to a state that the search
// knew earlier, so the steps end at a seed.
#include "validation/proof/search/backward.hpp"

namespace plotproof::proof {

Route Backward::follow(MomentId from, bool extremes) const {
    const System& system = bench_.system;
    Moments& moments = bench_.moments;
    Route route{{}, from};
    std::size_t deadline = time_ + 1;
    std::size_t swerves_left = bench_.topology.in_order.size();
    for (const Growth* growth = earliest(from, deadline);;) {
        if (growth->edge == none) {
            route.seed = growth->label;
            return route;
        }
        const MomentId here = route.last;
        const SpotId spot = moments.spot(here);
        const bool is_havoc = growth->edge == by_havoc;
        deadline = system.spots[spot].is_junction() ? growth->time : deadline;
        if (const Growth* other =
                !is_havoc && swerves_left > 0 ? swerve(route, growth->edge, deadline) : nullptr) {
            --swerves_left;
            growth = other;
            continue;
        }
        const SpotId next =
            is_havoc ? system.side_of(spot).arrival : system.destination(growth->edge, spot);
        const bdd wanted = as_of(next, growth->time);
        route.steps.push_back({here, is_havoc ? none : growth->edge});
        route.last =
            is_havoc
                ? moments.moved_to(here, next)
                : moments.after(here, {growth->edge, choose_value(abstraction_, here, growth->edge,
                                                                  wanted, extremes)});
        growth = earliest(route.last, growth->time);
        if (growth != nullptr) {
            continue;
        }
        route.end = is_havoc ? Route::End::needs_havoc : Route::End::drifted;
        if (is_havoc) {
            route.cells = cells_to_change(here, wanted);
        }
        return route;
    }
}

// Where the planned edge is disabled, takes one that is enabled and serves as well, if there is
// one.
const Backward::Growth* Backward::swerve(Route& route, EdgeId planned, std::size_t deadline) const {
    const System& system = bench_.system;
    const MomentId here = route.last;
    const SpotId spot = bench_.moments.spot(here);
    if (system.spots[spot].is_junction() ||
        system.is_enabled(planned, bench_.moments.reader(here))) {
        return nullptr;
    }
    for (const EdgeId edge : system.spots[spot].edges()) {
        const SpotId to = system.edges[edge].to;
        const bool leads_on = bench_.topology.order[to] > bench_.topology.order[spot] ||
                              system.spots[to].is_junction();
        if (leads_on && !system.edges[edge].is_outside_help() &&
            system.is_enabled(edge, bench_.moments.reader(here))) {
            const MomentId next = bench_.moments.after(here, {edge});
            if (const Growth* growth = earliest(next, deadline)) {
                route.steps.push_back({here, edge});
                route.last = next;
                return growth;
            }
        }
    }
    return nullptr;
}

const Backward::Growth* Backward::earliest(MomentId moment, std::size_t before) const {
    const auto entry = entries_.find(bench_.moments.spot(moment));
    if (entry == entries_.end()) {
        return nullptr;
    }
    const std::vector<Growth>& history = entry->second.history;
    const auto found = std::ranges::partition_point(history, [&](const Growth& growth) {
        return !abstraction_.contains(growth.set, bench_.moments.reader(moment));
    });
    return found != history.end() && found->time < before ? &*found : nullptr;
}

bdd Backward::as_of(SpotId spot, std::size_t before) const {
    const std::vector<Growth>& history = entries_.at(spot).history;
    return std::prev(std::ranges::lower_bound(history, before, {}, &Growth::time))->set;
}

Value choose_value(const Abstraction& abstraction, MomentId from, EdgeId edge, const bdd& wanted,
                   bool extremes) {
    const Workbench& bench = abstraction.bench();
    if (!bench.system.edges[edge].takes_value()) {
        return 0;
    }
    const Assignment& input = bench.system.edges[edge].assignments.front();
    const auto read = bench.moments.reader(from);
    const Interval span = abstraction.span(input.cell);
    const Value usual = input.bounds.clamp(read(input.cell));
    // The set's own bounds on the cell are the only values worth trying.
    std::vector<Value> candidates = {usual};
    abstraction.add_thresholds(wanted, input.cell, read, candidates);
    for (const Value candidate : candidates) {
        Value value = input.bounds.clamp(candidate);
        if (extremes && (value <= span.low || value >= span.high)) {
            value = value <= span.low ? input.bounds.low : input.bounds.high;
        }
        if (abstraction.contains(
                wanted, [&](CellId cell) { return cell == input.cell ? value : read(cell); })) {
            return value;
        }
    }
    return usual;
}

// One loose cell if that is enough, or else all.
std::vector<CellId> Backward::cells_to_change(MomentId moment, const bdd& wanted) const {
    for (const CellId& cell : slice_.loose()) {
        if (abstraction_.contains(bdd_exist(wanted, abstraction_.variables_of({&cell, 1})),
                                  bench_.moments.reader(moment))) {
            return {cell};
        }
    }
    return slice_.loose();
}

} // namespace plotproof::proof
