#include "validation/proof/questions/closed_content.hpp"

#include "validation/proof/questions/catch_up.hpp"
#include "validation/proof/search/lockstep.hpp"

#include <bit>

namespace plotproof::proof {
namespace {

using Act = Edge::Act;

/// An old save, loaded in today's content, and the new game that has made the same decisions.
struct Pair {
    StateId save;
    StateId fresh;
    std::span<const Var> differing;
    const ValueSets& from_save;
    const ValueSets& from_fresh;
};

/// The search among the saves of one release.
class Search {
public:
    Search(Inquiry& inquiry, Index side, bool has_stranded_saves)
        : inquiry_(inquiry), system_(inquiry.system), searches_(inquiry.searches),
          has_stranded_saves_(has_stranded_saves),
          games_(inquiry.context, searches_.archive, side,
                 inquiry.lowered.words[side].heirs().back().upgrade) {}

    std::vector<EdgeId> changed_edges() const { return games_.changed_edges(); }

    /// Follows the way of today's content to the state, and plays on at random.
    void play_through(StateId state, std::uint64_t seed) {
        Path wishes = searches_.archive.path(state);
        const std::size_t most = 4 * wishes.size() + 100;
        std::erase_if(wishes, [&](Move move) {
            return !is_decision(system_, move.edge) || system_.edges[move.edge].act == Act::begin;
        });
        games_.start();

        for (std::size_t next = 0, steps = 0; next < wishes.size(); ++steps) {
            const Loc here = games_.fresh.location();
            const bool is_due = system_.edges[wishes[next].edge].from == here;
            // The rest of a conversation that play has left is passed over.
            if (!is_due && here == system_.today().sandbox) {
                ++next;
                continue;
            }
            if (steps > most ||
                !games_.step(is_due ? std::optional(wishes[next++]) : std::nullopt, seed + steps)) {
                return;
            }
        }
        constexpr std::size_t laps = 200;
        for (std::size_t steps = 0, stops = 0; steps < laps; ++steps) {
            if (games_.is_level() &&
                (std::has_single_bit(++stops) || jitter(seed, steps) < 0.02F)) {
                compare();
            }
            if (!games_.step(std::nullopt, ~seed + steps)) {
                return;
            }
        }
    }

    std::map<model::Ref, ClosedContent> found;

private:
    /// None if the save does not load and come to a stop.
    StateId load_old_game() {
        Cursor& cursor = searches_.cursor;
        cursor.load(games_.old.save());
        for (unsigned steps = 0; !system_.is_todays_stop(cursor.location()); ++steps) {
            const auto edges = system_.locations[cursor.location()].edges();
            const auto next = std::ranges::find_if(edges, [&](EdgeId id) {
                return (steps > 0 || system_.edges[id].act == Act::update) && cursor.is_enabled(id);
            });
            if (next == edges.end() || steps > inquiry_.request.tuning.silent_run) {
                return none;
            }
            cursor.take({*next});
        }
        return cursor.save();
    }

    /// The variables that are read, and have another value in the new game.
    std::vector<Var> differing(StateId save) const {
        std::vector<Var> vars;
        inquiry_.budget.spend(4 * system_.variables.size());
        for (Var var = 0; var < system_.variables.size(); ++var) {
            if (searches_.archive.value(save, var) != games_.fresh(var) &&
                inquiry_.topology.changes[var].is_read) {
                vars.push_back(var);
            }
        }
        return vars;
    }

    void compare() {
        const StateId save = load_old_game();
        const std::vector<Var> vars = save != none ? differing(save) : std::vector<Var>();
        if (vars.empty()) {
            return;
        }
        // The host may write its variables in either game.
        const StateId fresh = games_.fresh.save();
        const ValueSets from_save(inquiry_.context, searches_.archive, save, Game::strict, true);
        const ValueSets from_fresh(inquiry_.context, searches_.archive, fresh, Game::strict, true);
        const Pair pair{save, fresh, vars, from_save, from_fresh};
        if (has_stranded_saves_ && is_stranded(pair)) {
            return;
        }
        bool is_explained = false;
        for (const auto& [subject, edge] : first_ways(pair)) {
            is_explained = examine(pair, subject, {system_.edges[edge].from, edge}) || is_explained;
        }
        for (const auto [subject, condition] :
             is_explained ? std::span<const Claim>() : system_.claims) {
            if (subject.kind != Kind::invariant && from_fresh.may_hold(condition) &&
                (!from_save.may_hold(condition) || counts_what_differs(pair, condition))) {
                examine(pair, subject, {none, none, condition});
            }
        }
    }

