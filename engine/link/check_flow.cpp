#include "engine/link/steps.hpp"
#include "engine/model/node_graph.hpp"
#include "engine/model/references.hpp"

#include <algorithm>

namespace plotproof::model {
namespace {

void check_calls(Linked& linked, const NodeGraph& graph) {
    const Model& model = linked.model;
    std::vector<Index> component;
    for (Index index = 0; index < model.nodes.size(); ++index) {
        const auto* call = std::get_if<Call>(&model.nodes[index].exit);
        if (call == nullptr || call->callee == none) {
            continue;
        }
        if (component.empty()) {
            component = graph.whole().components();
        }
        if (component[index] == component[call->callee]) {
            const Node& callee = model.nodes[call->callee];
            linked.defects.push_back({model.subject({Kind::node, index}),
                                      RecursiveCall{std::string(callee.id)},
                                      {{callee.place, "the call enters here"}}});
        }
    }
}

} // namespace

void check_flow(Linked& linked, bool has_start) {
    const Model& model = linked.model;
    if (!has_start && model.interactions.empty()) {
        linked.defects.push_back({model.subject({Kind::story, 0}), MissingStart{}});
    }
    std::vector<Ref> returns;
    bool has_calls = false;
    for (Index index = 0; index < model.choices.size(); ++index) {
        if (model.choices[index].to.way == Target::Way::return_to_caller) {
            returns.push_back({Kind::choice, index});
        }
    }
    for (Index index = 0; index < model.nodes.size(); ++index) {
        const Node& node = model.nodes[index];
        bool is_return = false;
        visit_ways(node.exit, [&](const auto& way) {
            is_return = is_return || way.to.way == Target::Way::return_to_caller;
        });
        if (is_return) {
            returns.push_back({Kind::node, index});
        }
        has_calls = has_calls || std::holds_alternative<Call>(node.exit);
        if (const auto* menu = std::get_if<Menu>(&node.exit); menu && menu->choices.empty()) {
            linked.defects.push_back(
                {model.subject({Kind::node, index}), EmptyChoiceSet{std::string(node.id)}});
        }
    }
    if (!has_calls && returns.empty()) {
        return;
    }
    const NodeGraph graph(model);
    check_calls(linked, graph);
    const std::vector<bool> uncalled = graph.level().reachable_from(graph.entrances());
    for (const Ref ref : returns) {
        const Index node = ref.kind == Kind::node ? ref.index : model.choices[ref.index].node;
        if (node == none || (uncalled[node] && graph.goes_on(model.nodes[node]))) {
            linked.defects.push_back({model.subject(ref), StrayReturn{}});
        }
    }
}

} // namespace plotproof::model
