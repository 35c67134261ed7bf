#pragma once

#include "tools/ink/graph.hpp"

namespace plotproof::ink {

/// The IDs of a simplified graph's nodes and choices, and the modules that they stand in.
struct Naming {
    explicit Naming(const Graph& graph);

    /// By module, the nodes that are written, in reading order.
    std::map<std::string, std::vector<std::size_t>> knots;
    /// Empty for an ending or a way back, which are targets and no nodes.
    std::vector<std::string> nodes;
    std::map<const Way*, std::string> choices;
    /// For a node, the passage that only leads on to it, and so becomes its effects.
    std::map<std::size_t, std::size_t> preludes;
};

/// Puts the engine's `once` and `chosen` in place of each flag that only one choice sets. The other
/// once-only choices keep their flags, and lose `is_once_only`.
void use_choice_history(Graph& graph, const Naming& naming);

} // namespace plotproof::ink
