#include "validation/proof/questions/rehearsal.hpp"

#include "engine/play/session.hpp"

#include <stdexcept>

namespace plotproof::proof {
namespace {

using Act = Edge::Act;
using Verb = Action::Verb;

NarrativeValue value_of(const System& system, NarrativeValueType type, Value value) {
    if (type != NarrativeValueType::text) {
        return type == NarrativeValueType::boolean
                   ? NarrativeValue::boolean(value != 0)
                   : NarrativeValue::integer(static_cast<std::int32_t>(value));
    }
    if (value > 0) {
        return NarrativeValue::text(std::string(system.texts[static_cast<std::size_t>(value - 1)]));
    }
    std::string other = "anything";
    while (std::ranges::find(system.texts, other) != system.texts.end()) {
        other += " else";
    }
    return NarrativeValue::text(other);
}

Value code_of(const System& system, const NarrativeValue& value) {
    if (const auto text = value.as_text()) {
        const auto known = std::ranges::find(system.texts, *text);
        return known != system.texts.end() ? known - system.texts.begin() + 1 : 0;
    }
    return value.as_integer().value_or(value.as_boolean() == true ? 1 : 0);
}

std::optional<Action> action_of(const System& system, Move move) {
    const Edge& edge = system.edges[move.edge];
    const model::Model& model = *system.sides[system.locations[edge.from].side].model;
    const auto given = [&](Index variable) {
        return value_of(system, model.variables[variable].type,
                        edge.assignments[0].bounds.clamp(move.value));
    };
    const auto id = [&] { return std::string(model.named(edge.subject).id); };
    switch (edge.act) {
    case Act::advance: return Action{Verb::advance};
    case Act::choose: return Action{Verb::choose, id()};
    case Act::draw: return Action{Verb::draw, id(), {}, edge.arm};
    case Act::answer:
        return Action{Verb::answer,
                      {},
                      given(std::get<model::Input>(model.nodes[edge.subject.index].exit).variable)};
    case Act::write_host: return Action{Verb::write_host, id(), given(edge.subject.index)};
    case Act::update: return Action{Verb::update, {}, {}, edge.arm};
    default: return std::nullopt;
    }
}

std::vector<ForcedDraw> take_draws(std::span<const Action>& rest) {
    std::vector<ForcedDraw> draws;
    for (; !rest.empty() && rest.front().verb == Verb::draw; rest = rest.subspan(1)) {
        draws.push_back({rest.front().id, rest.front().arm});
    }
    return draws;
}

/// Returns the game after the last action, or nothing if one was refused. `rest` is left with the
/// actions after that one.
std::optional<Playthrough> perform(std::span<const History::Entry> versions, Index first,
                                   Witness& witness, std::span<const Action>& rest) {
    const auto refused = [&](const std::string& message) {
        witness.is_refused = true;
        witness.outcome = message;
        return std::nullopt;
    };
    auto game =
        Playthrough::start(LinkedStory::as_registry(versions[first].story), 0, take_draws(rest));
    if (!game) {
        return refused(game.error().message);
    }
    game->set_history_limit(0);
    while (!rest.empty()) {
        const Action& action = rest.front();
        rest = rest.subspan(1);
        const std::vector<ForcedDraw> draws = take_draws(rest);
        if (action.verb == Verb::update) {
            auto loaded = Playthrough::load(LinkedStory::as_registry(versions[action.arm].story),
                                            game->save(), draws);
            if (!loaded) {
                witness.stops_loading = true;
                return refused(loaded.error().message);
            }
            *game = std::move(*loaded);
            continue;
        }
        game->force_draws(draws);
        const Playthrough::Outcome outcome =
            !action.value
                ? (action.verb == Verb::advance ? game->advance() : game->choose(action.id))
            : action.verb == Verb::answer ? game->answer(*action.value)
                                          : game->write_host(action.id, *action.value);
        if (!outcome) {
            return refused(outcome.error().message);
        }
    }
    return std::move(*game);
}

/// Takes out each update that the very next one would have made in its place, as the engine shows.
void skip_needless_updates(std::span<const History::Entry> versions, Index first,
                           Witness& witness) {
    std::vector<Action>& actions = witness.actions;
    const auto is_update = [&](std::size_t at) { return actions[at].verb == Verb::update; };
    const auto result = [&](std::span<const Action> rest) {
        Witness trial;
        const std::optional<Playthrough> game = perform(versions, first, trial, rest);
        return game ? game->save() : trial.outcome;
    };
    for (std::size_t at = 0; at + 1 < actions.size(); ++at) {
        if (!is_update(at) || !is_update(at + 1)) {
            continue;
        }
        std::size_t end = at + 2;
        for (; end < actions.size() && actions[end].verb == Verb::draw; ++end) {
        }
        const std::vector<Action> both(actions.begin(),
                                       actions.begin() + static_cast<std::ptrdiff_t>(end));
        std::vector<Action> one = both;
        one.erase(one.begin() + static_cast<std::ptrdiff_t>(at));
        if (result(one) == result(both)) {
            witness.turn_at -= witness.turn_at > at ? 1 : 0;
            actions.erase(actions.begin() + static_cast<std::ptrdiff_t>(at--));
        }
    }
}

/// Where thousands of actions only repeat a lap, keeps the first lap alone.
void fold_laps(Witness& witness) {
    constexpr std::size_t many = 4000;
    constexpr std::size_t longest_lap = 200;
    std::vector<Action>& actions = witness.actions;
    const auto repeats = [&](std::size_t at, std::size_t lap) {
        const Action& again = actions[at + lap];
        return actions[at].verb == again.verb && actions[at].id == again.id &&
               actions[at].arm == again.arm && actions[at].value == again.value;
    };
    for (std::size_t lap = 1;
         lap <= longest_lap && actions.size() > many && witness.turn == Witness::Turn::none;
         ++lap) {
        std::size_t first = actions.size() / 2;
        std::size_t end = first;
        for (; first > 0 && repeats(first - 1, lap); --first) {
        }
        for (; end + lap < actions.size() && repeats(end, lap); ++end) {
        }
        if (10 * (end - first) > 9 * actions.size()) {
            for (; first < end &&
                   (actions[first].verb == Verb::draw || actions[first].verb == Verb::advance);
                 ++first) {
            }
            actions.resize(first + lap);
            witness.turn = Witness::Turn::loop;
            witness.turn_at = first;
        }
    }
}

} // namespace

bool agrees(const Playthrough& game, const Lowered& lowered, Loc at,
            const std::function<Value(Var)>& read) {
    const play::State& state = play::Session::inside(game).state;
    const System& system = lowered.system;
    const Location& location = system.locations[at];
    const Vocabulary& words = lowered.words[location.side];
    const model::Model& model = words.model();
    bool is_same =
        location.is_stop() && state.position.node == location.node &&
        (game.view().stop() == Stop::ended) == (location.role == Location::Role::ended) &&
        state.day == read(system.day);
    const auto compare = [&](Kind kind, Index index, Value held) {
        const Var var = words.variable(kind, index);
        is_same = is_same && (var == none || read(var) == held);
    };
    compare(Kind::location, 0, words.code(Kind::location, state.location));
    compare(Kind::period, 0, words.code(Kind::period, state.period));
    compare(Kind::weekday, 0, words.code(Kind::weekday, state.weekday));
    for (Index index = 0; index < model.variables.size(); ++index) {
        compare(Kind::variable, index, code_of(system, state.value_of(model, index)));
    }
    for (Index index = 0; index < model.items.size(); ++index) {
        compare(Kind::item, index, state.items[index]);
    }
    for (Index index = 0; index < model.quests.size(); ++index) {
        compare(Kind::quest, index, words.code(Kind::stage, state.stages[index]));
    }
    for (Index index = 0; index < model.nodes.size(); ++index) {
        compare(Kind::node, index, state.visited[index] ? 1 : 0);
    }
    for (Index index = 0; index < model.choices.size(); ++index) {
        compare(Kind::choice, index, state.chosen[index] ? 1 : 0);
    }
    for (const auto& [choice, var] : words.cooldowns()) {
        is_same = is_same && read(var) == state.days_left[choice];
    }
    return is_same;
}

std::optional<Witness> rehearse(std::span<const History::Entry> versions, const Lowered& lowered,
                                const Archive& archive, StateId end,
                                std::optional<std::size_t> turn) {
    const System& system = lowered.system;
    const Path path = archive.path(end);
    const Index first = path.empty() ? 0 : system.edges[path.front().edge].arm;
    Witness witness;
    witness.release = versions[first].name;
    witness.turn = turn ? Witness::Turn::point_of_no_return : Witness::Turn::none;
    for (std::size_t index = 0; index < path.size(); ++index) {
        witness.turn_at = index == turn ? witness.actions.size() : witness.turn_at;
        if (auto action = action_of(system, path[index])) {
            action->id = action->verb == Verb::update ? versions[action->arm].name : action->id;
            witness.actions.push_back(std::move(*action));
        }
    }
    skip_needless_updates(versions, first, witness);
    std::span<const Action> rest = witness.actions;
    const std::optional<Playthrough> game = perform(versions, first, witness, rest);
    // An empty menu is a fault that the engine stops at; every other it refuses.
    const bool is_at_empty_menu = !path.empty() && system.edges[path.back().edge].is_fallback;
    const Loc last = is_at_empty_menu ? system.edges[path.back().edge].from : archive[end].location;
    const bool gives_up = !game && witness.outcome.ends_with(play::endless_loop_problem);
    if (gives_up && (!rest.empty() || system.locations[last].is_stop() || last == system.sink)) {
        return std::nullopt;
    }
    if (game ? !agrees(*game, lowered, last, archive.reader(end))
             : system.locations[last].is_stop() || !rest.empty()) {
        throw std::logic_error("the engine does not end a witness where the prover does. " +
                               witness.outcome);
    }
    if (game) {
        witness.outcome = "play is " + whereabouts(game->view());
    }
    witness.is_dead_end = is_at_empty_menu;
    fold_laps(witness);
    return witness;
}

std::optional<Move> move_for(const Lowered& lowered, Loc location, const Action& action) {
    const System& system = lowered.system;
    const model::Model& model = *system.today().model;
    const Act act = action.verb == Verb::advance  ? Act::advance
                    : action.verb == Verb::choose ? Act::choose
                    : action.verb == Verb::answer ? Act::answer
                    : action.verb == Verb::draw   ? Act::draw
                                                  : Act::write_host;
    for (const EdgeId id : system.locations[location].edges()) {
        const Edge& edge = system.edges[id];
        if (edge.act == act && edge.arm == action.arm &&
            (act == Act::advance || act == Act::answer ||
             model.named(edge.subject).id == action.id)) {
            return Move{id, action.value ? static_cast<std::int32_t>(code_of(system, *action.value))
                                         : 0};
        }
    }
    return std::nullopt;
}

} // namespace plotproof::proof
