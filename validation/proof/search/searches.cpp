#include "validation/proof/search/searches.hpp"

namespace plotproof::proof {

Searches::Searches(const Context& shared)
    : context(shared), archive(shared.system), player(shared, archive),
      explorer(shared, archive, player),
      macros(shared, [this](const Fact& fact) { return lateness(fact); }), cursor(shared, archive) {
}

void Searches::play(const Arrival& way) {
    player.load(way.from);
    std::ranges::for_each(way.path, [this](Move move) { player.take(move); });
}

std::function<StateId(const Arrival&, EdgeId)> Searches::detours(bool may_have_help) {
    if (!context.tuning.uses_play) {
        return {};
    }
    return [this, may_have_help](const Arrival& way, EdgeId edge) {
        play(way);
        const StateId state = explorer.head_for({context.system.edges[edge].from, edge});
        for (Index step = state != none && !may_have_help ? archive[state].step : none;
             step != none && step != archive[way.from].step; step = archive.steps()[step].parent) {
            if (context.system.edges[archive.steps()[step].edge].is_outside_help()) {
                return none;
            }
        }
        return state;
    };
}

std::variant<Closure, StateId> Searches::reach(const Target& target, Game game,
                                               Precision& precision, Tactic tactic) {
    const BackwardQuery query{target,
                              game,
                              precision,
                              none,
                              tactic == Tactic::detour ? detours(true) : nullptr,
                              tactic == Tactic::spare_numbers};
    auto found = search_backward(context, archive, player, cursor, query);
    const Arrival* arrival = std::get_if<Arrival>(&found);
    if (arrival == nullptr) {
        return std::get<Closure>(std::move(found));
    }
    if (!arrival->is_real) {
        return arrival->path.empty() ? arrival->from : cursor.save(false);
    }
    play(*arrival);
    const StateId state = player.cursor().save();
    if (arrival->edge != none) {
        const Edge& edge = context.system.edges[arrival->edge];
        player.take({arrival->edge, edge.takes_value() ? static_cast<std::int32_t>(
                                                             edge.assignments[0].bounds.clamp(0))
                                                       : 0});
    }
    return state;
}

float Searches::lateness(const Fact& fact) {
    if (!from_start_) {
        context.budget.aside(context.budget.remaining(), [&] {
            from_start_.emplace(context, archive, Archive::start, Game::patient);
        });
    }
    context.budget.spend(10);
    const auto known = latenesses_.find(fact);
    return known != latenesses_.end()
               ? known->second
               : latenesses_[fact] = from_start_ ? from_start_->lateness(fact) : 0;
}

Target Searches::target_of(const WayOut& question) const {
    Target target{.at_stops = question.goal};
    for (const Loc haven : question.havens) {
        target.seeds.push_back({haven});
    }
    for (const EdgeId exit : question.exits) {
        if (!context.is_dead(exit, question.game)) {
            target.seeds.push_back({context.system.edges[exit].from, 1, exit});
        }
    }
    return target;
}

std::optional<Closure> Searches::find_loss(const WayOut& question, StateId state,
                                           Precision& precision) {
    const Target target = target_of(question);
    auto found = search_backward(context, archive, player, cursor,
                                 {target, question.game, precision, state, detours(false)});
    Closure* closure = std::get_if<Closure>(&found);
    return closure != nullptr ? std::optional(std::move(*closure)) : std::nullopt;
}

std::optional<Closure> Searches::find_plain_loss(const WayOut& question, StateId state) {
    if (!context.tuning.uses_value_sets) {
        return std::nullopt;
    }
    const Target target = target_of(question);
    const ValueSets values(context, archive, state, question.game);
    return values.may_reach(target) ? std::nullopt : std::optional(values.certificate(target));
}

} // namespace plotproof::proof
