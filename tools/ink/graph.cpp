#include "tools/ink/graph.hpp"

#include <algorithm>

namespace plotproof::ink {

std::vector<std::size_t> Graph::reading_order() const {
    std::vector<std::size_t> order;
    std::vector<bool> is_listed(nodes.size());
    for (std::vector<std::size_t> pending(entries.rbegin(), entries.rend()); !pending.empty();) {
        const std::size_t node = pending.back();
        pending.pop_back();
        if (!is_listed[node]) {
            is_listed[node] = true;
            order.push_back(node);
            const std::vector<Way>& ways = nodes[node].ways;
            std::for_each(ways.rbegin(), ways.rend(),
                          [&](const Way& way) { pending.push_back(way.to); });
        }
    }
    return order;
}

std::vector<std::size_t> Graph::count_entrances() const {
    std::vector<std::size_t> entrances(nodes.size());
    std::ranges::for_each(entries, [&](std::size_t entry) { ++entrances[entry]; });
    for (const std::size_t node : reading_order()) {
        std::ranges::for_each(nodes[node].ways, [&](const Way& way) { ++entrances[way.to]; });
    }
    return entrances;
}

Digraph Graph::edges(const std::set<Node::Kind>& without) const {
    std::vector<Digraph::Edge> all;
    for (const std::size_t node : reading_order()) {
        if (!without.contains(nodes[node].kind)) {
            for (const Way& way : nodes[node].ways) {
                all.push_back(
                    {static_cast<Digraph::Vertex>(node), static_cast<Digraph::Vertex>(way.to)});
            }
        }
    }
    return {nodes.size(), all};
}

} // namespace plotproof::ink
