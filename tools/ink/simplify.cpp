#include "tools/ink/graph.hpp"

#include <algorithm>
#include <span>

namespace plotproof::ink {
namespace {

std::vector<std::size_t> reading_order(const Graph& graph) {
    std::vector<std::size_t> order;
    std::vector<bool> is_listed(graph.nodes.size());
    for (std::vector<std::size_t> pending = {0}; !pending.empty();) {
        const std::size_t node = pending.back();
        pending.pop_back();
        if (!is_listed[node]) {
            is_listed[node] = true;
            order.push_back(node);
            const std::vector<Way>& ways = graph.nodes[node].ways;
            std::for_each(ways.rbegin(), ways.rend(),
                          [&](const Way& way) { pending.push_back(way.to); });
        }
    }
    return order;
}

/// A passage with effects is folded only into its one entrance, so no effect is written twice.
void fold_passages(Graph& graph, bool with_effects) {
    const std::vector<std::size_t> entrances = count_entrances(graph);
    std::vector<bool> is_folded(graph.nodes.size());
    for (const std::size_t number : reading_order(graph)) {
        for (Way& way : is_folded[number] ? std::span<Way>() : graph.nodes[number].ways) {
            // A loop of passages ends the folding, and is left for the proof to report.
            for (std::set<std::size_t> passed = {number};
                 graph.nodes[way.to].kind == Node::Kind::passage && passed.insert(way.to).second;) {
                const Way& next = graph.nodes[way.to].ways.front();
                if (with_effects
                        ? entrances[way.to] > 1 || graph.nodes[number].kind == Node::Kind::line
                        : !next.effects.empty()) {
                    break;
                }
                is_folded[way.to] = with_effects;
                way.effects.insert(way.effects.end(), next.effects.begin(), next.effects.end());
                way.to = next.to;
            }
        }
    }
}

/// "if A, or else (if B, or else C)" becomes one branch.
void flatten_branches(Graph& graph) {
    const std::vector<std::size_t> entrances = count_entrances(graph);
    for (const std::size_t number : reading_order(graph)) {
        std::vector<Way>& ways = graph.nodes[number].ways;
        while (graph.nodes[number].kind == Node::Kind::branch && ways.back().effects.empty() &&
               graph.nodes[ways.back().to].kind == Node::Kind::branch &&
               entrances[ways.back().to] == 1 && ways.back().to != number) {
            Node& inner = graph.nodes[ways.back().to];
            ways.pop_back();
            ways.insert(ways.end(), inner.ways.begin(), inner.ways.end());
            inner = Node();
        }
    }
}

/// A once-only choice needs no variable if it stands in one menu, and nothing else has a use for
/// it.
void drop_marks(Graph& graph, const std::vector<std::size_t>& order) {
    std::vector<std::size_t> uses(graph.variables.all().size());
    for (const std::size_t number : order) {
        for (const Way& way : graph.nodes[number].ways) {
            std::ranges::for_each(way.when.reads, [&](VariableNumber read) { ++uses[read]; });
            std::ranges::for_each(way.effects,
                                  [&](const Effect& effect) { ++uses[effect.variable]; });
        }
    }
    for (const std::size_t number : order) {
        for (Way& way : graph.nodes[number].ways) {
            if (!way.mark || uses[*way.mark] != 2) {
                continue;
            }
            const VariableNumber mark = *way.mark;
            const std::string& name = graph.variables[mark].constant;
            const std::string last = " && !" + name;
            const std::string whole = way.when.cpp();
            const std::string rest =
                whole.substr(0, whole.size() - std::min(whole.size(), last.size()));
            const auto setting = std::ranges::find(way.effects, mark, &Effect::variable);
            if (setting != way.effects.end() && (whole == '!' + name || whole.ends_with(last)) &&
                rest.find(name) == std::string::npos) {
                way.effects.erase(setting);
                way.when = {rest, Test::Shape::conjunction, false, way.when.reads};
                way.when.reads.erase(mark);
                way.is_once = true;
            }
        }
    }
}

} // namespace

std::vector<std::size_t> count_entrances(const Graph& graph) {
    std::vector<std::size_t> entrances(graph.nodes.size());
    ++entrances[0];
    for (const std::size_t node : reading_order(graph)) {
        std::ranges::for_each(graph.nodes[node].ways, [&](const Way& way) { ++entrances[way.to]; });
    }
    return entrances;
}

std::vector<std::size_t> simplify(Graph& graph) {
    fold_passages(graph, false);
    fold_passages(graph, true);
    flatten_branches(graph);
    std::vector<std::size_t> order = reading_order(graph);
    drop_marks(graph, order);
    return order;
}

} // namespace plotproof::ink
