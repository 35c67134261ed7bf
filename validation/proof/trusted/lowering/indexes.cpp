#include "validation/proof/trusted/lowering/indexes.hpp"

#include "validation/proof/trusted/lowering/track.hpp"

#include <unordered_set>

namespace plotproof::proof {
namespace {

void group_edges(System& system) {
    for (const Edge& edge : system.edges) {
        ++system.locations[edge.from].end_edge;
    }
    EdgeId next = 0;
    for (Location& location : system.locations) {
        location.first_edge = next;
        next += std::exchange(location.end_edge, next);
    }
    std::vector<Edge> grouped(system.edges.size());
    for (Edge& edge : system.edges) {
        grouped[system.locations[edge.from].end_edge++] = std::move(edge);
    }
    system.edges = std::move(grouped);
}

void index_edges(System& system) {
    std::vector<Digraph::Edge> steps;
    std::vector<Digraph::Edge> entrances;
    std::vector<Digraph::Edge> writes;
    std::vector<EdgeId> last_writer(system.variables.size(), none);
    for (EdgeId id = 0; id < system.edges.size(); ++id) {
        const Edge& edge = system.edges[id];
        steps.push_back({edge.from, edge.to});
        entrances.push_back({edge.to, id});
        for (const Assignment& each : edge.assignments) {
            if (std::exchange(last_writer[each.var], id) != id) {
                writes.push_back({each.var, id});
            }
        }
    }
    system.incoming = Digraph(system.locations.size(), entrances);
    system.writers = Digraph(system.variables.size(), writes);
    system.depths = Digraph(system.locations.size(), steps).components();
    for (Index& depth : system.depths) {
        depth = static_cast<Index>(system.locations.size()) - depth;
    }
    system.first_written.assign(system.variables.size(), none);
    for (const auto [var, id] : writes) {
        system.first_written[var] =
            std::min(system.first_written[var], system.depths[system.edges[id].to]);
    }
}

/// The edge, and those that follow it within its conversation.
std::vector<EdgeId> follow(const System& system, EdgeId first, auto is_followed) {
    std::vector<EdgeId> edges = {first};
    std::unordered_set<Loc> seen;
    for (std::size_t next = 0; next < edges.size(); ++next) {
        const Loc to = system.edges[edges[next]].to;
        if (system.locations[to].is_in_conversation() && seen.insert(to).second) {
            std::ranges::copy_if(system.locations[to].edges(), back_inserter(edges), is_followed);
        }
    }
    return edges;
}

/// For each location that can be left whatever the variables hold, the edge that shows it.
std::map<Loc, EdgeId> unguarded_ways_out(const System& system, const std::vector<EdgeId>& edges) {
    // For each location, how many more of its edges must be known to lead out.
    std::map<Loc, std::size_t> missing;
    std::vector<EdgeId> leading_out;
    for (const EdgeId id : edges | std::views::drop(1)) {
        const Edge& edge = system.edges[id];
        const Location& from = system.locations[edge.from];
        missing[edge.from] = from.is_ordered ? from.edges().size() : 1;
        if (!system.locations[edge.to].is_in_conversation()) {
            leading_out.push_back(id);
        }
    }
    std::ranges::stable_sort(leading_out, {}, [&](EdgeId id) {
        return std::pair(system.edges[id].to != system.today().arrival,
                         system.edges[id].assignments.size());
    });
    std::map<Loc, EdgeId> ways;
    for (std::size_t next = 0; next < leading_out.size(); ++next) {
        const Edge& edge = system.edges[leading_out[next]];
        const auto left = missing.find(edge.from);
        if (left != missing.end() && !edge.is_outside_help() &&
            (system.locations[edge.from].is_ordered ||
             (edge.guard == truth && !edge.is_fallback)) &&
            --left->second == 0) {
            missing.erase(left);
            ways[edge.from] = leading_out[next];
            std::ranges::copy(system.incoming.successors(edge.from), back_inserter(leading_out));
        }
    }
    return ways;
}

void index_automatic(System& system, EdgeId first, Budget& budget) {
    const std::vector<EdgeId> all =
        follow(system, first, [&](EdgeId id) { return !system.edges[id].is_outside_help(); });
    budget.spend(80 * all.size());
    system.edges[first].is_deadline = std::ranges::any_of(
        all, [&](EdgeId id) { return system.edges[id].to == system.today().ended; });
    const std::map<Loc, EdgeId> ways = unguarded_ways_out(system, all);
    auto& [edges, ends, can_be_left, frame] = system.automatics[first];
    const Loc entry = system.edges[first].to;
    can_be_left = !system.locations[entry].is_in_conversation() || ways.contains(entry);
    edges = follow(system, first, [&](EdgeId id) {
        const Loc from = system.edges[id].from;
        return can_be_left && (system.locations[from].is_ordered || ways.at(from) == id);
    });
    for (const EdgeId id : edges) {
        const Edge& edge = system.edges[id];
        if (edge.to == system.today().ended || edge.to == system.sink) {
            ends.push_back(id);
        }
        add_drifts(system, edge, frame);
        for (const Assignment& each : edge.assignments) {
            auto& writers = system.automatic_writers[each.var];
            if (writers.empty() || writers.back() != std::pair(first, id)) {
                writers.emplace_back(first, id);
            }
        }
    }
}

} // namespace

void add_drifts(const System& system, const Edge& edge, Frame& frame) {
    using enum Assignment::Mode;
    for (const auto& [var, mode, amount, bounds, when] : edge.assignments) {
        const Interval amounts = extent(system, amount);
        if (mode == add && bounds.contains(system.variables[var].domain) &&
            (amounts.low >= 0 || amounts.high <= 0)) {
            frame.insert({var, amounts.low >= 0 ? 1 : -1});
        } else {
            const Interval given{bounds.clamp(amounts.low), bounds.clamp(amounts.high)};
            frame.insert({var, 0, mode == set ? given : bounds});
        }
    }
}

void index(System& system, Budget& budget) {
    group_edges(system);
    index_edges(system);
    system.automatic_writers.resize(system.variables.size());
    for (const EdgeId id : system.locations[system.today().arrival].edges()) {
        if (system.edges[id].act == Edge::Act::choose_automatically) {
            index_automatic(system, id, budget);
        }
    }
    // With no deadline, the two games are one.
    if (std::ranges::none_of(system.edges, &Edge::is_deadline)) {
        for (auto& promise : system.promises) {
            promise.second.game = Game::strict;
        }
    }
}

} // namespace plotproof::proof
