#include "engine/model/id_history.hpp"
#include "engine/model/node_graph.hpp"
#include "engine/support/strings.hpp"
#include "validation/rules/rule.hpp"
#include "validation/rules/usage.hpp"

#include <algorithm>
#include <map>

namespace plotproof::validation::rules::unreachable_node {
namespace {

constexpr std::string_view explanation = R"(
Only the first node of each cut-off region is reported. Guards are not considered here: what they
shut off is reported as `never-available` or `dead-arm`. A node that a migration redirects saves to
counts as entered.
)";

constexpr std::string_view failing = R"(
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .to = end_story},
    {.id = "cellar", .to = following},
    {.id = "cellar.rats", .to = end_story},
}};
)";

using model::Index;

std::vector<Index> entrances_of(const Evidence& evidence, const model::NodeGraph& graph) {
    const model::Model& model = evidence.model;
    std::vector<Index> entrances = migration_targets(model, Kind::node, true);
    entrances.insert(entrances.end(), graph.entrances().begin(), graph.entrances().end());
    const std::vector<bool> meant = possibly_meant(evidence, Kind::node);
    for (Index index = 0; index < meant.size(); ++index) {
        if (meant[index]) {
            entrances.push_back(index);
        }
    }
    return entrances;
}

/// Of each unreached cycle or node that nothing else leads to, the node that is written first.
std::vector<Index> first_nodes(const model::Model& model, const Digraph& edges,
                               const std::vector<bool>& reached) {
    if (std::find(reached.begin(), reached.end(), false) == reached.end()) {
        return {};
    }
    const std::vector<Index> component = edges.components();
    std::vector<bool> is_led_to(edges.size());
    for (Index from = 0; from < edges.size(); ++from) {
        for (const Index to : edges.successors(from)) {
            is_led_to[component[to]] = is_led_to[component[to]] || component[to] != component[from];
        }
    }
    const auto position = [&](Index node) {
        return std::pair(std::string_view(model.nodes[node].place.file),
                         model.nodes[node].place.line);
    };
    std::map<Index, Index> first_of;
    for (Index node = 0; node < edges.size(); ++node) {
        if (!reached[node] && !is_led_to[component[node]]) {
            Index& first = first_of.try_emplace(component[node], node).first->second;
            first = position(node) < position(first) ? node : first;
        }
    }
    std::vector<Index> firsts;
    firsts.reserve(first_of.size());
    for (const auto& entry : first_of) {
        firsts.push_back(entry.second);
    }
    return firsts;
}

void check(const Evidence& evidence, Findings& findings) {
    const model::Model& model = evidence.model;
    const model::NodeGraph graph(model);
    const std::vector<Index> entrances = entrances_of(evidence, graph);
    const std::vector<bool> reached = graph.whole().reachable_from(entrances);
    if (entrances.empty() && !evidence.defects.empty()) {
        return; // With no way in, the start is what needs mending.
    }
    for (const Index first : first_nodes(model, graph.whole(), reached)) {
        findings.push_back(
            {model.subject({Kind::node, first}),
             concat("no play enters node '", model.nodes[first].id, "'"),
             "lead a choice, arm or `to` here, or remove the node and what only it leads to"});
    }
}

} // namespace

extern constinit const Rule rule = {
    .name = "unreachable-node",
    .group = Group::structure,
    .severity = Severity::warning,
    .summary = "No edge leads to a node from where play can be.",
    .explanation = explanation,
    .example = {failing, ".to = end_story", R"(.to = "cellar")"},
    .check = check,
};

} // namespace plotproof::validation::rules::unreachable_node
