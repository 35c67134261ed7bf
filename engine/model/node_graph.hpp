#pragma once

#include "engine/model/model.hpp"
#include "engine/support/digraph.hpp"

namespace plotproof::model {

/// Where edges lead from node to node, whatever the guards say.
class NodeGraph {
public:
    explicit NodeGraph(const Model& model);

    /// Edges that keep the call stack as it is. A call leads to its `to` if the callee can return.
    const Digraph& level() const { return has_calls_ ? level_ : whole_; }
    /// The same, and from each call to its callee.
    const Digraph& whole() const { return whole_; }
    /// The start and the interactions' targets.
    const std::vector<Index>& entrances() const { return entrances_; }
    /// Whether play that enters the node can come to a return that ends the current call.
    bool can_return(Index node) const { return can_return_[node]; }
    /// Whether the node's own `to` can be followed: it can, unless its callee never returns.
    bool goes_on(const Node& node) const;

private:
    void find_returns(const Model& model, const std::vector<Digraph::Edge>& plain_edges);

    bool has_calls_ = false;
    Digraph level_;
    Digraph whole_;
    std::vector<Index> entrances_;
    std::vector<bool> can_return_;
};

} // namespace plotproof::model
