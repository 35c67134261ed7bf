#include "validation/proof/questions/catch_up.hpp"

namespace plotproof::proof {
namespace {

using Act = Edge::Act;
using Does = model::Effect::Action;

struct Holder {
    const model::Effects* effects;
    /// What a save remembers of it. An arm leaves nothing.
    std::optional<model::Ref> mark;
};

/// Whose effects the move at this position of the path makes.
std::optional<Holder> holder_at(const Inquiry& inquiry, const Path& path, std::size_t position) {
    const model::Model& model = inquiry.model;
    for (std::size_t at = position + 1; at-- > 0;) {
        const Edge& edge = inquiry.system.edges[path[at].edge];
        if (at < position && edge.enters != none) {
            return Holder{&model.nodes[edge.enters].effects, {{Kind::node, edge.enters}}};
        }
        if (edge.act == Act::choose || edge.act == Act::choose_automatically) {
            return Holder{&model.choices[edge.subject.index].effects, edge.subject};
        }
        if (edge.act == Act::take_arm || edge.act == Act::draw) {
            const model::Exit& exit = model.nodes[edge.subject.index].exit;
            return Holder{edge.act == Act::draw
                              ? &std::get<model::Random>(exit).arms[edge.arm].effects
                              : &std::get<model::Branch>(exit).arms[edge.arm].effects,
                          {}};
        }
        if (edge.act != Act::pass) {
            break;
        }
    }
    return std::nullopt;
}

/// The next released node on the path, if play cannot come there any other way.
std::optional<model::Ref> node_after(const Inquiry& inquiry, const Path& path, std::size_t position,
                                     const std::function<bool(model::Ref)>& is_released) {
    const System& system = inquiry.system;
    const auto is_played = [&](EdgeId id) {
        const Edge& edge = system.edges[id];
        return system.is_today(edge.from) && edge.enters != none;
    };
    for (const Move move : std::span(path).subspan(position)) {
        const Edge& edge = system.edges[move.edge];
        if (!system.locations[edge.to].is_in_conversation() ||
            std::ranges::count_if(system.incoming.successors(edge.to), is_played) > 1) {
            break;
        }
        if (edge.enters != none && is_released({Kind::node, edge.enters})) {
            return model::Ref{Kind::node, edge.enters};
        }
    }
    return std::nullopt;
}

Var written_by(const Vocabulary& words, const model::Effect& effect) {
    const Kind kind = kind_changed(effect.action);
    return kind == Kind::stage
               ? words.variable(Kind::quest, words.model().stages[effect.target].quest)
           : kind == Kind::variable || kind == Kind::item ? words.variable(kind, effect.target)
                                                          : none;
}

/// Whether a save may have spent, undone or added to what the edge gives the variable. A stage is
/// only given to a quest that is not started, so nothing can have.
bool may_have_changed(const Inquiry& inquiry, Var var, const Edge& giver,
                      const model::Effect& effect,
                      const std::function<bool(model::Ref)>& is_released) {
    const System& system = inquiry.system;
    const Assignment& gift = *std::ranges::find(giver.assignments, var, &Assignment::var);
    const model::Ref own = holder_of(system, static_cast<EdgeId>(&giver - system.edges.data()));
    return effect.action != Does::set_stage &&
           std::ranges::any_of(system.writers.successors(var), [&](EdgeId id) {
               const Edge& edge = system.edges[id];
               const model::Ref holder = holder_of(system, id);
               const bool is_alike =
                   std::ranges::all_of(edge.assignments, [&](const Assignment& each) {
                       return each.var != var || each == gift;
                   });
               const bool is_same_scene =
                   holder.index != none &&
                   system.sides[system.locations[edge.from].side].model->named(holder).id ==
                       inquiry.model.named(own).id;
               return holder.index != none && holder.kind <= Kind::choice &&
                      (!system.is_today(edge.from) || is_released(holder)) &&
                      !(is_alike && (effect.action != Does::give || is_same_scene));
           });
}

bool is_plain(const model::Effect& effect) {
    return effect.value.is_literal() &&
           (effect.action <= Does::set_number || effect.action == Does::give ||
            effect.action == Does::set_stage);
}

} // namespace

std::optional<ClosedContent::Mend>
plain_catch_up(const Inquiry& inquiry, StateId state, std::span<const Var> vars,
               const std::function<bool(model::Ref)>& is_released) {
    const Path path = inquiry.searches.archive.path(state);
    std::optional<ClosedContent::Mend> mend;
    for (const Var var : vars) {
        const auto last = std::find_if(path.rbegin(), path.rend(), [&](Move move) {
            return std::ranges::count(inquiry.system.edges[move.edge].assignments, var,
                                      &Assignment::var) > 0;
        });
        const auto position = static_cast<std::size_t>(path.rend() - last - 1);
        const auto holder = last != path.rend() ? holder_at(inquiry, path, position) : std::nullopt;
        if (!holder) {
            return std::nullopt;
        }
        const auto mark = holder->mark && is_released(*holder->mark)
                              ? holder->mark
                              : node_after(inquiry, path, position, is_released);
        model::Effects effects;
        bool is_conditional = false;
        for (const model::Effect& outer : *holder->effects) {
            model::for_each_effect({outer}, [&](const model::Effect& effect) {
                if (written_by(inquiry.lowered.words.back(), effect) == var) {
                    effects.push_back(effect);
                    is_conditional = is_conditional || outer.action == Does::only_if;
                }
            });
        }
        if (!mark || (mend && mend->mark != *mark) || effects.size() != 1 || is_conditional ||
            !is_plain(effects.front()) ||
            may_have_changed(inquiry, var, inquiry.system.edges[last->edge], effects.front(),
                             is_released)) {
            return std::nullopt;
        }
        (mend ? *mend : mend.emplace(ClosedContent::Mend{*mark, {}}))
            .effects.push_back(effects.front());
    }
    return mend;
}

} // namespace plotproof::proof
