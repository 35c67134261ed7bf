#include "engine/support/strings.hpp"
#include "tools/ink/graph.hpp"
#include "tools/ink/machine.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace plotproof::ink {
namespace {

using Pause = Machine::Pause;

/// The states of the outcomes of a fork or a draw.
std::vector<State> outcomes(const State& state, const Fork& fork) {
    std::vector<State> states(2, state);
    states[0].facts[fork.test.code] = fork.test;
    states[1].facts[fork.test.code] = !fork.test;
    return states;
}

std::vector<State> outcomes(const State& state, const Draw& draw) {
    std::vector<State> states(draw.outcomes, state);
    for (std::size_t index = 0; index < states.size(); ++index) {
        states[index].draw = index;
    }
    return states;
}

/// One pass over every way through the story. Equal states share a node.
class Expander {
public:
    Expander(const Script& script, Graph& graph, Obstacles& obstacles)
        : script_(script), graph_(graph), obstacles_(obstacles) {}

    void run() {
        constexpr std::size_t most_in_one_place = 5'000;
        constexpr std::size_t most_bytes = std::size_t{400} << 20U;
        graph_.nodes.clear();
        if (const auto declarations = script_.root().named.find("global decl");
            declarations != script_.root().named.end()) {
            pending_.emplace_back(add({}), State{{{Frame{{declarations->second, 0}}}}});
            expand_next();
            graph_.nodes.clear();
            numbers_.clear();
        }
        node_for(State{{{Frame{{&script_.root(), 0}}}}});
        std::map<std::pair<const Container*, std::size_t>, std::size_t> visits;
        while (!pending_.empty()) {
            const Place place = pending_.front().second.frame().next;
            if (++visits[{place.container, place.index}] > most_in_one_place ||
                bytes_ > most_bytes) {
                obstacles_.insert(describe(
                    place,
                    "expands into too many variants; break up its conditional text, or its loop"));
                return;
            }
            expand_next();
        }
    }

private:
    std::size_t add(Node node) {
        graph_.nodes.push_back(std::move(node));
        return graph_.nodes.size() - 1;
    }

    /// The node that `make` fills, unless there already is one for the role and the state.
    std::size_t shared(std::string_view role, State& state, auto make) {
        const auto [found, is_new] =
            numbers_.try_emplace(concat(role, state.key()), graph_.nodes.size());
        const std::size_t number = found->second;
        if (is_new) {
            bytes_ += found->first.size() + sizeof(Node);
            Node node{.place = state.frame().next.container};
            add({});
            make(node, number);
            graph_.nodes[number] = std::move(node);
        }
        return number;
    }

    std::size_t node_for(State state) {
        return shared("", state, [&](Node&, std::size_t number) {
            pending_.emplace_back(number, std::move(state));
        });
    }

    void expand_next() {
        auto [number, state] = std::move(pending_.front());
        pending_.pop_front();
        for (const Container* at = state.frame().next.container;
             at != nullptr && graph_.entered.insert(at).second;) {
            at = at->parent.container;
        }
        Way way;
        try {
            way.to = follow(state, way.effects);
        } catch (const Fork& fork) {
            const std::vector<State> states = outcomes(state, fork);
            way.to = shared("fork", state, [&](Node& node, std::size_t) {
                node.kind = Node::Kind::branch;
                node.ways = {{.to = node_for(states[0]), .when = fork.test},
                             {.to = node_for(states[1])}};
            });
        } catch (const Draw& draw) {
            way.to = shared("draw", state, [&](Node& node, std::size_t) {
                node.kind = Node::Kind::random;
                for (const State& outcome : outcomes(state, draw)) {
                    node.ways.push_back({node_for(outcome)});
                }
            });
        } catch (const Obstacle& obstacle) {
            // The survey has already named most of them, and better.
            const std::string place = describe(state.frame().next, "");
            if (const auto known = obstacles_.lower_bound(place);
                known == obstacles_.end() || !known->starts_with(place)) {
                obstacles_.insert(place + obstacle.cause);
            }
        }
        graph_.nodes[number].ways = {std::move(way)};
    }

