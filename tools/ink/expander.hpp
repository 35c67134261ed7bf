#pragma once

#include "tools/ink/graph.hpp"

#include <unordered_map>

namespace plotproof::ink {

/// What earlier passes have found, beyond the variables.
struct Lessons {
    /// These are written out at each call.
    std::set<const Container*> unshareable_tunnels;
    /// Their conditions are false wherever they stand. Any other choice is dropped where its is.
    std::set<const Container*> impossible_choices;
};

/// One pass over every way through the story. Equal states share a node.
class Expander {
public:
    /// Replaces the graph's nodes, and keeps its variables.
    Expander(const Script& script, Graph& graph, Lessons& lessons, Obstacles& obstacles);

    void run();

private:
    struct Waiting {
        std::size_t node;
        State state;
    };

    /// False if it gave up.
    bool expand_from(Frame entry);
    void expand_next();
    std::size_t follow(State& state, std::vector<Effect>& effects);

    std::size_t add(Node node);
    /// The node that `make` fills, unless there already is one for the role and the state.
    std::size_t shared(std::string_view role, State& state, const std::function<void(Node&)>& make);
    std::size_t node_for(State state);
    void schedule(Waiting waiting);
    void merge(const Waiting& first, Waiting second);
    std::size_t line_node(State& state);
    std::size_t menu_node(State& state);
    std::size_t tunnel_node(State& state);

    const Script& script_;
    Graph& graph_;
    Lessons& lessons_;
    Obstacles& obstacles_;
    std::unordered_map<std::string, std::size_t> numbers_;
    /// In the order of their positions, so that the branches of a conditional are all waiting
    /// where they meet. Those that differ only in their offers then go on as one.
    std::map<std::pair<std::vector<std::size_t>, std::string>, Waiting> agenda_;
    std::map<std::pair<const Container*, std::size_t>, std::size_t> visits_;
    std::map<const Container*, std::size_t> merges_in_;
    std::set<const Container*> dropped_choices_;
    std::size_t bytes_ = 0;
};

} // namespace plotproof::ink
