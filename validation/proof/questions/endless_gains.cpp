#include "validation/proof/questions/endless_gains.hpp"

#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"
#include "validation/proof/questions/breaches.hpp"

#include <queue>
#include <unordered_set>

namespace plotproof::proof {
namespace {

/// Whether the effect adds to its number or takes from it; nothing if it does neither.
std::optional<bool> is_rise(const model::Effect& effect) {
    using Does = model::Effect::Action;
    const model::Number& value = effect.value;
    if (effect.action >= Does::add && effect.action <= Does::take) {
        return (effect.action == Does::add || effect.action == Does::give) !=
               (value.is_literal() && value.literal() < 0);
    }
    if (effect.action != Does::set_number || value.source != model::Number::Source::sum ||
        std::ranges::none_of(value.parts->addends, [&](const auto& each) {
            return each.factor == 1 &&
                   each.number.is({model::Number::Source::variable, effect.target});
        })) {
        return std::nullopt;
    }
    return value.parts->constant >= 0 &&
           std::ranges::all_of(value.parts->addends,
                               [](const auto& each) { return each.factor > 0; });
}

/// A choice that lowers a number without asking for it first, such as an apology, has no price.
bool could_be_price(const model::Model& model, model::Ref holder, model::Ref number) {
    bool is_asked_for = holder.kind == Kind::node || number.kind == Kind::item;
    if (holder.kind == Kind::choice) {
        visit_references(model.choices[holder.index].when, [&](model::Use use, Index index) {
            is_asked_for = is_asked_for || model::Ref{use.kind, index} == number;
        });
    }
    return is_asked_for && holder.kind != Kind::migration;
}

/// For each variable and item that effects both raise and spend, the definitions that spend it.
std::map<model::Ref, std::vector<model::Ref>> spenders_of(const model::Model& model) {
    std::map<model::Ref, std::vector<model::Ref>> spenders;
    std::set<model::Ref> raised;
    visit_logic(model, [&](model::Ref holder, const auto& definition) {
        visit_parts(definition, [&](const auto& part) {
            if constexpr (std::same_as<decltype(part), const model::Effects&>) {
                for_each_effect(part, [&](const model::Effect& effect) {
                    const model::Ref target{kind_changed(effect.action), effect.target};
                    if (is_rise(effect) == true) {
                        raised.insert(target);
                    } else if (is_rise(effect) == false && could_be_price(model, holder, target)) {
                        spenders[target].push_back(holder);
                    }
                });
            }
        });
    });
    std::erase_if(spenders, [&](const auto& entry) { return !raised.contains(entry.first); });
    return spenders;
}

class Finder {
public:
    explicit Finder(Inquiry& inquiry)
        : inquiry_(inquiry), system_(inquiry.system), words_(inquiry.lowered.words.back()),
          cursor_(inquiry.searches.cursor), is_resource_(system_.variables.size()),
          is_free_(system_.edges.size()) {
        for (const Kind kind : {Kind::variable, Kind::item}) {
            for (Index index = 0; index < inquiry.model.count(kind); ++index) {
                const Var var = words_.variable(kind, index);
                is_resource_[var] = system_.variables[var].sort == Variable::Sort::number;
            }
        }
        const std::vector<bool> is_risky = risky_locations();
        std::vector<Digraph::Edge> steps;
        for (EdgeId id = 0; id < system_.edges.size(); ++id) {
            const Edge& edge = system_.edges[id];
            is_free_[id] = is_free(edge) && !(edge.act == Edge::Act::draw && is_risky[edge.from]);
            if (is_free_[id]) {
                steps.push_back({edge.from, edge.to});
            }
        }
        cycles_ = Digraph(system_.locations.size(), steps).components();
    }

