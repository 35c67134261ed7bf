#include "validation/proof/search/explorer.hpp"

#include "validation/proof/search/target.hpp"

#include <bit>

namespace plotproof::proof {

using Role = Location::Role;

struct Explorer::Rollout {
    Pursuit& pursuit;
    std::uint64_t seed;
    /// Decisions that may still be made without coming nearer.
    std::size_t patience;
    std::size_t width;
    int failures_left;
    Path subgoals = {};
    Path route = {};
    std::size_t decisions = 0;
    float least_gap = Planner::hopeless;
    /// The moves since the aim itself was last planned for, and the gap then.
    Path lap = {};
    float lap_gap = 0;
    Loc lap_start = none;
    bool is_fleeing = false;
    bool has_improved = false;
    /// The last sandbox state that could still finish the story.
    StateId safe = none;
    /// Whether anything but the place has changed since a start was last noted.
    bool has_acted = true;
};

void Explorer::follow_lead() {
    for (; !player_.leads.empty(); player_.leads.pop_back()) {
        const auto [edge, state] = player_.leads.back();
        if (player_.first_after(edge) != none || context_.is_dead(edge)) {
            continue;
        }
        player_.leads.pop_back();
        Pursuit pursuit{{system_.edges[edge].from, edge}};
        Rollout rollout{pursuit, ++draws_, context_.tuning.rollout_length,
                        20 * std::size_t{context_.tuning.plan_width}, 1};
        player_.load(state);
        if (play(rollout) != none) {
            player_.take({edge, any_value(edge)});
            wander();
        }
        return;
    }
}

StateId Explorer::pursue(Pursuit& pursuit) {
    constexpr unsigned most_doublings = 5;
    constexpr int most_failures = 4;
    const Pursuit::Start start = choose_start(pursuit);
    const std::size_t doublings = below(std::min(++pursuit.tries, most_doublings));
    Rollout rollout{pursuit, luck() < 0.5F ? start.seed : ++draws_,
                    context_.tuning.rollout_length << doublings,
                    context_.tuning.plan_width << doublings, most_failures};
    player_.load(start.state);
    const StateId met = play(rollout);
    // A start that looks good may be doomed, and must then make way.
    for (auto cell = pursuit.cells.begin(); !rollout.has_improved && cell != pursuit.cells.end();) {
        const bool is_spent =
            cell->second.state == start.state && ++cell->second.failures > most_failures;
        cell = is_spent ? pursuit.cells.erase(cell) : std::next(cell);
    }
    if (met != none) {
        if (const EdgeId edge = pursuit.aim.edge; edge != none) {
            player_.take({edge, any_value(edge)});
        }
        wander();
    }
    return met;
}

StateId Explorer::head_for(Aim aim) {
    Pursuit pursuit{std::move(aim)};
    Rollout rollout{pursuit, ++draws_, 2 * std::size_t{context_.tuning.rollout_length},
                    4 * std::size_t{context_.tuning.plan_width}, 2};
    return play(rollout);
}

Pursuit::Start Explorer::choose_start(const Pursuit& pursuit) {
    const Aim& aim = pursuit.aim;
    if (!pursuit.cells.empty() && luck() < 0.7F) {
        const auto any = [&] {
            return std::next(pursuit.cells.begin(),
                             static_cast<std::ptrdiff_t>(below(pursuit.cells.size())))
                ->second;
        };
        Pursuit::Start best = any();
        for (std::size_t count = luck() < 0.5F ? 0 : below(12); count > 0; --count) {
            const Pursuit::Start other = any();
            best = other.gap < best.gap ? other : best;
        }
        return best;
    }
    std::vector<Pursuit::Start> starts;
    const std::vector<StateId>& novel = player_.novel_states();
    for (std::size_t count = 1 + below(4); count > 0; --count) {
        starts.push_back({novel[below(novel.size())], ++draws_});
    }
    if (luck() < 0.5F) {
        starts.push_back(last_success_.value_or(Pursuit::Start{novel.front(), 0}));
    }
    if (aim.location != none && player_.first_at(aim.location) != none && luck() < 0.3F) {
        // What was archived just before is likely to lie on the way there.
        const StateId there = player_.first_at(aim.location);
        const auto earlier =
            static_cast<std::size_t>(std::ranges::upper_bound(novel, there) - novel.begin());
        const std::size_t back = below(std::min(earlier, std::size_t{1} << below(6)));
        starts.push_back({pursuit.tries == 0 ? there : novel[earlier - 1 - back], ++draws_});
    }
    return std::ranges::min(starts, {}, [&](const Pursuit::Start& start) {
        const bool is_past =
            aim.location != none &&
            system_.depths[archive_[start.state].location] > system_.depths[aim.location];
        return is_past             ? 10 * Planner::hopeless
               : pursuit.tries > 1 ? planner_.estimate_deeply(aim, archive_.reader(start.state))
                                   : planner_.estimate(aim, archive_.reader(start.state));
    });
}

// In periods.
Value Explorer::time() const {
    const Var period = context_.topology.period;
    return period == none
               ? cursor_(system_.day)
               : cursor_(system_.day) * system_.variables[period].domain.size() + cursor_(period);
}

bool Explorer::is_met(const Aim& aim) {
    const Loc here = cursor_.location();
    return (aim.location != none ? here == aim.location
                                 : system_.locations[here].is_stop() && system_.is_today(here)) &&
           cursor_.holds(aim.condition) && (aim.edge == none || cursor_.is_enabled(aim.edge)) &&
           std::ranges::all_of(
               aim.facts, [&](const Fact& fact) { return fact.range.contains(cursor_(fact.var)); });
}

StateId Explorer::play(Rollout& rollout) {
    const Aim& aim = rollout.pursuit.aim;
    while (!is_met(aim)) {
        const Location& here = system_.locations[cursor_.location()];
        if (here.edges().empty() || player_.is_running_away() ||
            rollout.decisions > rollout.patience) {
            return none;
        }
        if (here.role == Role::sandbox && !hopeful.empty() && rollout.pursuit.tries > 1 &&
            rollout.pursuit.tries % 8 != 0) {
            back_out_if_lost(rollout);
        }
        if (!rollout.route.empty() && cursor_.is_enabled(rollout.route.back().edge)) {
            Move move = rollout.route.back();
            rollout.route.pop_back();
            move.value = move.value == INT32_MIN ? any_value(move.edge) : move.value;
            take(rollout, move);
            continue;
        }
        if (!rollout.route.empty() && !rollout.subgoals.empty() && luck() < 0.5F) {
            rollout.subgoals.pop_back();
        }
        rollout.route.clear();
        EdgeId edge = cursor_.forced();
        if (edge == none) {
            const Loc before = cursor_.location();
            const bool wanders = rollout.pursuit.tries > 0 && luck() < 0.05F;
            const bool has_plan = !wanders && replan(rollout);
            if (!wanders && !has_plan && --rollout.failures_left == 0) {
                return none;
            }
            if (!rollout.route.empty() || cursor_.location() != before) {
                ++rollout.decisions;
                continue;
            }
            edge = has_plan ? way_back(rollout) : none;
            if (edge = edge != none ? edge : any_edge(1000); edge == none) {
                return none;
            }
            ++rollout.decisions;
        }
        take(rollout, {edge, any_value(edge)});
    }
    const StateId met = cursor_.save();
    if (system_.locations[cursor_.location()].role == Role::sandbox) {
        last_success_ = {met, rollout.seed};
    }
    return met;
}

void Explorer::back_out_if_lost(Rollout& rollout) {
    context_.budget.spend(20 * hopeful.size());
    if (all_contain(system_, hopeful, cursor_)) {
        rollout.safe = cursor_.save();
    } else if (rollout.safe != none) {
        player_.load(rollout.safe);
        rollout.subgoals.clear();
        rollout.route.clear();
        rollout.lap_start = none;
        rollout.seed = ++draws_;
    }
}

void Explorer::take(Rollout& rollout, Move move) {
    player_.take(move);
    rollout.lap.push_back(move);
    rollout.has_acted =
        rollout.has_acted ||
        std::ranges::any_of(system_.edges[move.edge].assignments, [this](const Assignment& each) {
            return system_.variables[each.var].sort != Variable::Sort::place;
        });
    if (const auto done = std::ranges::find(rollout.subgoals, move.edge, &Move::edge);
        done != rollout.subgoals.end()) {
        rollout.subgoals.erase(done, rollout.subgoals.end());
    }
}

bool Explorer::replan(Rollout& rollout) {
    const Loc here = cursor_.location();
    const bool is_for_aim = rollout.subgoals.empty();
    rollout.is_fleeing = rollout.is_fleeing && !is_for_aim;
    const Move subgoal = is_for_aim ? Move{none, INT32_MIN} : rollout.subgoals.back();
    const Aim aim =
        is_for_aim ? rollout.pursuit.aim : Aim{system_.edges[subgoal.edge].from, subgoal.edge};
    const Index region = context_.topology.region_of[here];
    // What lies in another conversation is planned for in the sandbox.
    if (region != none && aim.location != none &&
        context_.topology.region_of[aim.location] != region) {
        return true;
    }
    // Most seeds first get out of danger.
    const auto threat = region == none && jitter(rollout.seed, 0) < 0.8F && !rollout.is_fleeing
                            ? planner_.threat(cursor_, rollout.seed)
                            : std::nullopt;
    if (auto escape = threat ? planner_.plan(cursor_, {.location = here, .facts = {*threat}}, 0,
                                             rollout.seed, ++draws_, rollout.width / 4)
                             : std::nullopt) {
        rollout.subgoals = escape->subgoals;
        rollout.route = std::move(escape->route);
        rollout.is_fleeing = true;
        return true;
    }
    auto plan = planner_.plan(cursor_, aim, subgoal.value, rollout.seed, ++draws_, rollout.width);
    // A subgoal that has to wait leaves time for the aim's other needs.
    if (!is_for_aim && plan && plan->is_waiting) {
        rollout.subgoals.clear();
        return replan(rollout);
    }
    if (!plan || rollout.subgoals.size() > rollout.width) {
        rollout.subgoals.clear();
        return false;
    }
    rollout.subgoals.insert(rollout.subgoals.end(), plan->subgoals.begin(), plan->subgoals.end());
    rollout.route = std::move(plan->route);
    // Starts are kept in the sandbox, as a conversation that is nearer may be a point of no return.
    if (rollout.pursuit.tries <= 1) {
        note_distance(rollout, is_for_aim ? plan->gap : Planner::hopeless);
    } else if (region == none
                   ? std::exchange(rollout.has_acted, false)
                   : is_for_aim && system_.locations[system_.today().sandbox].edges().empty()) {
        note_start(rollout);
    }
    if (is_for_aim) {
        repeat_lap(rollout, plan->gap);
    }
    return true;
}

void Explorer::note_distance(Rollout& rollout, float gap) {
    if (gap < rollout.least_gap) {
        rollout.least_gap = gap;
        rollout.decisions = 0;
    }
}

void Explorer::note_start(Rollout& rollout) {
    Pursuit& pursuit = rollout.pursuit;
    const float gap = planner_.estimate_deeply(pursuit.aim, std::cref(cursor_));
    note_distance(rollout, gap);
    const Pursuit::Start start{none, rollout.seed, time(), gap};
    const auto keep = [&](int cell, auto merit) {
        const auto known = pursuit.cells.find(cell);
        const bool is_better = known == pursuit.cells.end() || merit(start) < merit(known->second);
        if (is_better || (merit(start) == merit(known->second) && luck() < 0.1F)) {
            rollout.has_improved = rollout.has_improved || is_better;
            (pursuit.cells[cell] = start).state = cursor_.save();
        }
    };
    // About sixteen cells for each doubling, worked out without a library's rounding.
    const auto cell_of = [](float size) {
        return static_cast<int>(std::bit_cast<std::uint32_t>(size) >> 19U);
    };
    if (gap < Planner::hopeless) {
        keep(cell_of(4 + gap), [](const Pursuit::Start& each) { return each.time; });
        keep(-cell_of(static_cast<float>(32 + start.time)),
             [](const Pursuit::Start& each) { return each.gap; });
    }
}

// A far limit is reached by doing again whatever has brought it nearer.
void Explorer::repeat_lap(Rollout& rollout, float gap) {
    constexpr float far = 200;
    const Pursuit& pursuit = rollout.pursuit;
    const Path lap = std::exchange(rollout.lap, {});
    const bool is_lap = std::exchange(rollout.lap_start, cursor_.location()) == cursor_.location();
    if (std::exchange(rollout.lap_gap, gap) < gap || !is_lap || gap < far || lap.empty()) {
        return;
    }
    float nearest = planner_.estimate(pursuit.aim, std::cref(cursor_));
    for (std::size_t laps = 1; nearest > far / 2; ++laps) {
        for (const Move move : lap) {
            if (!cursor_.is_enabled(move.edge)) {
                return;
            }
            player_.take(move);
        }
        const auto is_nearer = [&] {
            const float now = planner_.estimate(pursuit.aim, std::cref(cursor_));
            return std::exchange(nearest, now) > now;
        };
        if ((laps % 64 == 0 || std::has_single_bit(laps)) && !is_nearer()) {
            return;
        }
    }
}

EdgeId Explorer::way_back(const Rollout& rollout) {
    const Location& here = system_.locations[cursor_.location()];
    const Loc target = rollout.pursuit.aim.location;
    const Index side = target != none ? system_.locations[target].side
                                      : static_cast<Index>(system_.sides.size() - 1);
    EdgeId best = none;
    float least = Planner::hopeless;
    for (const EdgeId id : here.role == Role::sandbox && side == here.side
                               ? std::views::iota(EdgeId{0}, EdgeId{0})
                               : here.edges()) {
        const Edge& edge = system_.edges[id];
        const bool is_update = edge.act == Edge::Act::update;
        if (is_update ? edge.arm > side
                      : edge.act == Edge::Act::write_host || here.role == Role::sandbox) {
            continue;
        }
        // Each seed has its own habits, and keeps to them unless they lead round in circles.
        const float cost = (is_update ? 0 : context_.topology.cost_back[edge.to]) +
                           3 * jitter(rollout.seed, id) + (is_update ? 3.0F : 1.0F) * luck();
        if (cost < least && cursor_.is_enabled(id)) {
            least = cost;
            best = id;
        }
    }
    return best;
}

// One that is not yet taken, if a short look finds one.
EdgeId Explorer::any_edge(std::size_t most_tries) {
    constexpr std::size_t look = 48;
    const auto edges = system_.locations[cursor_.location()].edges();
    const bool may_have_help = luck() < 0.03F;
    // The stride has no factor in common with any count that is less.
    constexpr std::size_t stride = 4'000'037;
    const std::size_t first = below(edges.size());
    EdgeId found = none;
    for (std::size_t count = 0;
         count < std::min<std::size_t>(edges.size(), most_tries) && (found == none || count < look);
         ++count) {
        const EdgeId id =
            edges[static_cast<std::ptrdiff_t>((first + count * stride) % edges.size())];
        const bool is_new = player_.first_after(id) == none;
        if ((found == none || is_new) && (may_have_help || !system_.edges[id].is_outside_help()) &&
            cursor_.is_enabled(id)) {
            if (is_new) {
                return id;
            }
            found = id;
        }
        context_.budget.spend(4);
    }
    return found;
}

std::int32_t Explorer::any_value(EdgeId id) {
    const Edge& edge = system_.edges[id];
    if (!edge.takes_value()) {
        return 0;
    }
    const Assignment& input = edge.assignments[0];
    const Interval span = context_.topology.hints.spans[input.var];
    return static_cast<std::int32_t>(input.bounds.clamp(
        span.low + static_cast<Value>(below(static_cast<std::size_t>(span.size())))));
}

void Explorer::cover(const std::vector<EdgeId>& edges) {
    constexpr unsigned most_tries = 12;
    std::vector<Pursuit> pursuits;
    pursuits.reserve(edges.size());
    for (const EdgeId id : edges) {
        pursuits.push_back({{system_.edges[id].from, id}});
    }
    wander();
    for (unsigned round = 0; round < most_tries; ++round) {
        for (Pursuit& pursuit : pursuits) {
            while (!player_.leads.empty() && player_.first_after(pursuit.aim.edge) == none) {
                follow_lead();
            }
            if (player_.first_after(pursuit.aim.edge) == none) {
                pursue(pursuit);
            }
        }
    }
}

void Explorer::wander() {
    std::size_t novelties = player_.novelties();
    for (unsigned stale = 0; stale < context_.tuning.patience && !player_.is_running_away();) {
        EdgeId edge = cursor_.forced();
        if (edge == none) {
            stale = novelties == player_.novelties() ? stale + 1 : 0;
            novelties = player_.novelties();
            edge = system_.locations[cursor_.location()].edges().empty()
                       ? none
                       : any_edge(player_.leads.empty() ? 1000 : 100);
        }
        if (edge == none) {
            return;
        }
        player_.take({edge, any_value(edge)});
    }
}

} // namespace plotproof::proof
