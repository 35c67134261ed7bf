#include "tools/ink/merge_flags.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using Kind = Node::Kind;
using Vertex = Digraph::Vertex;
using Region = std::set<Vertex>;

/// The vertices that the edges lead to from the region, as far as they are allowed.
Region closure(const Digraph& edges, Region region, auto is_allowed) {
    for (std::vector<Vertex> pending(region.begin(), region.end()); !pending.empty();) {
        const Vertex from = pending.back();
        pending.pop_back();
        for (const Vertex to : edges.successors(from)) {
            if (is_allowed(to) && region.insert(to).second) {
                pending.push_back(to);
            }
        }
    }
    return region;
}

class Replacer {
public:
    // No offer outlives a menu, or waits during a call.
    explicit Replacer(Graph& graph)
        : graph_(graph), forward_(graph.edges({Kind::menu, Kind::call})),
          backward_(forward_.reversed()), components_(forward_.components()),
          entrances_(graph.count_entrances()) {}

    void replace(const Merge& merge) {
        Region passed;
        const std::optional<Test> condition = condition_of(merge, passed);
        if (!condition) {
            return;
        }
        const Region ahead =
            closure(forward_, {static_cast<Vertex>(merge.if_true)}, [](Vertex) { return true; });
        Region readers;
        std::ranges::copy_if(ahead, std::inserter(readers, readers.end()), [&](Vertex node) {
            return std::ranges::any_of(graph_.nodes[node].ways, [&](const Way& way) {
                return way.when.reads.contains(merge.flag);
            });
        });
        passed.merge(
            closure(backward_, readers, [&](Vertex node) { return ahead.contains(node); }));
        if (may_change(*condition, passed)) {
            return;
        }
        for (const Vertex reader : readers) {
            for (Way& way : graph_.nodes[reader].ways) {
                way.when = way.when.with(merge.flag, *condition);
            }
        }
        graph_.nodes[merge.if_true].ways.front().effects.clear();
        graph_.nodes[merge.if_false].ways.front().effects.clear();
    }

private:
    /// Works back from both passages to the branch that all ways to them come through.
    std::optional<Test> condition_of(const Merge& merge, Region& passed) const {
        constexpr std::size_t longest = 300;
        std::map<std::size_t, Test> values = {{merge.if_true, Test::of(true)},
                                              {merge.if_false, Test::of(false)}};
        // Components are numbered against the edges, so a node comes after all that it leads to.
        std::set<std::pair<Vertex, Vertex>> frontier;
        for (const auto& [node, value] : values) {
            frontier.emplace(components_[node], static_cast<Vertex>(node));
        }
        for (;;) {
            const Vertex node = frontier.extract(frontier.begin()).value().second;
            passed.insert(node);
            const Test& value =
                values.contains(node) ? values.at(node) : values[node] = value_at(node, values);
            if (graph_.nodes[node].kind == Kind::random || value.code.size() > longest) {
                return {};
            }
            if (frontier.empty()) {
                return value;
            }
            const auto sources = backward_.successors(node);
            if (sources.size() != entrances_[node]) {
                return {};
            }
            for (const Vertex source : sources) {
                if (components_[source] == components_[node]) {
                    return {};
                }
                frontier.emplace(components_[source], source);
            }
        }
    }

    /// A way that leads to neither passage does not count.
    Test value_at(Vertex node, const std::map<std::size_t, Test>& values) const {
        const std::vector<Way>& ways = graph_.nodes[node].ways;
        const auto first = values.find(ways.front().to);
        const auto last = values.find(ways.back().to);
        if (first == values.end() || last == values.end()) {
            return first != values.end()  ? first->second
                   : last != values.end() ? last->second
                                          : Test();
        }
        return ways.front().when.select(first->second, last->second);
    }

    bool may_change(const Test& condition, const Region& region) const {
        return std::ranges::any_of(region, [&](Vertex node) {
            return graph_.nodes[node].kind != Kind::menu &&
                   std::ranges::any_of(graph_.nodes[node].ways, [&](const Way& way) {
                       return region.contains(static_cast<Vertex>(way.to)) &&
                              std::ranges::any_of(way.effects, [&](const Effect& effect) {
                                  return condition.reads.contains(effect.variable);
                              });
                   });
        });
    }

    Graph& graph_;
    Digraph forward_;
    Digraph backward_;
    std::vector<Vertex> components_;
    std::vector<std::size_t> entrances_;
};

} // namespace

void replace_merge_flags(Graph& graph) {
    Replacer replacer(graph);
    for (const Merge& merge : graph.merges) {
        replacer.replace(merge);
    }
}

} // namespace plotproof::ink