    void run() {
        std::vector<Gain> gains;
        std::vector<EdgeId> edges;
        for (const auto& [resource, spenders] : spenders_of(inquiry_.model)) {
            const Var var = words_.variable(resource.kind, resource.index);
            for (const EdgeId id : system_.writers.successors(var)) {
                const Edge& edge = system_.edges[id];
                const auto elsewhere = std::ranges::find_if(
                    spenders, [&](model::Ref each) { return each != holder_of(system_, id); });
                if (is_free_[id] && cycles_[edge.from] == cycles_[edge.to] &&
                    elsewhere != spenders.end() && can_pile_up(edge, var)) {
                    gains.push_back({id, resource, var, *elsewhere});
                    edges.push_back(id);
                }
            }
        }
        Budget& budget = inquiry_.budget;
        budget.attempt(gains.empty() ? 0 : budget.remaining() / 16,
                       [&] { inquiry_.searches.explorer.cover(edges); });
        budget.attempt(budget.remaining() / 8, [&] {
            for (const Gain& gain : gains) {
                budget.attempt(20 * Tuning().first_allowance + 40 * system_.edges.size(),
                               [&] { examine(gain); });
            }
        });
    }

private:
    struct Gain {
        EdgeId edge;
        model::Ref resource;
        Var var;
        model::Ref spender;
    };

    bool has_cost(const Edge& edge) const {
        return std::ranges::any_of(edge.assignments, [&](const Assignment& each) {
            return each.var == system_.day || each.var == words_.variable(Kind::period) ||
                   (is_resource_[each.var] && each.mode == Assignment::Mode::add &&
                    extent(system_, each.amount).high <= 0);
        });
    }

    /// Where a cost can come before the player's next choice. A draw there is a gamble, such as a
    /// fight, and its prize is not free.
    std::vector<bool> risky_locations() const {
        std::vector<Loc> costly;
        std::vector<Digraph::Edge> backward;
        for (const Edge& edge : system_.edges) {
            if (system_.locations[edge.from].is_in_conversation() &&
                edge.act != Edge::Act::choose && !edge.is_outside_help()) {
                backward.push_back({edge.to, edge.from});
                if (has_cost(edge)) {
                    costly.push_back(edge.from);
                }
            }
        }
        return Digraph(system_.locations.size(), backward).reachable_from(std::move(costly));
    }

    bool is_free(const Edge& edge) const {
        const model::Choice* choice = edge.subject.kind == Kind::choice
                                          ? &inquiry_.model.choices[edge.subject.index]
                                          : nullptr;
        return !edge.is_outside_help() && edge.to != system_.sink &&
               (choice == nullptr || (!choice->once && choice->cooldown == 0)) && !has_cost(edge);
    }

    // What is full after a lap or two is only refilled.
    bool can_pile_up(const Edge& edge, Var var) const {
        return std::ranges::any_of(edge.assignments, [&](const Assignment& each) {
            const Interval amounts = extent(system_, each.amount);
            return each.var == var && each.mode == Assignment::Mode::add && amounts.high > 0 &&
                   3 * std::max<Value>(amounts.low, 1) < system_.variables[var].domain.size();
        });
    }

    /// For each location, the free edges from there to the gain.
    std::unordered_map<Loc, unsigned> distances_to(EdgeId gain) const {
        std::unordered_map<Loc, unsigned> distances = {{system_.edges[gain].from, 0}};
        for (std::deque<Loc> pending = {system_.edges[gain].from}; !pending.empty();
             pending.pop_front()) {
            for (const EdgeId id : system_.incoming.successors(pending.front())) {
                inquiry_.budget.spend(10);
                if (is_free_[id] &&
                    distances.try_emplace(system_.edges[id].from, distances[pending.front()] + 1)
                        .second) {
                    pending.push_back(system_.edges[id].from);
                }
            }
        }
        return distances;
    }

    /// The state after the gain is next taken, or none.
    StateId next_gain(StateId from, EdgeId gain,
                      const std::unordered_map<Loc, unsigned>& distances) {
        constexpr std::size_t most_states = 2000;
        std::priority_queue<std::tuple<unsigned, StateId, unsigned>,
                            std::vector<std::tuple<unsigned, StateId, unsigned>>, std::greater<>>
            queue;
        std::unordered_set<std::uint64_t> seen;
        for (queue.emplace(0, from, 0); !queue.empty() && seen.size() < most_states;) {
            const auto [estimate, state, steps] = queue.top();
            queue.pop();
            for (const EdgeId id :
                 system_.locations[inquiry_.searches.archive[state].location].edges()) {
                const auto distance = distances.find(system_.edges[id].to);
                if (!is_free_[id] || distance == distances.end() ||
                    (cursor_.load(state), !cursor_.is_enabled(id))) {
                    continue;
                }
                cursor_.take({id});
                if (id == gain) {
                    return cursor_.save();
                }
                if (seen.insert(signature()).second) {
                    queue.emplace(steps + 2 * distance->second, cursor_.save(), steps + 1);
                }
            }
        }
        return none;
    }