    std::size_t follow(State& state, std::vector<Effect>& effects) {
        for (;;) {
            switch (Machine(script_, graph_.variables, state, effects).run()) {
            case Pause::junction: return node_for(state);
            case Pause::line_rejoined: break;
            case Pause::line_ended: return may_rejoin(state) ? node_for(state) : line_node(state);
            case Pause::line_complete: return line_node(state);
            case Pause::menu: return menu_node(state);
            case Pause::story_ended: return add({Node::Kind::ending, state.frame().next.container});
            }
        }
    }

    /// Whether glue may follow the line. If none can, the line need not wait for what comes next.
    bool may_rejoin(const State& start) {
        constexpr std::size_t furthest = 500;
        std::vector<State> states = {start};
        std::unordered_set<std::string> seen;
        std::vector<Effect> ignored;
        const auto go_on = [&](const std::vector<State>& more) {
            states.insert(states.end(), more.begin(), more.end());
        };
        while (!states.empty() && seen.size() < furthest) {
            State state = std::move(states.back());
            states.pop_back();
            try {
                const Pause pause = Machine(script_, graph_.variables, state, ignored).run();
                if (pause == Pause::line_rejoined) {
                    return true;
                }
                if (pause == Pause::junction && seen.insert(state.key()).second) {
                    go_on({state});
                }
            } catch (const Fork& fork) {
                go_on(outcomes(state, fork));
            } catch (const Draw& draw) {
                go_on(seen.insert("draw" + state.key()).second ? outcomes(state, draw)
                                                               : std::vector<State>());
            } catch (const Obstacle&) {
                continue; // It is reported when the expansion comes to it.
            }
        }
        return !states.empty();
    }

    std::size_t line_node(State& state) {
        return shared("line", state, [&](Node& node, std::size_t) {
            Buffer& line = state.buffers.front();
            node.kind = Node::Kind::line;
            node.line = line.text;
            node.tags = line.tags;
            line = Buffer();
            node.ways = {{node_for(state)}};
        });
    }

    std::size_t menu_node(State& state) {
        state.facts.clear();
        state.buffers = {Buffer()};
        return shared("menu", state, [&](Node& node, std::size_t) {
            node.kind = Node::Kind::menu;
            node.place = state.offers.empty() ? node.place : state.offers.front().point.container;
            for (std::size_t index = 0; index < state.offers.size(); ++index) {
                const Offer& offer = state.offers[index];
                State after = state;
                std::vector<Effect> none;
                Machine(script_, graph_.variables, after, none).choose(index);
                node.ways.push_back({node_for(after),
                                     {},
                                     offer.when,
                                     offer.target,
                                     offer.label,
                                     offer.tags,
                                     offer.mark});
            }
        });
    }

    const Script& script_;
    Graph& graph_;
    Obstacles& obstacles_;
    std::unordered_map<std::string, std::size_t> numbers_;
    std::deque<std::pair<std::size_t, State>> pending_;
    std::size_t bytes_ = 0;
};

} // namespace

std::vector<std::string> left_out(const Script& script, const Graph& graph) {
    std::vector<std::string> names;
    for (const Container& each : script.containers()) {
        const bool is_named = each.parent.container != nullptr && !each.is_inline &&
                              each.scope != each.parent.container->scope;
        if ((is_named || each.choice_number > 0) && !graph.entered.contains(&each)) {
            names.push_back(each.name());
        }
    }
    return names;
}

Graph expand(const Script& script, Obstacles& obstacles) {
    constexpr int most_passes = 12;
    constexpr std::size_t most_texts = 1000;
    Graph graph;
    for (int pass = 1;; ++pass) {
        graph.variables.has_learned = false;
        Expander(script, graph, obstacles).run();
        if (!graph.variables.has_learned || !obstacles.empty()) {
            return graph;
        }
        const Variable& richest = *std::ranges::max_element(
            graph.variables.all(), {}, [](const Variable& each) { return each.texts.size(); });
        if (pass == most_passes || richest.texts.size() > most_texts) {
            obstacles.insert(concat(richest.id, ": is a string that can take ever more values"));
            return graph;
        }
    }
}

} // namespace plotproof::ink
