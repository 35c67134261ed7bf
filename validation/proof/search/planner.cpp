#include "validation/proof/search/planner.hpp"

#include "validation/proof/search/macros.hpp"
#include "validation/proof/search/target.hpp"

#include <queue>

namespace plotproof::proof {
namespace {

using Mode = Assignment::Mode;
using Sort = Variable::Sort;
template <class T>
using Cheapest =
    std::priority_queue<std::pair<float, T>, std::vector<std::pair<float, T>>, std::greater<>>;

/// Calls visit(negated guard) for each live edge that would be taken in place of this one.
void for_each_rival(const Context& context, EdgeId id, const auto& read, auto visit) {
    const Edge& edge = context.system.edges[id];
    const Location& from = context.system.locations[edge.from];
    // Another automatic interaction will usually let this one have its turn.
    if ((from.is_ordered && from.role != Location::Role::arrival) || edge.is_fallback) {
        context.budget.spend(Ticks{3} * (id - from.first_edge));
        for (EdgeId rival = from.first_edge; rival < id; ++rival) {
            const FormulaId guard = context.system.edges[rival].guard;
            if (!context.is_dead(rival) && holds(context.system, guard, read)) {
                visit(negation(guard));
            }
        }
    }
}

} // namespace

Planner::Planner(const Context& context)
    : context_(context), system_(context.system), visits_(system_.locations.size()),
      queued_in_(system_.edges.size()) {
    for (const auto& entry : system_.automatics) {
        const Edge& edge = system_.edges[entry.first];
        std::ranges::copy_if(
            facts_in(system_, edge.is_deadline ? edge.guard : truth), back_inserter(hazards_),
            [this](const Fact& fact) { return system_.variables[fact.var].sort == Sort::number; });
    }
}

float Planner::gap(const Need& need, Value value) const {
    if (need.range.contains(value) != need.is_outside) {
        return 0;
    }
    const Topology::Changes& changes = context_.topology.changes[need.var];
    const Sort sort = system_.variables[need.var].sort;
    const Interval domain = system_.variables[need.var].domain;
    const auto steps_to = [&](Interval range) {
        const Value stride = range.low > value ? changes.rise : changes.fall;
        if (range.is_empty() || (stride == 0 && range.meet(changes.values).is_empty())) {
            return hopeless;
        }
        // Time passes whatever the player does, so a wait counts for little.
        if (sort == Sort::number || sort == Sort::date) {
            const float steps = static_cast<float>(std::abs(range.clamp(value) - value)) /
                                static_cast<float>(std::max<Value>(stride, 1));
            return 1 + (stride == 0 ? 0 : sort == Sort::date ? steps / 256 : steps);
        }
        return sort == Sort::symbol ? 1.0F : 0.1F;
    };
    return !need.is_outside ? steps_to(need.range.meet(domain))
                            : std::min(steps_to({domain.low, need.range.low - 1}),
                                       steps_to({need.range.high + 1, domain.high}));
}

// Of a sum, one variable is to move while the others stay.
Planner::Need Planner::need_of(FormulaId id, const auto& read, std::uint64_t luck) const {
    const Formula& formula = system_.formulas[id];
    if (formula.only != none) {
        return {formula.only, formula.range, is_negated(id)};
    }
    Value sum = 0;
    for (const auto [var, factor] : formula.term.addends) {
        sum += factor * read(var);
    }
    std::optional<std::pair<float, Need>> best;
    for (const auto [var, factor] : formula.term.addends) {
        const Need need{var,
                        formula.range.plus(Interval::just(factor * read(var) - sum)).over(factor),
                        is_negated(id)};
        const float cost = gap(need, read(var)) * (luck == 0 ? 1 : 0.1F + jitter(luck, var));
        if (!best || cost < best->first) {
            best.emplace(cost, need);
        }
    }
    return best.value_or(std::pair(0, Need{})).second;
}

float Planner::gap(FormulaId id, const auto& read) {
    const Formula& formula = system_.formulas[id];
    context_.budget.spend(3);
    if (formula.is_comparison()) {
        const Need need = need_of(id, read, 0);
        const float direct = gap(need, read(need.var));
        return direct + (depth_left_ > 0 && direct > 0 && direct < hopeless
                             ? gap_to_writers(id, need, std::cref(read))
                             : 0);
    }
    float total = is_negated(id) ? hopeless : 0;
    for (const FormulaId operand : formula.operands) {
        total = is_negated(id) ? std::min(total, gap(negation(operand), read))
                               : total + gap(operand, read);
    }
    return total;
}

float Planner::gap_of_edge(EdgeId edge, const auto& read) {
    float total = gap(system_.edges[edge].guard, read);
    for_each_rival(context_, edge, read, [&](FormulaId wanted) { total += gap(wanted, read); });
    return total;
}

float Planner::gap_to_writers(FormulaId id, const Need& need,
                              const std::function<Value(Var)>& read) {
    constexpr std::size_t few_writers = 8;
    constexpr float far = 30;
    const auto writers = system_.writers.successors(need.var);
    if (is_everyday(system_.variables[need.var]) ||
        writers.size() > few_writers * system_.sides.size()) {
        return 0;
    }
    // What two needs share is counted once.
    if (!expanded_.insert(id).second) {
        return 0;
    }
    const Value now = read(need.var);
    std::vector<float> totals;
    --depth_left_;
    for (const EdgeId edge : writers) {
        const auto helps = [&](const Assignment& each) {
            const Value result = each.amount.constant + (each.mode == Mode::add ? now : 0);
            return each.var == need.var &&
                   (!each.amount.is_constant() || gap(need, result) < gap(need, now));
        };
        if (!context_.is_dead(edge) && system_.is_today(system_.edges[edge].from) &&
            std::ranges::any_of(system_.edges[edge].assignments, helps)) {
            totals.push_back(estimate({system_.edges[edge].from, edge}, read));
        }
    }
    ++depth_left_;
    // A number that is many steps away may well need several writers.
    std::ranges::sort(totals);
    float total = 0;
    for (std::size_t index = 0; index < totals.size() && static_cast<float>(index) < gap(need, now);
         ++index) {
        total += (totals[index] < hopeless ? totals[index]
                  : index == 0             ? far
                                           : 0) *
                 (index == 0 ? 1 : 0.5F);
    }
    return total;
}

float Planner::estimate_deeply(const Aim& aim, const std::function<Value(Var)>& read) {
    constexpr int deepest = 10;
    expanded_.clear();
    depth_left_ = deepest;
    const float total = estimate(aim, read);
    depth_left_ = 0;
    return total;
}

float Planner::estimate(const Aim& aim, const std::function<Value(Var)>& read) {
    constexpr int longest = 30;
    float total = gap(aim.condition, read) + (aim.edge != none ? gap_of_edge(aim.edge, read) : 0);
    for (const Fact& fact : aim.facts) {
        total += gap({fact.var, fact.range}, read(fact.var));
    }
    EdgeId edge = aim.location != none ? context_.topology.way_in[aim.location] : none;
    for (int step = 0; step < longest && edge != none; ++step) {
        total += gap_of_edge(edge, read);
        edge = context_.topology.way_in[system_.edges[edge].from];
    }
    return total;
}

void Planner::collect(FormulaId id, const Cursor& cursor, std::uint64_t luck) {
    const Formula& formula = system_.formulas[id];
    if (cursor.holds(id)) {
        return;
    }
    if (formula.is_comparison()) {
        needs_.push_back(need_of(id, cursor, luck));
    } else if (!is_negated(id)) {
        for (const FormulaId operand : formula.operands) {
            collect(operand, cursor, luck);
        }
    } else if (!formula.operands.empty()) {
        collect(negation(std::ranges::min(formula.operands, {},
                                          [&](FormulaId operand) {
                                              return gap(negation(operand), cursor) *
                                                     (0.3F + jitter(luck, operand));
                                          })),
                cursor, luck);
    }
}

void Planner::collect_for_edge(EdgeId edge, const Cursor& cursor, std::uint64_t luck) {
    collect(system_.edges[edge].guard, cursor, luck);
    for_each_rival(context_, edge, cursor,
                   [&](FormulaId wanted) { collect(wanted, cursor, luck); });
}

// What the edge would add to the gaps of the next few on the route.
float Planner::harm(EdgeId id, const Cursor& cursor) {
    constexpr int few = 8;
    if (std::ranges::none_of(system_.edges[id].assignments, sets_constant)) {
        return 0;
    }
    const auto after = after_move(system_, {id}, cursor);
    float total = 0;
    EdgeId next = visits_[system_.edges[id].to].next;
    for (int count = 0; count < few && next != none;
         ++count, next = visits_[system_.edges[next].to].next) {
        const FormulaId guard = system_.edges[next].guard;
        total += guard != truth && cursor.holds(guard) && !holds(system_, guard, after) ? 2 : 0;
    }
    context_.budget.spend(30);
    return total;
}

Loc Planner::find_route(const Cursor& cursor, Loc target, std::uint64_t seed, float& total) {
    constexpr int most_locations = 400;
    const Loc here = cursor.location();
    ++searches_;
    route_.clear();
    visits_[target] = {searches_, 0, none};
    Cheapest<Loc> queue;
    queue.emplace(0, target);
    for (int count = 0; count < most_locations && !queue.empty(); ++count) {
        const auto [cost, location] = queue.top();
        queue.pop();
        const Location::Role role = system_.locations[location].role;
        if (location == here || role == Location::Role::arrival ||
            role == Location::Role::sandbox) {
            for (EdgeId edge = visits_[location].next; edge != none;
                 edge = visits_[system_.edges[edge].to].next) {
                route_.push_back(edge);
            }
            total += cost;
            return location;
        }
        for (const EdgeId id : cost == visits_[location].cost
                                   ? system_.incoming.successors(location)
                                   : std::span<const EdgeId>()) {
            const Loc from = system_.edges[id].from;
            context_.budget.spend(12);
            if (context_.is_dead(id) || system_.depths[from] < system_.depths[here] ||
                system_.locations[from].side < system_.locations[here].side) {
                continue;
            }
            const float further = cost + 0.001F + 0.01F * jitter(seed, id) +
                                  gap_of_edge(id, cursor) + harm(id, cursor);
            if (further < hopeless &&
                (visits_[from].search != searches_ || further < visits_[from].cost)) {
                visits_[from] = {searches_, further, id};
                queue.emplace(further, from);
            }
        }
    }
    return none;
}

const Planner::Helpers& Planner::helpers(Var var, Index side) {
    const auto [entry, is_new] = helpers_.try_emplace(std::uint64_t{var} << 32U | side);
    Helpers& found = entry->second;
    if (!is_new) {
        return found;
    }
    for (const EdgeId id : system_.writers.successors(var)) {
        const Edge& edge = system_.edges[id];
        const Location& from = system_.locations[edge.from];
        if (from.side != side || (edge.is_outside_help() && from.role != Location::Role::sandbox)) {
            continue;
        }
        // A date is set, and then moved on.
        const auto writes = [&](const Assignment& each) { return each.var == var; };
        const Assignment& last =
            *std::ranges::find_if(edge.assignments | std::views::reverse, writes);
        if (sets_constant(last)) {
            found.setters.emplace_back(last.amount.constant, id);
        } else {
            found.movers.push_back(id);
        }
    }
    std::ranges::sort(found.setters);
    std::ranges::stable_sort(found.movers, {}, [&](EdgeId id) {
        return context_.topology.cost_in[system_.edges[id].from] + context_.topology.costs[id];
    });
    return found;
}

void Planner::for_each_helper(const Need& need, const Cursor& cursor, std::uint64_t luck,
                              const std::function<void(Move, float)>& visit) {
    const Value now = cursor(need.var);
    const Interval domain = system_.variables[need.var].domain;
    const Interval above{need.range.high + 1, domain.high};
    const Interval below{domain.low, need.range.low - 1};
    const bool goes_up = !above.is_empty() &&
                         (below.is_empty() || gap({need.var, above}, now) * jitter(luck, 1) <
                                                  gap({need.var, below}, now) * jitter(luck, 2));
    const Interval wanted = !need.is_outside ? need.range : goes_up ? above : below;
    const auto value = static_cast<std::int32_t>(domain.clamp(wanted.clamp(now)));
    const Location& here = system_.locations[cursor.location()];
    for (const EdgeId id : here.edges() | std::views::reverse) {
        if (!system_.edges[id].is_outside_help()) {
            break;
        }
        if (system_.edges[id].act == Edge::Act::write_host &&
            system_.edges[id].assignments[0].var == need.var) {
            visit({id, value}, 0);
        }
    }
    // The first few, and then a few from anywhere among the rest.
    const auto for_some = [&](std::size_t count, auto take) {
        const std::size_t first = context_.tuning.helpers / 2;
        const auto skipped =
            static_cast<std::size_t>(jitter(luck, need.var) * static_cast<float>(count));
        for (std::size_t index = 0, taken = 0; index < count && taken < context_.tuning.helpers;
             ++index) {
            context_.budget.spend(6);
            taken +=
                take(index < first ? index : first + (index + skipped) % (count - first)) ? 1U : 0U;
        }
    };
    const Helpers& all = helpers(need.var, here.side);
    const auto first = std::ranges::lower_bound(all.setters, std::pair(wanted.low, EdgeId{0}));
    const auto end = std::ranges::lower_bound(all.setters, std::pair(wanted.high + 1, EdgeId{0}));
    const auto offer = [&](Move move, float slowness) {
        const bool is_useful =
            !context_.is_dead(move.edge) && gap(system_.edges[move.edge].guard, cursor) < hopeless;
        if (is_useful) {
            visit(move, slowness);
        }
        return is_useful;
    };
    for_some(static_cast<std::size_t>(std::max<std::ptrdiff_t>(end - first, 0)),
             [&](std::size_t index) {
                 return offer({first[static_cast<std::ptrdiff_t>(index)].second}, 0);
             });
    const Topology::Changes& changes = context_.topology.changes[need.var];
    const Value direction = value > now ? 1 : -1;
    for_some(all.movers.size(), [&](std::size_t index) {
        Value step = 0;
        for (const Assignment& each : system_.edges[all.movers[index]].assignments) {
            if (each.var == need.var) {
                Value amount = each.amount.constant;
                for (const auto [var, factor] : each.amount.addends) {
                    amount += factor * cursor(var);
                }
                step = each.mode == Mode::add   ? step + amount
                       : each.mode == Mode::set ? amount - now
                                                : value - now;
            }
        }
        const Value stride = std::max<Value>(direction > 0 ? changes.rise : changes.fall, 1);
        return step * direction > 0 &&
               offer({all.movers[index], value},
                     1 - std::min(1.0F,
                                  static_cast<float>(step * direction) /
                                      static_cast<float>(std::min(stride, std::abs(value - now)))));
    });
}

std::optional<Fact> Planner::threat(const Cursor& cursor, std::uint64_t seed) const {
    for (const auto& [var, range] : hazards_) {
        const Topology::Changes& changes = context_.topology.changes[var];
        const Value now = cursor(var);
        const bool is_above = range.low > now;
        const auto margin =
            1 + static_cast<Value>((0.3F + jitter(seed, var)) *
                                   static_cast<float>(is_above ? changes.rise : changes.fall));
        const Interval safe = is_above ? Interval{-Interval::far, range.low - 1 - margin}
                                       : Interval{range.high + 1 + margin, Interval::far};
        if (!range.contains(now) && !safe.contains(now) && gap({var, safe}, now) < hopeless) {
            return Fact{var, safe};
        }
    }
    return std::nullopt;
}

std::optional<Planner::Plan> Planner::plan(const Cursor& cursor, const Aim& aim, std::int32_t value,
                                           std::uint64_t seed, std::uint64_t luck,
                                           std::size_t width) {
    struct Goal {
        Move move;
        Index parent;
        bool is_waiting;
    };
    constexpr std::size_t most_needs = 4;
    std::vector<Goal> goals = {{{aim.edge, value}, none, false}};
    Cheapest<Index> queue;
    queue.emplace(0, 0);
    ++plans_;
    depth_left_ = 0;
    Plan plan; // Some seeds care much for large steps, and some not at all.
    const float haste = 2 * jitter(seed, none);
    for (std::size_t count = 0; count < width && !queue.empty(); ++count) {
        const auto [cost, index] = queue.top();
        queue.pop();
        const Move move = goals[index].move;
        const Loc target = index > 0              ? system_.edges[move.edge].from
                           : aim.location != none ? aim.location
                                                  : cursor.location();
        float total = move.edge != none ? gap_of_edge(move.edge, cursor) : 0;
        needs_.clear();
        if (index == 0) {
            total += gap(aim.condition, cursor);
            collect(aim.condition, cursor, luck);
            for (const Fact& fact : aim.facts) {
                total += gap({fact.var, fact.range}, cursor(fact.var));
                needs_.resize(needs_.size() + (fact.range.contains(cursor(fact.var)) ? 0 : 1),
                              {fact.var, fact.range});
            }
        }
        context_.budget.spend(60);
        const Loc from = total < hopeless ? find_route(cursor, target, seed, total) : none;
        if (from == none) {
            continue;
        }
        plan.gap = index == 0 ? total : plan.gap;
        if (move.edge != none) {
            route_.push_back(move.edge);
        }
        for (const EdgeId edge : route_) {
            collect_for_edge(edge, cursor, luck + count);
        }
        if (needs_.empty() ||
            system_.locations[from].side != system_.locations[cursor.location()].side) {
            for (Index each = index; each != 0; each = goals[each].parent) {
                plan.subgoals.push_back(goals[each].move);
            }
            std::ranges::reverse(plan.subgoals);
            plan.is_waiting = goals[index].is_waiting;
            for (auto edge = route_.rbegin(); from == cursor.location() && edge != route_.rend();
                 ++edge) {
                plan.route.push_back({*edge, *edge == move.edge ? move.value : INT32_MIN});
            }
            return plan;
        }
        // Any need may be met first, but time and place come last, as the others change them.
        const auto lateness = [&](const Need& each) {
            const Sort sort = system_.variables[each.var].sort;
            return sort == Sort::place ? 1.6F : sort >= Sort::date ? 0.9F : 0;
        };
        std::ranges::stable_sort(needs_, {}, [&](const Need& each) {
            return lateness(each) + 0.7F * jitter(seed, each.var) +
                   0.3F * jitter(luck + count, each.var);
        });
        for (std::size_t rank = 0;
             rank < needs_.size() &&
             (rank == 0 || (rank < most_needs && lateness(needs_[rank]) == 0));
             ++rank) {
            const Need need = needs_[rank];
            const bool is_wait = system_.variables[need.var].sort == Sort::date;
            const float base =
                cost + 0.05F + 1.5F * static_cast<float>(rank) + (is_wait ? 8.0F : 0);
            for_each_helper(
                need, cursor, luck + count, [&, index = index](Move helper, float slowness) {
                    if (std::exchange(queued_in_[helper.edge], plans_) != plans_) {
                        const float whim = jitter(seed, helper.edge);
                        // A step along the shortest road costs next to nothing.
                        const bool is_travel = system_.variables[need.var].sort == Sort::place;
                        const bool is_direct =
                            is_travel && atlases_.try_emplace(need.var, context_, need.var)
                                             .first->second.leads_on(cursor(need.var), helper.edge);
                        queue.emplace(is_direct ? cost + 0.02F * whim
                                                : base + (is_travel ? 0.5F : 0) + whim * whim +
                                                      haste * slowness,
                                      static_cast<Index>(goals.size()));
                        goals.push_back({helper, index, is_wait || goals[index].is_waiting});
                    }
                });
        }
    }
    return std::nullopt;
}

} // namespace plotproof::proof
