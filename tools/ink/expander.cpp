#include "tools/ink/expander.hpp"

#include "engine/support/strings.hpp"
#include "tools/ink/dead_code.hpp"
#include "tools/ink/lookahead.hpp"
#include "tools/ink/machine.hpp"

#include <algorithm>

namespace plotproof::ink {

using Pause = Machine::Pause;

Expander::Expander(const Script& script, Graph& graph, Lessons& lessons, Obstacles& obstacles)
    : script_(script), graph_(graph), lessons_(lessons), obstacles_(obstacles) {
    graph_ = {.variables = std::move(graph_.variables)};
}

void Expander::run() {
    if (const auto declarations = script_.root().named.find("global decl");
        declarations != script_.root().named.end()) {
        expand_from({{declarations->second, 0}});
        graph_.entries.clear();
    }
    if (!expand_from({{&script_.root(), 0}})) {
        return;
    }
    // Running them all needs the script to be whole.
    for (const auto& [part, entry] :
         obstacles_.empty() ? possible_strays(script_) : std::vector<Stray>()) {
        const bool is_tunnel =
            entry.note().may_return && !lessons_.unshareable_tunnels.contains(part);
        if (!graph_.entered.contains(part) && !dropped_choices_.contains(part) &&
            !expand_from({.next = entry, .shared_tunnel = is_tunnel ? part : nullptr})) {
            return;
        }
    }
    for (const Container* choice : dropped_choices_) {
        if (!graph_.entered.contains(choice)) {
            lessons_.impossible_choices.insert(choice);
        }
    }
}

bool Expander::expand_from(Frame entry) {
    // A function is expanded anew for each call, so a larger story needs more.
    const std::size_t most_in_one_place = 5'000 + script_.size() / 4;
    constexpr std::size_t most_bytes = std::size_t{400} << 20U;
    graph_.entries.push_back(node_for(State{{{std::move(entry)}}}));
    while (!agenda_.empty()) {
        const Place place = agenda_.begin()->second.state.frame().next;
        if (++visits_[{place.container, place.index}] > most_in_one_place || bytes_ > most_bytes) {
            obstacles_.insert(describe(
                place,
                "expands into too many variants; break up its conditional text, or its loop"));
            return false;
        }
        expand_next();
    }
    return true;
}

void Expander::expand_next() {
    auto [number, state] = std::move(agenda_.extract(agenda_.begin()).mapped());
    for (const Container* at = state.frame().next.container;
         at != nullptr && graph_.entered.insert(at).second;) {
        at = at->parent.container;
    }
    Way way{number};
    try {
        way.to = follow(state, way.effects);
    } catch (const Fork& fork) {
        way.to = shared("fork", state, [&](Node& node) {
            const std::vector<State> states = outcomes(state, fork);
            node.kind = Node::Kind::branch;
            node.ways = {{.to = node_for(states[0]), .when = fork.test},
                         {.to = node_for(states[1])}};
        });
    } catch (const Draw& draw) {
        way.to = shared("draw", state, [&](Node& node) {
            node.kind = Node::Kind::random;
            for (const State& outcome : outcomes(state, draw)) {
                node.ways.push_back({node_for(outcome)});
            }
        });
    } catch (const Unshareable& unshareable) {
        lessons_.unshareable_tunnels.insert(unshareable.tunnel);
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

std::size_t Expander::follow(State& state, std::vector<Effect>& effects) {
    for (;;) {
        switch (Machine(script_, graph_.variables, state, effects).run()) {
        case Pause::junction: return node_for(state);
        case Pause::tunnel_entered: return tunnel_node(state);
        case Pause::tunnel_left: return add({Node::Kind::way_back, state.frame().next.container});
        case Pause::line_rejoined: break;
        case Pause::line_ended:
            return may_rejoin(script_, graph_.variables, state) ? node_for(state)
                                                                : line_node(state);
        case Pause::line_complete: return line_node(state);
        case Pause::menu: return menu_node(state);
        case Pause::story_ended: return add({Node::Kind::ending, state.frame().next.container});
        }
    }
}

std::size_t Expander::add(Node node) {
    graph_.nodes.push_back(std::move(node));
    return graph_.nodes.size() - 1;
}

std::size_t Expander::shared(std::string_view role, State& state,
                             const std::function<void(Node&)>& make) {
    const auto [found, is_new] =
        numbers_.try_emplace(concat(role, state.key()), graph_.nodes.size());
    const std::size_t number = found->second;
    if (is_new) {
        bytes_ += found->first.size() + sizeof(Node);
        Node node{.place = state.frame().next.container};
        add(node);
        make(node);
        // A passage gets its way when its state has its turn.
        if (node.kind != Node::Kind::passage) {
            graph_.nodes[number] = std::move(node);
        }
    }
    return number;
}

std::size_t Expander::node_for(State state) {
    std::erase_if(state.offers, [&](const Offer& offer) {
        if (offer.when.known() != false || lessons_.impossible_choices.contains(offer.target)) {
            return false;
        }
        if (!offer.is_fallback) {
            dropped_choices_.insert(offer.target);
        }
        return true;
    });
    const std::size_t number = graph_.nodes.size();
    return shared("", state, [&](Node&) { schedule({number, std::move(state)}); });
}

void Expander::schedule(Waiting waiting) {
    const State& state = waiting.state;
    // A count of offers that is under way depends on which they are; and each merge may double a
    // condition.
    const bool stays_apart =
        state.counted_offers ||
        std::ranges::any_of(state.offers, [](const Offer& each) { return each.when.is_large(); });
    const std::pair turn(state.position(), stays_apart ? state.key() : state.key_without_offers());
    if (const auto other = agenda_.extract(turn)) {
        merge(other.mapped(), std::move(waiting));
    } else {
        agenda_.emplace(turn, std::move(waiting));
    }
}

void Expander::merge(const Waiting& first, Waiting second) {
    const Container& here = *second.state.frame().next.container;
    const VariableNumber flag =
        graph_.variables.declare(concat("merge ", here.number, ' ', ++merges_in_[&here]),
                                 "offered." + here.name(), Variable::Type::flag);
    second.state.offers =
        merged(first.state.offers, second.state.offers, Test::of_flag(flag, graph_.variables));
    const std::size_t both = add({.place = &here});
    graph_.nodes[first.node].ways = {{both, {{flag, Effect::Verb::set, true}}}};
    graph_.nodes[second.node].ways = {{both, {{flag, Effect::Verb::set, false}}}};
    graph_.merges.push_back({flag, first.node, second.node});
    schedule({both, std::move(second.state)});
}

std::size_t Expander::line_node(State& state) {
    return shared("line", state, [&](Node& node) {
        Buffer& line = state.buffers.front();
        node.kind = Node::Kind::line;
        node.line = line.text;
        node.tags = line.tags;
        line = Buffer();
        node.ways = {{node_for(state)}};
    });
}

std::size_t Expander::menu_node(State& state) {
    state.facts.clear();
    state.buffers = {Buffer()};
    return shared("menu", state, [&](Node& node) {
        node.kind = Node::Kind::menu;
        // It is named after its first choice that no thread has brought from another knot.
        const auto own = std::ranges::find(state.offers, node.place->knot, [](const Offer& each) {
            return each.point.container->knot;
        });
        node.place = own != state.offers.end() ? own->point.container : node.place;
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
                                 offer.is_once_only});
        }
    });
}

std::size_t Expander::tunnel_node(State& state) {
    const Place entry = state.frame().next;
    State caller{state.threads};
    caller.threads.back().pop_back();
    // Unless the tunnel and its caller have nothing to tell each other, it is written out here.
    const auto is_glue_ahead = [&] {
        State after_a_line = caller;
        after_a_line.buffers = {Buffer{.text = {"A line."}, .is_ended = true}};
        return may_rejoin(script_, graph_.variables, after_a_line);
    };
    const auto is_callers_own = [](const Value& value) {
        const auto* reference = std::get_if<Reference>(&value);
        return reference != nullptr && reference->frame;
    };
    if (lessons_.unshareable_tunnels.contains(entry.container) || !state.is_between_lines() ||
        std::ranges::any_of(state.stack, is_callers_own) ||
        caller.mentions([](VariableNumber) { return true; }) || is_glue_ahead()) {
        return node_for(state);
    }
    return shared("call", state, [&](Node& node) {
        state.threads = {{{.next = entry, .shared_tunnel = entry.container, .is_new = true}}};
        node.kind = Node::Kind::call;
        node.place = caller.frame().next.container;
        node.ways = {{node_for(state)}, {node_for(caller)}};
    });
}

} // namespace plotproof::ink
