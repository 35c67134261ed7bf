#include "validation/proof/rehearsal.hpp"

#include "engine/play/session.hpp"
#include "engine/support/strings.hpp"

#include <stdexcept>

namespace plotproof::proof {
namespace {

using Act = Edge::Act;
using Verb = Action::Verb;

NarrativeValue value_of(const Cell& cell, NarrativeValueType type, Value value) {
    if (type != NarrativeValueType::text) {
        return type == NarrativeValueType::boolean
                   ? NarrativeValue::boolean(value != 0)
                   : NarrativeValue::integer(static_cast<std::int32_t>(value));
    }
    if (value > 0) {
        return NarrativeValue::text(std::string(cell.texts[static_cast<std::size_t>(value - 1)]));
    }
    std::string other = "anything";
    while (std::ranges::find(cell.texts, other) != cell.texts.end()) {
        other += " else";
    }
    return NarrativeValue::text(other);
}

std::optional<Action> action_of(const model::Model& model, const System& system, Move move) {
    const Edge& edge = system.edges[move.edge];
    const auto given = [&](Index variable) {
        return value_of(system.cells[edge.assignments.front().cell], model.variables[variable].type,
                        move.value);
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
    case Act::update: return Action{Verb::update};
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

/// Returns the game after the last action, or nothing if that was refused.
std::optional<Playthrough> perform(const Content& content, Witness& witness) {
    std::span<const Action> rest = witness.actions;
    const auto refused = [&](const std::string& message) {
        if (!rest.empty()) {
            throw std::logic_error("the engine refuses a witness before its end: " + message);
        }
        witness.is_refused = true;
        witness.outcome = message;
        return std::nullopt;
    };
    auto game = Playthrough::start(
        LinkedStory::as_registry(content.released ? content.released : content.today), 0,
        take_draws(rest));
    if (!game) {
        return refused(game.error().message);
    }
    while (!rest.empty()) {
        const Action& action = rest.front();
        rest = rest.subspan(1);
        const std::vector<ForcedDraw> draws = take_draws(rest);
        if (action.verb == Verb::update) {
            auto loaded =
                Playthrough::load(LinkedStory::as_registry(content.today), game->save(), draws);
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

bool agrees(const Playthrough& game, const Spot& spot, const System& system,
            const Vocabulary& words, const std::function<Value(CellId)>& read) {
    const play::State& state = play::Session::inside(game).state;
    const model::Model& model = words.model();
    bool is_same = state.position.node == spot.node &&
                   (game.view().stop() == Stop::ended) == (spot.role == Spot::Role::ended) &&
                   state.day == read(system.day) &&
                   words.code(Kind::location, state.location) == read(words.cell(Kind::location));
    for (Index index = 0; index < model.variables.size(); ++index) {
        const CellId cell = words.cell(Kind::variable, index);
        is_same =
            is_same && state.value_of(model, index) ==
                           value_of(system.cells[cell], model.variables[index].type, read(cell));
    }
    for (Index index = 0; index < model.items.size(); ++index) {
        is_same = is_same && state.items[index] == read(words.cell(Kind::item, index));
    }
    for (Index index = 0; index < model.quests.size(); ++index) {
        is_same = is_same && words.code(Kind::stage, state.stages[index]) ==
                                 read(words.cell(Kind::quest, index));
    }
    return is_same;
}

} // namespace

Witness rehearse(const Content& content, const System& system, const Vocabulary& words,
                 const Moments& moments, MomentId end, Witness::Turn turn, std::size_t turn_after) {
    Witness witness;
    witness.release = content.release_name;
    witness.turn = turn;
    const model::Model* model = &(content.released ? content.released : content.today)->model();
    const std::vector<Move> path = moments.path(end);
    for (std::size_t index = 0; index < path.size(); ++index) {
        witness.turn_at = index == turn_after ? witness.actions.size() : witness.turn_at;
        if (auto action = action_of(*model, system, path[index])) {
            model = action->verb == Verb::update ? &content.today->model() : model;
            witness.actions.push_back(std::move(*action));
        }
    }
    const std::optional<Playthrough> game = perform(content, witness);
    // An empty menu is a fault that the engine stops at; every other it refuses.
    const bool is_at_empty_menu = !path.empty() && system.edges[path.back().edge].is_fallback;
    const MomentId last = is_at_empty_menu ? moments.parent(end) : end;
    const Spot& spot = system.spots[moments.spot(last)];
    if (game ? !spot.is_stop() || !agrees(*game, spot, system, words, moments.reader(last))
             : spot.is_stop()) {
        throw std::logic_error("the engine does not end a witness where the prover does. " +
                               witness.outcome);
    }
    if (game) {
        witness.outcome = "play is " + whereabouts(game->view());
    }
    return witness;
}

} // namespace plotproof::proof
