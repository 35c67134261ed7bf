#include "validation/proof/system/topology.hpp"

namespace plotproof::proof {
namespace {

Digraph graph_of(const System& system, bool leaves_junctions) {
    std::vector<Digraph::Edge> edges;
    for (const Edge& edge : system.edges) {
        if (edge.from != none && (leaves_junctions || !system.spots[edge.from].is_junction())) {
            edges.push_back({edge.from, edge.to});
        }
    }
    for (const Side& side : system.sides) {
        if (leaves_junctions) {
            edges.push_back({side.sandbox, side.arrival});
        }
    }
    return {system.spots.size(), edges};
}

std::vector<SpotId> reverse_postorder(const Digraph& graph, SpotId start) {
    std::vector<SpotId> finished;
    std::vector<bool> is_met(graph.size());
    std::vector<std::pair<SpotId, std::size_t>> path = {{start, 0}};
    is_met[start] = true;
    while (!path.empty()) {
        const auto successors = graph.successors(path.back().first);
        if (path.back().second == successors.size()) {
            finished.push_back(path.back().first);
            path.pop_back();
        } else if (const SpotId next = successors[successors.size() - ++path.back().second];
                   !is_met[next]) {
            is_met[next] = true;
            path.emplace_back(next, 0);
        }
    }
    return {finished.rbegin(), finished.rend()};
}

std::vector<EdgeId> shortest_paths(const System& system) {
    std::vector<EdgeId> via(system.spots.size(), none);
    std::vector<SpotId> queue = {system.start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const EdgeId edge : system.spots[queue[next]].edges()) {
            if (const SpotId to = system.edges[edge].to; to != system.start && via[to] == none) {
                via[to] = edge;
                queue.push_back(to);
            }
        }
    }
    return via;
}

} // namespace

Topology::Topology(const System& system)
    : readers(system.cells.size()), order(system.spots.size(), none),
      first_written(system.cells.size(), none), via(shortest_paths(system)) {
    const Digraph graph = graph_of(system, true);
    in_order = reverse_postorder(graph, system.start);
    for (Index position = 0; position < in_order.size(); ++position) {
        order[in_order[position]] = position;
    }
    depth = graph.components();
    for (Index& component : depth) {
        component = static_cast<Index>(graph.size()) - component;
    }

    std::vector<Digraph::Edge> into;
    std::vector<Digraph::Edge> writes;
    for (EdgeId id = 0; id < system.edges.size(); ++id) {
        const Edge& edge = system.edges[id];
        if (edge.from != none && order[edge.from] == none) {
            continue;
        }
        if (edge.from != none) {
            into.push_back({edge.to, id});
        }
        for (const Assignment& assignment : edge.assignments) {
            writes.push_back({assignment.cell, id});
            first_written[assignment.cell] =
                std::min(first_written[assignment.cell], edge.from != none ? depth[edge.to] : 0);
        }
        for (const CellId cell : edge.guard != Formulas::truth
                                     ? system.formulas.cells_of(edge.guard)
                                     : std::vector<CellId>()) {
            ++readers[cell];
        }
    }
    incoming = Digraph(system.spots.size(), into);
    writers = Digraph(system.cells.size(), writes);

    std::vector<SpotId> arrivals;
    std::vector<SpotId> automatic_starts;
    for (const Side& side : system.sides) {
        arrivals.push_back(side.arrival);
        for (const EdgeId edge : system.spots[side.arrival].edges()) {
            automatic_starts.push_back(system.edges[edge].to);
        }
    }
    is_after_sandbox = graph.reachable_from(arrivals);
    is_before_sandbox = graph.reversed().reachable_from(arrivals);
    const Digraph conversations = graph_of(system, false);
    is_automatic = conversations.reachable_from(automatic_starts);
    is_prologue = conversations.reachable_from({system.start});
    for (const SpotId arrival : arrivals) {
        for (const EdgeId edge : incoming.successors(arrival)) {
            if (const SpotId from = system.edges[edge].from;
                is_prologue[from] && !system.spots[from].is_junction()) {
                first_arrivals.push_back(edge);
            }
        }
    }
}

std::vector<EdgeId> Topology::approach(const System& system, EdgeId edge) const {
    constexpr std::size_t longest = 100;
    std::vector<EdgeId> edges = {edge};
    for (SpotId from = system.edges[edge].from; from != none && edges.size() < longest;
         from = system.edges[edges.back()].from) {
        if (via[from] == none || system.spots[from].is_junction() || !is_after_sandbox[from]) {
            break;
        }
        edges.push_back(via[from]);
    }
    return edges;
}

} // namespace plotproof::proof
