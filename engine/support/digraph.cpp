#include "engine/support/digraph.hpp"

#include <algorithm>
#include <numeric>

namespace plotproof {

Digraph::Digraph(std::size_t vertices, std::span<const Edge> edges)
    : starts_(vertices + 1), targets_(edges.size()) {
    for (const Edge& edge : edges) {
        ++starts_[edge.from];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::size_t i = edges.size(); i-- > 0;) {
        targets_[--starts_[edges[i].from]] = edges[i].to;
    }
}

Digraph Digraph::reversed() const {
    std::vector<Edge> edges;
    edges.reserve(targets_.size());
    for (Vertex from = 0; from < size(); ++from) {
        for (const Vertex to : successors(from)) {
            edges.push_back({to, from});
        }
    }
    return {size(), edges};
}

std::vector<bool> Digraph::reachable_from(std::vector<Vertex> roots) const {
    std::vector<bool> reached(size());
    for (const Vertex root : roots) {
        reached[root] = true;
    }
    while (!roots.empty()) {
        const Vertex from = roots.back();
        roots.pop_back();
        for (const Vertex to : successors(from)) {
            if (!reached[to]) {
                reached[to] = true;
                roots.push_back(to);
            }
        }
    }
    return reached;
}

// Tarjan's algorithm.
std::vector<Digraph::Vertex> Digraph::components() const {
    constexpr Vertex unset = ~Vertex{0};
    struct Frame {
        Vertex vertex;
        Vertex number;
        Vertex next_edge;
    };
    std::vector<Vertex> component(size(), unset);
    std::vector<Vertex> low(size(), unset);
    std::vector<Vertex> open;
    std::vector<Frame> frames;
    Vertex visits = 0;
    Vertex found = 0;
    const auto visit = [&](Vertex vertex) {
        low[vertex] = visits;
        frames.push_back({vertex, visits++, starts_[vertex]});
        open.push_back(vertex);
    };
    for (Vertex root = 0; root < size(); ++root) {
        if (low[root] == unset) {
            visit(root);
        }
        while (!frames.empty()) {
            Frame& frame = frames.back();
            if (frame.next_edge < starts_[frame.vertex + 1]) {
                const Vertex to = targets_[frame.next_edge];
                if (low[to] == unset) {
                    visit(to);
                    continue;
                }
                if (component[to] == unset) {
                    low[frame.vertex] = std::min(low[frame.vertex], low[to]);
                }
                ++frame.next_edge;
                continue;
            }
            if (low[frame.vertex] == frame.number) {
                while (component[frame.vertex] == unset) {
                    component[open.back()] = found;
                    open.pop_back();
                }
                ++found;
            }
            frames.pop_back();
        }
    }
    return component;
}

} // namespace plotproof
