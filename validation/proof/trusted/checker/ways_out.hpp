// Verifies that each state which is asked about is winning, or cannot be reached.
#pragma once

#include "validation/proof/trusted/checker/closed_set.hpp"
#include "validation/proof/trusted/checker/winning.hpp"

namespace plotproof::proof::checker {

/// Requires a way out from those of the sandbox states that can be reached in the game.
inline Winning require_from_sandbox(const Knowledge& known, Sets& sets, const WayOut& question,
                                    const Strategy& strategy, Set states, Set won, Game game) {
    Winning winning(known, sets, question, strategy, won);
    // On the way to the landmarks, play may come to any other state of the context.
    if (!strategy.landmarks.empty()) {
        require(sets.includes(winning.context, states));
        states = sets.meet(winning.context, Preimages{known, sets}.where(question.lasting, up));
        game = question.game;
    }
    for (const Fact& fact : strategy.landmarks) {
        require(!winning.lemmas(fact, false).empty());
        states = sets.meet(states, sets.within(fact));
    }
    const Loc sandbox = known.system.today().sandbox;
    ClosedSet(known, sets, strategy.rest, game)
        .require_holds(sandbox, sets.minus(states, winning.at(sandbox)));
    return winning;
}

inline void admit_lemma(Knowledge& known, const WayOut& question, const Lemma& lemma) {
    const auto& [fact, strategy, undoing] = lemma;
    const WayOut asked = question.for_lemmas();
    Sets sets(known);
    const Set holds = sets.within(fact);
    if (undoing) {
        require(!fact.with);
        Preimages preimages{known, sets};
        ClosedSet unreachable(known, sets, *undoing, asked.game);
        for (const EdgeId id : known.system.writers.successors(fact.var)) {
            const Edge& edge = known.system.edges[id];
            Set undone = nothing;
            for (const Assignment& each : edge.assignments | std::views::reverse) {
                undone = preimages.before(each, sets.choose(holds, undone, everything), up);
            }
            if (!known.is_dead(asked.game, id) && !edge.is_outside_help() &&
                known.system.is_today(edge.from)) {
                unreachable.require_holds(edge.from, sets.meet(holds, undone), id);
            }
        }
    }
    const Set context = sets.import(strategy.diagram).at(strategy.context);

    const Winning winning = require_from_sandbox(known, sets, asked, strategy, context,
                                                 sets.meet(context, holds), asked.game);
    known.lemmas.emplace(
        fact, std::tuple(asked, strategy.diagram, strategy.context,
                         undoing ? std::nullopt : std::optional(winning.as_errand(fact))));
}

inline void require_escape(const Knowledge& known, const WayOut& question, const Escape& escape,
                           const IsReported& is_reported) {
    using enum WayOut::Scope;
    const System& system = known.system;
    Sets sets(known);
    Preimages preimages{known, sets};
    // States outside these sets cannot finish. Only a step that is reported may lead there.
    std::vector<Set> hopeful(question.scope == sandbox ? 0 : system.locations.size(), everything);
    for (const Closure& closure : escape.hopeful) {
        ClosedSet closed(known, sets, closure, question.game, false);
        std::ranges::for_each(question.havens,
                              [&](Loc haven) { closed.require_holds(haven, everything); });
        for (Loc at = 0; at < hopeful.size(); ++at) {
            const bool can_be_lost = system.is_today(at) || question.spares_lost_saves;
            hopeful[at] = can_be_lost ? sets.meet(hopeful[at], closed.at(at)) : everything;
        }
    }
    ClosedSet fatal(known, sets, escape.fatal, Game::strict);
    require(escape.hopeful.empty() ||
            (question.is_softlock() &&
             (sets.holds_initially(hopeful.at(system.start)) || is_reported(none))));
    for (EdgeId id = 0; id < system.edges.size() && !escape.hopeful.empty(); ++id) {
        if (const Edge& edge = system.edges[id];
            edge.to != system.sink && !known.is_dead(Game::strict, id) && !is_reported(id)) {
            const Set losing = preimages.before(edge, sets.minus(everything, hopeful[edge.to]), up);
            fatal.require_holds(edge.from, sets.meet(hopeful[edge.from], losing), id);
        }
    }
    const auto asked_at = [&](Loc at) {
        Set states = sets.meet(hopeful.empty() ? everything : hopeful[at],
                               preimages.where(question.from, up));
        for (const EdgeId id : system.locations[at].edges() |
                                   std::views::take(question.spares_dead_ends ? INT32_MAX : 0)) {
            if (system.edges[id].is_fallback && !known.is_dead(Game::strict, id)) {
                states = sets.minus(states, preimages.taking(id, states, Game::strict, down));
            }
        }
        return states;
    };
    const Set won = question.scope == silent ? nothing : asked_at(system.today().sandbox);
    require_from_sandbox(known, sets, question, escape.from_sandbox, won, nothing, Game::strict);
    require(escape.from_elsewhere.landmarks.empty() &&
            (hopeful.empty() || question.game == Game::strict));
    Winning winning(known, sets, question, escape.from_elsewhere, won);
    ClosedSet rest(known, sets, escape.from_elsewhere.rest, Game::strict);
    for (Loc at = 0; at < hopeful.size(); ++at) {
        // Beside lost states a silent one counts too, so that no step into it escapes blame.
        if ((system.locations[at].is_stop() || question.scope == silent ||
             !escape.hopeful.empty()) &&
            system.is_today(at) && at != system.sink && winning.at(at) != everything) {
            rest.require_holds(at, sets.minus(asked_at(at), winning.at(at)));
        }
    }
}

} // namespace plotproof::proof::checker
