#include "tools/ink/expand.hpp"

#include "engine/support/strings.hpp"
#include "tools/ink/expander.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

/// The engine's calls do not recurse, even where the first would never return.
void unshare_reentered_tunnels(const Graph& graph, Lessons& lessons) {
    const std::vector<Digraph::Vertex> components = graph.edges().components();
    for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
        const Node& node = graph.nodes[number];
        if (node.kind == Node::Kind::call &&
            components[node.ways.front().to] == components[number]) {
            lessons.unshareable_tunnels.insert(graph.nodes[node.ways.front().to].place);
        }
    }
}

} // namespace

Graph expand(const Script& script, Obstacles& obstacles) {
    constexpr int most_passes = 200;
    constexpr std::size_t most_texts = 1000;
    Graph graph;
    Lessons lessons;
    for (int pass = 1;; ++pass) {
        const Lessons before = lessons;
        graph.variables.has_learned = false;
        Expander(script, graph, lessons, obstacles).run();
        unshare_reentered_tunnels(graph, lessons);
        const auto& all = graph.variables.all();
        const auto richest = std::ranges::max_element(
            all, {}, [](const Variable& each) { return each.texts.size(); });
        const bool has_learned =
            graph.variables.has_learned || lessons.impossible_choices != before.impossible_choices;
        if (has_learned && richest != all.end() &&
            (pass == most_passes || richest->texts.size() > most_texts)) {
            obstacles.insert(concat(richest->id,
                                    ": is a string that is built from itself, or has over ",
                                    most_texts, " values"));
            return graph;
        }
        if (lessons.unshareable_tunnels != before.unshareable_tunnels) {
            // The tunnels' temporaries are other variables now.
            graph.variables = {};
            pass = 0;
        } else if (!obstacles.empty() || !has_learned) {
            return graph;
        }
    }
}

} // namespace plotproof::ink
