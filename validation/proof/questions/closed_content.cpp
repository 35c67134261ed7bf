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

    /// The variables that have a value in the new game which they can never have from the save.
    std::vector<Var> lacking(StateId save, const ValueSets* from_save) const {
        std::vector<Var> vars;
        inquiry_.budget.spend(4 * system_.variables.size());
        for (Var var = 0; var < system_.variables.size(); ++var) {
            const Value value = games_.fresh(var);
            if (searches_.archive.value(save, var) != value &&
                inquiry_.topology.changes[var].is_read &&
                (from_save == nullptr || !from_save->may_hold(Fact{var, Interval::just(value)}))) {
                vars.push_back(var);
            }
        }
        return vars;
    }

    void compare() {
        const StateId save = load_old_game();
        if (save == none || lacking(save, nullptr).empty()) {
            return;
        }
        const ValueSets from_save(inquiry_.context, searches_.archive, save, Game::strict);
        if (lacking(save, &from_save).empty()) {
            return;
        }
        const StateId fresh = games_.fresh.save();
        const ValueSets from_fresh(inquiry_.context, searches_.archive, fresh, Game::strict);
        const Pair pair{save, fresh, from_save, from_fresh};
        if (has_stranded_saves_ && is_stranded(pair)) {
            return;
        }
        bool is_explained = false;
        for (const auto& [subject, edge] : closed_ways(pair)) {
            is_explained = note(pair, subject, {.scope = WayOut::Scope::stops, .exits = {edge}}) ||
                           is_explained;
        }
        for (const auto [subject, condition] :
             is_explained ? std::span<const Claim>() : system_.claims) {
            if (subject.kind != Kind::invariant && from_fresh.may_hold(condition) &&
                !from_save.may_hold(condition)) {
                note(pair, subject, {.scope = WayOut::Scope::stops, .goal = condition});
            }
        }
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

    /// The first choices, and nodes behind an arm, that only the new game may come to.
    std::map<model::Ref, EdgeId> closed_ways(const Pair& pair) const {
        std::map<model::Ref, EdgeId> ways;
        std::vector<model::Ref> open;
        inquiry_.budget.spend(system_.edges.size());
        for (EdgeId id = 0; id < system_.edges.size(); ++id) {
            const Edge& edge = system_.edges[id];
            const bool is_choice = edge.act == Act::choose || edge.act == Act::choose_automatically;
            if (pair.from_save.may_take(id)) {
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

    /// Returns whether the subject is known to be closed, by this pair or an earlier one.
    bool note(const Pair& pair, model::Ref subject, const WayOut& aim) {
        constexpr int most_tries = 3;
        if (found.contains(subject) || ++tries_[subject] > most_tries) {
            return found.contains(subject);
        }
        Budget& budget = inquiry_.budget;
        return budget.aside(std::min(100 * Tuning().first_allowance, budget.remaining() / 16), [&] {
            Precision precision;
            if (searches_.find_loss(aim, pair.fresh, precision)) {
                throw Undecided();
            }
            const std::vector<Var> differing = lacking(pair.save, &pair.from_save);
            std::vector<Var> causes;
            std::vector<std::string> names;
            for (const auto& entry : pair.from_save.certificate(searches_.target_of(aim)).visible) {
                if (std::ranges::binary_search(differing, entry.first)) {
                    causes.push_back(entry.first);
                    names.push_back(system_.variables[entry.first].name);
                }
            }
            std::ranges::sort(names);
            const auto is_released = [&](model::Ref ref) { return games_.is_released(ref); };
            found.emplace(subject,
                          ClosedContent{subject, std::move(names),
                                        plain_catch_up(inquiry_, pair.fresh, causes, is_released),
                                        inquiry_.witness(pair.save)});
        });
    }

    Inquiry& inquiry_;
    const System& system_;
    Searches& searches_;
    bool has_stranded_saves_;
    Lockstep games_;

    std::map<model::Ref, int> tries_;
};

/// Plays a new game of today's content to as many of the edges as the allowance lasts for.
void explore(Inquiry& inquiry, const std::vector<EdgeId>& edges, Ticks allowance) {
    constexpr unsigned most_tries = 12;
    const System& system = inquiry.system;
    Player& player = inquiry.searches.player;
    Explorer& explorer = inquiry.searches.explorer;
    std::vector<Pursuit> pursuits;
    pursuits.reserve(edges.size());
    for (const EdgeId id : edges) {
        pursuits.push_back({{system.edges[id].from, id}});
    }
    inquiry.budget.attempt(allowance, [&] {
        player.begin_only_by(system.locations[system.start].end_edge - 1);
        explorer.wander();
        for (unsigned round = 0; round < most_tries; ++round) {
            for (Pursuit& pursuit : pursuits) {
                while (!player.leads.empty() && player.first_after(pursuit.aim.edge) == none) {
                    explorer.follow_lead();
                }
                if (player.first_after(pursuit.aim.edge) == none) {
                    explorer.pursue(pursuit);
                }
            }
        }
    });
}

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
    explore(inquiry, {edges.begin(), edges.end()}, budget.remaining() / 32);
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