    std::uint64_t signature() const {
        std::uint64_t hash = cursor_.location();
        inquiry_.budget.spend(system_.variables.size() / 4);
        for (Var var = 0; var < system_.variables.size(); ++var) {
            hash = (hash + static_cast<std::uint64_t>(cursor_(var))) * 0x9E3779B97F4A7C15U + 1;
        }
        return hash;
    }

    /// Whether nothing but the gain's own limit stops the lap, and nothing falls.
    bool repeats(StateId from, std::span<const Move> lap, const Gain& gain) {
        constexpr int many_laps = 1500;
        const Interval domain = system_.variables[gain.var].domain;
        cursor_.load(from);
        for (int laps = 0; laps < many_laps; ++laps) {
            const Value before = cursor_(gain.var);
            const std::uint64_t was = laps % 64 == 0 ? signature() : 0;
            for (const Move move : lap) {
                if (!cursor_.is_enabled(move.edge)) {
                    const EdgeId instead = cursor_.forced();
                    return instead != none &&
                           system_.edges[instead].act == Edge::Act::out_of_range &&
                           move.edge == gain.edge;
                }
                cursor_.take(move);
            }
            if (cursor_(gain.var) <= before && before < domain.high) {
                return false;
            }
            if (laps % 64 == 0 && signature() == was) {
                break;
            }
        }
        for (Var var = 0; var < system_.variables.size(); ++var) {
            if (is_resource_[var] && cursor_(var) < inquiry_.searches.archive.value(from, var)) {
                return false;
            }
        }
        return true;
    }

    void examine(const Gain& gain) {
        constexpr int most_tries = 3;
        const model::Ref holder = holder_of(system_, gain.edge);
        StateId state = inquiry_.searches.player.first_after(gain.edge);
        if (state == none || inquiry_.is_reported(Fault::Type::endless_gain, holder)) {
            return;
        }
        const auto distances = distances_to(gain.edge);
        const Archive& archive = inquiry_.searches.archive;
        // The first laps may be special, such as a first meeting.
        for (int tries = 0; tries < most_tries; ++tries) {
            const StateId next = next_gain(state, gain.edge, distances);
            if (next == none) {
                return;
            }
            const Path path = archive.path(next);
            const std::size_t start = archive.path(state).size();
            const std::span<const Move> lap = std::span(path).subspan(start);
            const auto decision = std::ranges::find_if(lap, [&](Move move) {
                return !system_.locations[system_.edges[move.edge].from].is_ordered;
            });
            if (decision != lap.end() && repeats(state, lap, gain)) {
                std::optional<Witness> witness = witness_to_next_stop(
                    inquiry_, next, start + static_cast<std::size_t>(decision - lap.begin()));
                if (witness) {
                    witness->turn = Witness::Turn::loop;
                }
                inquiry_.report({Fault::Type::endless_gain, holder,
                                 concat("can raise ", inquiry_.name(gain.resource),
                                        " again and again at no cost, and ",
                                        inquiry_.name(gain.spender), " spends it"),
                                 std::move(witness)});
                return;
            }
            state = next;
        }
    }

    Inquiry& inquiry_;
    const System& system_;
    const Vocabulary& words_;
    Cursor& cursor_;
    std::vector<bool> is_resource_;
    std::vector<bool> is_free_;
    /// For each location, a number that is equal within a cycle of free edges.
    std::vector<Index> cycles_;
};

} // namespace

bool may_have_endless_gains(const model::Model& model) { return !spenders_of(model).empty(); }

void find_endless_gains(Inquiry& inquiry) { Finder(inquiry).run(); }

} // namespace plotproof::proof
