// An ink story with its text expanded into whole lines, and its functions and threads written out
// where they are used.
#pragma once

#include "engine/support/digraph.hpp"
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
    bool is_once_only = false;
};

struct Node {
    /// A passage or a line has one way. A menu with none is where ink runs out of content. A call's
    /// ways are the tunnel and what follows it, and have no effects.
    enum class Kind : unsigned char { passage, line, call, branch, random, menu, ending, way_back };

    Kind kind = Kind::passage;
    const Container* place = nullptr;
    Text line = {};
    std::vector<std::string> tags = {};
    std::vector<Way> ways = {};
};

/// Two ways to one menu that have gathered different offers, and the flag that tells them apart.
struct Merge {
    VariableNumber flag;
    /// The passages that set it.
    std::size_t if_true;
    std::size_t if_false;
};

struct Graph {
    std::vector<Node> nodes = {};
    /// The start, and then the parts of the story that nothing leads to.
    std::vector<std::size_t> entries = {};
    Variables variables = {};
    std::vector<Merge> merges = {};
    /// Those that some way from an entry runs.
    std::set<const Container*> entered = {};

    /// Of the nodes that some entry leads to.
    std::vector<std::size_t> reading_order() const;
    /// For each node, how many ways of those nodes lead there. An entry counts as one.
    std::vector<std::size_t> count_entrances() const;
    /// The ways of those nodes, but not of the ones of the given kinds.
    Digraph edges(const std::set<Node::Kind>& without = {}) const;
};

} // namespace plotproof::ink