    bool counts_what_differs(const Pair& pair, FormulaId formula) const {
        bool is_found = false;
        for_each_variable(system_, formula, [&](Var var) {
            is_found = is_found || (system_.variables[var].sort == Variable::Sort::number &&
                                    std::ranges::binary_search(pair.differing, var));
        });
        return is_found;
    }

    bool is_stranded(const Pair& pair) const {
        const auto has_lost = [&](const WayOut& question) {
            const Target target = searches_.target_of(question);
            return pair.from_save.may_hold(question.from) && !pair.from_save.may_reach(target) &&
                   pair.from_fresh.may_reach(target);
        };
        return has_lost({.scope = WayOut::Scope::stops, .havens = finishes(system_.today())}) ||
               std::ranges::any_of(std::views::values(system_.promises), has_lost);
    }

    /// The first choices, and nodes behind an arm, that may be closed to the save alone. Value sets
    /// cannot tell that of a way which needs enough of something.
    std::map<model::Ref, EdgeId> first_ways(const Pair& pair) const {
        std::map<model::Ref, EdgeId> ways;
        std::vector<model::Ref> open;
        inquiry_.budget.spend(system_.edges.size());
        for (EdgeId id = 0; id < system_.edges.size(); ++id) {
            const Edge& edge = system_.edges[id];
            const bool is_choice = edge.act == Act::choose || edge.act == Act::choose_automatically;
            if (pair.from_save.may_take(id) && !counts_what_differs(pair, edge.guard)) {
                open.insert(open.end(), {{Kind::node, edge.enters},
                                         {Kind::choice, is_choice ? edge.subject.index : none}});
            } else if (!pair.from_fresh.may_take(id) || !pair.from_save.may_come_to(edge.from)) {
                continue;
            } else if (is_choice) {
                ways.emplace(edge.subject, id);
            } else if (edge.act == Act::take_arm) {
                const auto& branch =
                    std::get<model::Branch>(inquiry_.model.nodes[edge.subject.index].exit);
                ways.emplace(model::Ref{Kind::node, branch.arms[edge.arm].to.node}, id);
            }
        }
        for (const model::Ref ref : ways.empty() ? std::span<model::Ref>() : open) {
            ways.erase(ref);
        }
        std::erase_if(ways, [&](const auto& way) {
            return way.first.index == none || games_.has_only_old_seen(way.first);
        });
        return ways;
    }

    /// Every way to the subject, under whatever callers.
    WayOut ways_to(model::Ref subject, const Aim& aim) const {
        WayOut ways{.scope = WayOut::Scope::stops,
                    .goal = aim.edge == none ? aim.condition : falsity};
        inquiry_.budget.spend(system_.edges.size());
        for (EdgeId id = 0; id < system_.edges.size() && aim.edge != none; ++id) {
            const Edge& edge = system_.edges[id];
            if (system_.is_today(edge.from) &&
                (subject.kind == Kind::node ? edge.enters == subject.index
                                            : edge.subject == subject && !edge.is_fault())) {
                ways.exits.push_back(id);
            }
        }
        return ways;
    }

    /// What keeps the save from the aim for good, if that can be shown and is not plainly the
    /// consequence of another loss.
    std::optional<Closure> obstacle(const Pair& pair, const WayOut& ways, const Aim& aim) {
        if (const Target target = searches_.target_of(ways); !pair.from_save.may_reach(target)) {
            return pair.from_save.certificate(target);
        }
        const auto is_lost = [&](std::vector<Loc> havens) {
            Precision precision;
            return searches_
                .find_loss({.scope = WayOut::Scope::stops, .havens = std::move(havens)}, pair.save,
                           precision)
                .has_value();
        };
        const auto is_hosts = [&](const auto& visible) {
            return std::ranges::any_of(system_.writers.successors(visible.first), [&](EdgeId id) {
                return system_.edges[id].act == Act::write_host;
            });
        };
        Precision precision;
        std::optional<Closure> closure = searches_.find_loss(ways, pair.save, precision);
        if (closure && (std::ranges::any_of(closure->visible, is_hosts) ||
                        (aim.location != none && is_lost({aim.location})) ||
                        (has_stranded_saves_ && is_lost(finishes(system_.today()))))) {
            closure.reset();
        }
        return closure;
    }

    bool can_new_game_reach(const Pair& pair, const WayOut& ways, const Aim& aim) {
        Precision precision;
        searches_.player.load(pair.fresh);
        return searches_.explorer.head_for(aim) != none ||
               !searches_.find_loss(ways, pair.fresh, precision);
    }

