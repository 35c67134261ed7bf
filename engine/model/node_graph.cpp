#include "engine/model/node_graph.hpp"

#include "engine/model/references.hpp"

namespace plotproof::model {
namespace {

/// An unknown or missing target may have been meant to return; assuming so avoids a cascade.
bool may_return(Target target) {
    return target.way == Target::Way::return_to_caller || target.way == Target::Way::missing ||
           (target.way == Target::Way::node && target.node == none);
}

} // namespace

NodeGraph::NodeGraph(const Model& model) : can_return_(model.nodes.size()) {
    std::vector<Digraph::Edge> edges;
    edges.reserve(model.nodes.size() + model.choices.size());
    const auto add = [&](Index from, Index to) {
        if (to != none) {
            edges.push_back({from, to});
        }
    };
    const auto follow = [&](Index from, Target target) {
        add(from, target.node);
        can_return_[from] = can_return_[from] || may_return(target);
    };
    if (model.start != none) {
        entrances_.push_back(model.start);
    }
    for (const Choice& choice : model.choices) {
        if (choice.node != none) {
            follow(choice.node, choice.to);
        } else if (choice.to.node != none) {
            entrances_.push_back(choice.to.node);
        }
    }
    const bool has_repeats = model.index_of(Kind::node).has_repeats();
    std::vector<Index> calls;
    for (Index index = 0; index < model.nodes.size(); ++index) {
        const Node& node = model.nodes[index];
        if (std::holds_alternative<Call>(node.exit)) {
            calls.push_back(index);
        } else {
            visit_ways(node.exit, [&](const auto& way) { follow(index, way.to); });
        }
        // References find the first of several nodes with one ID, but any of them may be meant.
        if (has_repeats && index > 0 && model.nodes[index - 1].id == node.id) {
            add(index - 1, index);
        }
    }
    has_calls_ = !calls.empty();
    if (has_calls_) {
        find_returns(model, edges);
        for (const Index index : calls) {
            if (goes_on(model.nodes[index])) {
                add(index, std::get<Call>(model.nodes[index].exit).to.node);
            }
        }
        level_ = Digraph(model.nodes.size(), edges);
        for (const Index index : calls) {
            add(index, std::get<Call>(model.nodes[index].exit).callee);
        }
    }
    whole_ = Digraph(model.nodes.size(), edges);
}

bool NodeGraph::goes_on(const Node& node) const {
    const auto* call = std::get_if<Call>(&node.exit);
    return call == nullptr || call->callee == none || can_return_[call->callee];
}

void NodeGraph::find_returns(const Model& model, const std::vector<Digraph::Edge>& plain_edges) {
    // A plain node can return once one successor can; a call, once its callee and its `to` can.
    std::vector<Digraph::Edge> backward;
    backward.reserve(plain_edges.size());
    for (const auto& edge : plain_edges) {
        backward.push_back({edge.to, edge.from});
    }
    std::vector<unsigned char> awaited(model.nodes.size(), 1);
    std::vector<Index> returning;
    for (Index index = 0; index < model.nodes.size(); ++index) {
        if (const auto* call = std::get_if<Call>(&model.nodes[index].exit)) {
            awaited[index] = may_return(call->to) || call->to.node != none ? 0 : 1;
            for (const Index needed : {call->callee, call->to.node}) {
                if (needed != none) {
                    backward.push_back({needed, index});
                    ++awaited[index];
                }
            }
            can_return_[index] = awaited[index] == 0;
        }
        if (can_return_[index]) {
            returning.push_back(index);
        }
    }
    const Digraph waiting(model.nodes.size(), backward);
    while (!returning.empty()) {
        const Index node = returning.back();
        returning.pop_back();
        for (const Index before : waiting.successors(node)) {
            if (!can_return_[before] && --awaited[before] == 0) {
                can_return_[before] = true;
                returning.push_back(before);
            }
        }
    }
}

} // namespace plotproof::model
