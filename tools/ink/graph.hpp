// An ink story with its text expanded into whole lines, and its functions, threads and tunnels
// written out where they are used.
#pragma once

#include "tools/ink/evaluator.hpp"

namespace plotproof::ink {

struct Way {
    std::size_t to = 0;
    std::vector<Effect> effects = {};
    Test when = {};
    // For a choice.
    const Container* choice = nullptr;
    Text label = {};
    std::vector<std::string> tags = {};
    std::optional<VariableNumber> mark = {};
    bool is_once = false;
};

struct Node {
    /// A passage or a line has one way. A menu with none is where ink runs out of content.
    enum class Kind : unsigned char { passage, line, branch, random, menu, ending };

    Kind kind = Kind::passage;
    const Container* place = nullptr;
    Text line = {};
    std::vector<std::string> tags = {};
    std::vector<Way> ways = {};
};

struct Graph {
    /// Play starts at the first.
    std::vector<Node> nodes;
    Variables variables;
    /// Those that some way through the story runs.
    std::set<const Container*> entered;
};

/// Of use only if it adds no obstacles.
Graph expand(const Script& script, Obstacles& obstacles);

/// The knots, stitches and choices that no way leads to, or whose conditions are plainly false.
std::vector<std::string> left_out(const Script& script, const Graph& graph);

/// For each node, how many ways that play can come to lead there. The start counts as one.
std::vector<std::size_t> count_entrances(const Graph& graph);

/// Folds passages into the ways that lead to them, and makes choices `once` where that is exact.
/// Returns the nodes that play can come to, in reading order.
std::vector<std::size_t> simplify(Graph& graph);

} // namespace plotproof::ink