    ClosedContent describe(const Pair& pair, model::Ref subject, const Aim& aim,
                           const Closure& obstacle) {
        std::set<Var> needed;
        std::ranges::copy(std::views::keys(obstacle.visible), inserter(needed, needed.end()));
        for_each_variable(
            system_, aim.edge != none ? system_.edges[aim.edge].guard : aim.condition,
            [&](Var var) {
                if (!pair.from_save.may_hold(
                        Fact{var, Interval::just(searches_.archive.value(pair.fresh, var))})) {
                    needed.insert(var);
                }
            });
        std::vector<Var> causes;
        std::ranges::set_intersection(needed, pair.differing, back_inserter(causes));
        std::vector<std::string> names(causes.size());
        std::ranges::transform(causes, names.begin(),
                               [&](Var var) { return system_.variables[var].name; });
        std::ranges::sort(names);
        const auto is_released = [&](model::Ref ref) { return games_.is_released(ref); };
        return {subject, std::move(names),
                plain_catch_up(inquiry_, pair.fresh, causes, is_released),
                inquiry_.witness(pair.save)};
    }

    /// Returns whether the subject is known to be closed, by this pair or an earlier one. Each
    /// subject has an allowance of its own, which is larger where value sets have shown the loss.
    bool examine(const Pair& pair, model::Ref subject, const Aim& aim) {
        Budget& budget = inquiry_.budget;
        const bool is_shown = aim.edge != none ? !pair.from_save.may_take(aim.edge)
                                               : !pair.from_save.may_hold(aim.condition);
        const Ticks allowance = (is_shown ? 100 : 1) * Tuning().first_allowance;
        Ticks& spent = spent_on_[subject];
        if (!found.contains(subject) && spent < allowance) {
            const Ticks before = budget.spent();
            budget.attempt(allowance, [&] {
                const WayOut ways = ways_to(subject, aim);
                if (const auto closure = obstacle(pair, ways, aim);
                    closure && can_new_game_reach(pair, ways, aim)) {
                    found.emplace(subject, describe(pair, subject, aim, *closure));
                }
            });
            spent += budget.spent() - before;
        }
        return found.contains(subject);
    }

    Inquiry& inquiry_;
    const System& system_;
    Searches& searches_;
    bool has_stranded_saves_;
    Lockstep games_;

    std::map<model::Ref, Ticks> spent_on_;
};

} // namespace

std::vector<ClosedContent> find_closed_content(Inquiry& inquiry, bool has_stranded_saves) {
    constexpr unsigned most_rounds = 16;
    const System& system = inquiry.system;
    Budget& budget = inquiry.budget;
    std::deque<Search> searches;
    std::map<EdgeId, std::set<Index>> changed_since;
    for (Index side = 0; side + 1 < system.sides.size(); ++side) {
        for (const EdgeId id :
             searches.emplace_back(inquiry, side, has_stranded_saves).changed_edges()) {
            changed_since[id].insert(side);
        }
    }
    const auto edges = std::views::keys(changed_since);
    budget.attempt(budget.remaining() / 32, [&] {
        inquiry.searches.player.begin_only_by(system.locations[system.start].end_edge - 1);
        inquiry.searches.explorer.cover({edges.begin(), edges.end()});
    });
    std::map<StateId, std::set<Index>> trials;
    for (Index side = 0; side < searches.size(); ++side) {
        trials[Archive::start].insert(side);
    }
    for (auto& [id, sides] : changed_since) {
        if (const StateId state = inquiry.searches.player.first_after(id); state != none) {
            trials[state].merge(sides);
        }
    }
    // Each change is tried on the last release before it. Earlier ones follow for as long as they
    // show a loss. More is tried only while that is cheap.
    const Ticks before = budget.spent();
    const auto is_cheap = [&] { return budget.spent() - before < 50 * Tuning().first_allowance; };
    budget.attempt(budget.remaining() / 4, [&] {
        for (std::uint64_t round = 0; round < most_rounds && (round == 0 || is_cheap()); ++round) {
            for (const auto& trial : trials) {
                for (const Index side : trial.second | std::views::reverse) {
                    Search& search = searches[side];
                    const std::size_t known = search.found.size();
                    budget.attempt(budget.remaining() / 32, [&] {
                        search.play_through(trial.first,
                                            round << 48U | std::uint64_t{trial.first} << 16U);
                    });
                    if (search.found.size() == known && !is_cheap()) {
                        break;
                    }
                }
            }
        }
    });
    std::vector<ClosedContent> found;
    for (const Version& release : inquiry.request.releases) {
        for (Index side = 0; side < searches.size(); ++side) {
            for (ClosedContent each : std::views::values(searches[side].found)) {
                each.witness.release = release.name;
                if (has_same_logic(release, inquiry.history.versions[side])) {
                    found.push_back(std::move(each));
                }
            }
        }
    }
    return found;
}

} // namespace plotproof::proof
