#include "tools/ink/simplify.hpp"

#include "tools/ink/merge_flags.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace plotproof::ink {
namespace {

using Kind = Node::Kind;

/// Leads the way on through the passages that `may_fold`, and gives it their effects.
void fold(Graph& graph, std::size_t from, Way& way, auto may_fold) {
    // A loop of passages ends the folding, and is left for the proof to report.
    for (std::set<std::size_t> passed = {from}; graph.nodes[way.to].kind == Kind::passage &&
                                                passed.insert(way.to).second && may_fold(way.to);) {
        const Way& next = graph.nodes[way.to].ways.front();
        way.effects.insert(way.effects.end(), next.effects.begin(), next.effects.end());
        way.to = next.to;
    }
}

/// Skips the passages that do nothing. A branch whose ways then end alike is one of them.
void skip_idle_nodes(Graph& graph) {
    const auto is_idle = [&](std::size_t passage) {
        return graph.nodes[passage].ways.front().effects.empty();
    };
    // A story or a call must begin at a node.
    const auto skip_at_entry = [&](std::size_t& entry) {
        Way way{entry};
        fold(graph, SIZE_MAX, way, is_idle);
        entry = graph.nodes[way.to].kind < Kind::ending ? way.to : entry;
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        const std::vector<std::size_t> order = graph.reading_order();
        std::for_each(order.rbegin(), order.rend(), [&](std::size_t number) {
            Node& node = graph.nodes[number];
            for (Way& way : node.ways) {
                node.kind == Kind::call && &way == &node.ways.front()
                    ? skip_at_entry(way.to)
                    : fold(graph, number, way, is_idle);
            }
            if (node.kind == Kind::branch && node.ways.front().to == node.ways.back().to) {
                node.kind = Kind::passage;
                node.ways = {{node.ways.front().to}};
                has_changed = true;
            }
        });
    }
    std::ranges::for_each(graph.entries, skip_at_entry);
}

/// A passage is folded only into its one entrance, so no effect is written twice.
void fold_effects(Graph& graph) {
    const std::vector<std::size_t> entrances = graph.count_entrances();
    std::vector<bool> is_folded(graph.nodes.size());
    for (const std::size_t number : graph.reading_order()) {
        Node& node = graph.nodes[number];
        const bool takes_effects =
            !is_folded[number] && node.kind != Kind::line && node.kind != Kind::call;
        for (Way& way : takes_effects ? node.ways : std::span<Way>()) {
            fold(graph, number, way, [&](std::size_t passage) -> bool {
                return is_folded[passage] = entrances[passage] == 1;
            });
        }
    }
}

/// "if A, or else (if B, or else C)" becomes one branch.
void flatten_branches(Graph& graph) {
    const std::vector<std::size_t> entrances = graph.count_entrances();
    for (const std::size_t number : graph.reading_order()) {
        std::vector<Way>& ways = graph.nodes[number].ways;
        while (graph.nodes[number].kind == Kind::branch && ways.back().effects.empty() &&
               graph.nodes[ways.back().to].kind == Kind::branch && entrances[ways.back().to] == 1 &&
               ways.back().to != number) {
            Node& inner = graph.nodes[ways.back().to];
            ways.pop_back();
            ways.insert(ways.end(), inner.ways.begin(), inner.ways.end());
            inner = Node();
        }
    }
}

} // namespace

void simplify(Graph& graph) {
    replace_merge_flags(graph);
    skip_idle_nodes(graph);
    fold_effects(graph);
    flatten_branches(graph);
}

} // namespace plotproof::ink
