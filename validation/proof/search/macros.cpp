#include "validation/proof/search/macros.hpp"

#include <set>
#include <unordered_set>

namespace plotproof::proof {

namespace {

/// A range that the formula keeps its one variable in, if it has just one.
std::optional<Fact> bound_of(const System& system, FormulaId id) {
    const Formula& test = system.formulas[id];
    if (test.only != none) {
        const Interval domain = system.variables[test.only].domain;
        return Fact{test.only, !is_negated(id)                ? test.range.meet(domain)
                               : test.range.low <= domain.low ? domain.meet({test.range.high + 1})
                               : test.range.high >= domain.high
                                   ? Interval{domain.low, test.range.low - 1}.meet(domain)
                                   : domain};
    }
    std::optional<Fact> whole;
    for (const FormulaId operand : test.operands) {
        const std::optional<Fact> part =
            bound_of(system, is_negated(id) ? negation(operand) : operand);
        if (!part || (whole && whole->var != part->var)) {
            return std::nullopt;
        }
        whole = {part->var, !whole           ? part->range
                            : is_negated(id) ? part->range.hull(whole->range)
                                             : part->range.meet(whole->range)};
    }
    return whole;
}

} // namespace

std::vector<Fact> facts_in(const System& system, FormulaId formula) {
    const Formula& whole = system.formulas[formula];
    std::vector<Fact> facts;
    for (const FormulaId part :
         whole.is_comparison() || is_negated(formula) ? std::vector{formula} : whole.operands) {
        const std::optional<Fact> fact = bound_of(system, part);
        if (fact && !fact->range.is_empty() &&
            !fact->range.contains(system.variables[fact->var].domain)) {
            facts.push_back(*fact);
        }
    }
    return facts;
}

Macro Macros::build(std::vector<EdgeId> entries, const std::function<bool(EdgeId)>& is_picked) {
    Macro macro;
    std::set<Var> reads;
    std::map<Var, std::optional<Value>> writes;
    const auto note = [&](const Edge& edge) {
        context_.budget.spend(60);
        for_each_variable(system_, edge.guard, [&](Var var) { reads.insert(var); });
        for (const Assignment& each : edge.assignments) {
            if (each.mode == Assignment::Mode::add) {
                macro.steps.emplace_back(each.var, each.amount.is_constant()
                                                       ? each.amount.constant
                                                       : each.amount.addends[0].factor);
            }
            const auto value =
                sets_constant(each) ? std::optional(each.amount.constant) : std::nullopt;
            if (const auto [entry, is_new] = writes.try_emplace(each.var, value);
                entry->second != value) {
                entry->second = std::nullopt;
            }
        }
    };
    std::unordered_map<Loc, bool> is_finished;
    std::vector<std::pair<Strategy::Pull, std::size_t>> path;
    const auto enter = [&](const Edge& edge) {
        note(edge);
        if (!system_.locations[edge.to].is_in_conversation()) {
            return;
        }
        if (const auto [entry, is_new] = is_finished.try_emplace(edge.to, false); !is_new) {
            macro.has_cycle = macro.has_cycle || !entry->second;
            return;
        }
        Strategy::Pull pull{edge.to, {}};
        for (const EdgeId id : system_.locations[edge.to].edges()) {
            if (!system_.edges[id].is_outside_help() &&
                (!context_.is_dead(id, Game::patient) || system_.edges[id].is_fallback) &&
                (system_.locations[edge.to].is_ordered || is_picked(id))) {
                pull.edges.push_back(id);
            }
        }
        path.emplace_back(std::move(pull), 0);
    };
    for (const EdgeId entry : entries) {
        enter(system_.edges[entry]);
        while (!path.empty()) {
            auto& [pull, next] = path.back();
            if (next < pull.edges.size()) {
                enter(system_.edges[pull.edges[next++]]);
                continue;
            }
            is_finished[pull.location] = true;
            if (system_.locations[pull.location].is_ordered) {
                macro.pulls.push_back(std::move(pull));
            } else {
                // One choice at a time, the plainest first, so that only those that help are kept.
                std::ranges::stable_sort(pull.edges, {}, [&](EdgeId id) {
                    return context_.topology.costs[id] +
                           context_.topology.cost_back[system_.edges[id].to];
                });
                for (const EdgeId id : pull.edges) {
                    macro.pulls.push_back({pull.location, {id}});
                }
            }
            path.pop_back();
        }
    }
    std::ranges::copy_if(entries, back_inserter(macro.automatics),
                         [&](EdgeId id) { return system_.automatics.contains(id); });
    std::erase_if(entries,
                  [&](EdgeId id) { return system_.edges[id].from != system_.today().sandbox; });
    macro.pulls.push_back({system_.today().sandbox, std::move(entries)});
    macro.reads.assign(reads.begin(), reads.end());
    macro.writes.assign(writes.begin(), writes.end());
    return macro;
}

std::vector<EdgeId> Macros::approach(EdgeId edge, std::unordered_set<EdgeId>& picks) {
    std::unordered_map<Loc, std::pair<float, EdgeId>> ways = {
        {system_.edges[edge].from, {0, edge}}};
    EdgeId entry = none;
    for (std::set<std::pair<float, Loc>> queue = {{0, system_.edges[edge].from}}; !queue.empty();) {
        const auto [cost, location] = queue.extract(queue.begin()).value();
        if (!system_.locations[location].is_in_conversation()) {
            entry = ways[location].second;
            break;
        }
        for (const EdgeId id : system_.incoming.successors(location)) {
            const Edge& before = system_.edges[id];
            const std::pair way(cost + context_.topology.costs[id], id);
            context_.budget.spend(40);
            if (!before.is_outside_help() && system_.is_today(before.from) &&
                !context_.is_dead(id, Game::patient) &&
                (!ways.contains(before.from) || way.first < ways[before.from].first)) {
                ways[before.from] = way;
                queue.emplace(way.first, before.from);
            }
        }
    }
    for (const auto& way : ways) {
        picks.insert(way.second.second);
    }
    std::vector<EdgeId> route;
    for (EdgeId id = entry; id != none;
         id = id == edge ? none : ways[system_.edges[id].to].second) {
        route.push_back(id);
    }
    return route;
}

EdgeId Macros::setter_before(EdgeId edge, const Fact& fact) {
    const std::vector<Index>& regions = context_.topology.region_of;
    const Loc from = system_.edges[edge].from;
    const auto is_before = [&](EdgeId id) {
        const Loc to = system_.edges[id].to;
        return regions[from] != none && regions[to] == regions[from] &&
               !context_.is_dead(id, Game::patient) &&
               context_.topology.order[to] <= context_.topology.order[from] && id != edge;
    };
    for (const EdgeId id : system_.variables[fact.var].sort == Variable::Sort::symbol
                               ? system_.writers.successors(fact.var)
                               : std::span<const EdgeId>()) {
        context_.budget.spend(4);
        for (const Assignment& each : is_before(id) ? std::span(system_.edges[id].assignments)
                                                    : std::span<const Assignment>()) {
            if (each.var == fact.var && sets_constant(each) &&
                fact.range.contains(each.amount.constant)) {
                return id;
            }
        }
    }
    return none;
}

const Macro& Macros::through(EdgeId edge) {
    if (const auto known = through_.find(edge); known != through_.end()) {
        return known->second;
    }
    const Topology& topology = context_.topology;
    std::unordered_set<EdgeId> picks;
    const std::vector<EdgeId> route = approach(edge, picks);
    const EdgeId entry = route.empty() ? none : route.front();
    std::vector<Fact> demands;
    std::set<Var> written;
    for (const EdgeId id : route) {
        for (const Fact& demand : facts_in(system_, system_.edges[id].guard)) {
            // A conversation may itself set what it then branches on, as the outcome of a fight.
            const EdgeId setter = written.contains(demand.var) ? setter_before(edge, demand) : none;
            for (const EdgeId earlier :
                 setter != none ? approach(setter, picks) : std::vector<EdgeId>()) {
                std::ranges::copy(facts_in(system_, system_.edges[earlier].guard),
                                  back_inserter(demands));
            }
            demands.resize(demands.size() + (setter == none ? 1 : 0), demand);
        }
        std::ranges::transform(system_.edges[id].assignments, inserter(written, written.end()),
                               &Assignment::var);
    }
    std::ranges::sort(demands);
    demands.erase(std::unique(demands.begin(), demands.end()), demands.end());
    Macro macro = build(entry != none ? std::vector{entry} : std::vector<EdgeId>(), [&](EdgeId id) {
        return topology.way_back[system_.edges[id].from] == id || picks.contains(id);
    });
    macro.demands = std::move(demands);
    for (const Fact& demand : macro.demands) {
        macro.lateness = std::max(macro.lateness, lateness_(demand));
        const std::optional<Value> value = macro.value_set(demand.var);
        if (system_.variables[demand.var].sort == Variable::Sort::symbol && value &&
            !demand.range.contains(*value) &&
            !topology.changes[demand.var].values.contains(system_.variables[demand.var].initial)) {
            macro.surcharge = Macro::once;
            macro.achievements.push_back({demand.var, Interval::just(*value)});
        }
    }
    return through_[edge] = std::move(macro);
}

const Macro& Macros::around(EdgeId edge) {
    const Topology& topology = context_.topology;
    const Index region = std::min(topology.region_of[system_.edges[edge].from],
                                  topology.region_of[system_.edges[edge].to]);
    if (region == none) {
        return through(edge);
    }
    if (const auto known = around_.find(region); known != around_.end()) {
        return known->second;
    }
    std::vector<EdgeId> entries;
    for (const Loc location : topology.regions[region].locations) {
        std::ranges::copy_if(system_.incoming.successors(location), back_inserter(entries),
                             [&](EdgeId id) {
                                 const Edge& each = system_.edges[id];
                                 return !system_.locations[each.from].is_in_conversation() &&
                                        !each.is_outside_help() && system_.is_today(each.from);
                             });
    }
    std::ranges::sort(entries);
    Macro macro = build(std::move(entries), [](EdgeId) { return true; });
    macro.surcharge = Macro::whole;
    return around_[region] = std::move(macro);
}

const std::vector<const Macro*>& Macros::writing(Var var) {
    if (const auto known = writing_.find(var); known != writing_.end()) {
        return known->second;
    }
    std::vector<const Macro*> macros;
    std::unordered_set<const Macro*> seen;
    for (const EdgeId id : system_.writers.successors(var)) {
        const Edge& edge = system_.edges[id];
        if (system_.is_today(edge.from) && !edge.is_outside_help() &&
            !context_.is_dead(id, Game::patient)) {
            for (const Macro* macro : {&through(id), &around(id)}) {
                if ((!macro->automatics.empty() || !macro->pulls.back().edges.empty()) &&
                    seen.insert(macro).second) {
                    macros.push_back(macro);
                }
            }
        }
    }
    std::ranges::stable_sort(macros, {}, [](const Macro* macro) { return macro->order(); });
    for (const Macro* macro : macros) {
        setting_[{var, macro->value_set(var)}].push_back(macro);
    }
    return writing_[var] = std::move(macros);
}

std::vector<const Macro*> Macros::setting(Var var, Value value) {
    writing(var);
    std::vector<const Macro*> macros = setting_[{var, value}];
    std::ranges::copy(setting_[{var, std::nullopt}], back_inserter(macros));
    context_.budget.spend(20 + macros.size());
    return macros;
}

} // namespace plotproof::proof
