#include "validation/proof/search/topology.hpp"

#include <numeric>
#include <queue>

namespace plotproof::proof {
namespace {

using Mode = Assignment::Mode;
using Role = Location::Role;

/// Depth-first, without recursion: the vertices that the roots reach, each after its successors.
std::vector<Index> postorder(const Digraph& graph, const auto& roots) {
    std::vector<Index> finished;
    std::vector<bool> is_met(graph.size());
    std::vector<std::pair<Index, std::size_t>> path;
    for (const Index root : roots) {
        if (!is_met[root]) {
            is_met[root] = true;
            path.emplace_back(root, 0);
        }
        while (!path.empty()) {
            const auto successors = graph.successors(path.back().first);
            if (path.back().second == successors.size()) {
                finished.push_back(path.back().first);
                path.pop_back();
            } else if (const Index next = successors[successors.size() - ++path.back().second];
                       !is_met[next]) {
                is_met[next] = true;
                path.emplace_back(next, 0);
            }
        }
    }
    return finished;
}

void survey_variables(const System& system, const Tuning& tuning, Topology& topology) {
    std::vector<Interval>& spans = topology.hints.spans;
    topology.changes.resize(system.variables.size());
    for (const Variable& variable : system.variables) {
        spans.push_back(Interval::just(variable.initial));
    }
    const auto name = [&](Var var, Value constant) {
        if (system.variables[var].domain.contains(constant)) {
            spans[var] = spans[var].hull(Interval::just(constant));
        }
    };
    for (const Formula& formula : system.formulas.table()) {
        for (const Term::Addend& addend : formula.term.addends) {
            topology.changes[addend.var].is_read = true;
        }
        for (const Value constant : {formula.range.low, formula.range.high}) {
            if (formula.only != none) {
                name(formula.only, constant);
            }
        }
    }
    for (const Edge& edge : system.edges) {
        for (const Assignment& each : edge.assignments) {
            Topology::Changes& changes = topology.changes[each.var];
            for_each_source(system, each, [&](Var var) { topology.changes[var].is_read = true; });
            const Value amount = each.amount.constant;
            if (sets_constant(each)) {
                name(each.var, amount);
                changes.values = changes.values.is_empty()
                                     ? Interval::just(amount)
                                     : changes.values.hull(Interval::just(amount));
            } else if (each.mode == Mode::add && each.amount.is_constant()) {
                changes.fall = std::max(changes.fall, -amount);
                changes.rise = std::max(changes.rise, amount);
            } else {
                changes.fall = std::max<Value>(changes.fall, 1);
                changes.rise = std::max<Value>(changes.rise, 1);
            }
        }
    }
    for (Var var = 0; var < spans.size(); ++var) {
        const Interval domain = system.variables[var].domain;
        const Topology::Changes& changes = topology.changes[var];
        const Value margin = std::min(std::max(changes.fall, changes.rise), tuning.few_values);
        spans[var] = domain.size() <= tuning.few_values
                         ? domain
                         : spans[var].plus({-margin, margin}).meet(domain);
    }
    // A copy takes the values that matter in its source.
    for (const Edge& edge : system.edges) {
        for (const auto& [var, mode, amount, bounds, when] : edge.assignments) {
            if (mode == Mode::set && amount.addends.size() == 1 &&
                system.variables[var].sort == Variable::Sort::date) {
                const Interval values = spans[amount.addends[0].var]
                                            .times(amount.addends[0].factor)
                                            .plus(Interval::just(amount.constant));
                spans[var] = values.size() <= tuning.few_values
                                 ? spans[var].hull(values).meet(system.variables[var].domain)
                                 : spans[var];
            }
        }
    }
}

void find_regions(const System& system, Topology& topology) {
    std::vector<Digraph::Edge> links;
    for (const Edge& edge : system.edges) {
        if (system.locations[edge.from].is_in_conversation() &&
            system.locations[edge.to].is_in_conversation()) {
            links.push_back({edge.from, edge.to});
            links.push_back({edge.to, edge.from});
        }
    }
    topology.region_of = Digraph(system.locations.size(), links).components();
    topology.regions.resize(std::ranges::max(topology.region_of) + 1);
    for (Loc location = 0; location < system.locations.size(); ++location) {
        if (system.locations[location].is_in_conversation()) {
            topology.regions[topology.region_of[location]].locations.push_back(location);
        } else {
            topology.region_of[location] = none;
        }
    }
    for (EdgeId id = 0; id < system.edges.size(); ++id) {
        const Edge& edge = system.edges[id];
        const Index from = topology.region_of[edge.from];
        const Index to = topology.region_of[edge.to];
        if (from != none && to == none) {
            Topology::Region& region = topology.regions[from];
            (system.locations[edge.to].role == Role::arrival ? region.returns : region.ends)
                .push_back(id);
        }
    }
}

/// Dijkstra's search through conversations, along the edges or against them.
void find_ways(const System& system, const std::vector<float>& costs, bool is_backward,
               std::vector<EdgeId>& ways, std::vector<float>& totals) {
    constexpr float unreached = 1e9F;
    constexpr float ending = 1e4F;
    ways.assign(system.locations.size(), none);
    totals.assign(system.locations.size(), unreached);
    std::priority_queue<std::pair<float, Loc>, std::vector<std::pair<float, Loc>>, std::greater<>>
        queue;
    const auto begin_at = [&](Loc location, float cost) {
        queue.emplace(totals[location] = cost, location);
    };
    for (const Side& side : system.sides) {
        begin_at(side.arrival, 0);
        begin_at(is_backward ? side.ended : side.sandbox, is_backward ? ending : 0);
    }
    begin_at(is_backward ? system.sink : system.start, is_backward ? 2 * ending : 0);
    while (!queue.empty()) {
        const auto [total, location] = queue.top();
        queue.pop();
        const auto relax = [&, total = total](EdgeId id) {
            const Edge& edge = system.edges[id];
            const Loc next = is_backward ? edge.from : edge.to;
            if (system.locations[next].is_in_conversation() &&
                !(is_backward && edge.is_outside_help()) && total + costs[id] < totals[next]) {
                ways[next] = id;
                queue.emplace(totals[next] = total + costs[id], next);
            }
        };
        if (total == totals[location]) {
            is_backward ? (void)std::ranges::for_each(system.incoming.successors(location), relax)
                        : (void)std::ranges::for_each(system.locations[location].edges(), relax);
        }
    }
}

// Diagrams stay small when variables that depend on each other lie close together. So each follows
// those that its writers read, and lies beside those that they write.
void order_variables(const System& system, Topology& topology) {
    constexpr std::size_t many_writers = 12;
    constexpr int longest_approach = 8;
    const auto count = static_cast<Index>(system.variables.size());
    const auto is_local = [&](Var var) {
        return system.variables[var].sort < Variable::Sort::cycle && var != system.day &&
               (system.writers.successors(var).size() <= many_writers * system.sides.size() ||
                system.variables[var].sort == Variable::Sort::symbol);
    };
    std::vector<Digraph::Edge> reads;
    std::vector<Digraph::Edge> companions;
    for (Var var = 0; var < count; ++var) {
        const auto writers = system.writers.successors(var);
        for (EdgeId id : writers.last(is_local(var) ? std::min(writers.size(), many_writers) : 0)) {
            for (int step = 0; step < longest_approach && id != none; ++step) {
                const Edge& edge = system.edges[id];
                for_each_variable(system, edge.guard,
                                  [&](Var read) { reads.push_back({var, read}); });
                for (std::size_t at = 0; at < std::min(edge.assignments.size(), many_writers);
                     ++at) {
                    companions.push_back({var, edge.assignments[at].var});
                }
                id = topology.way_in[edge.from];
            }
        }
    }
    std::erase_if(reads, [&](Digraph::Edge edge) { return !is_local(edge.to); });
    const Digraph beside(count, companions);
    std::vector<Index>& levels = topology.hints.levels;
    levels.assign(count, none);
    Index next = 0;
    const auto place = [&](Var var) { levels[var] = levels[var] == none ? next++ : levels[var]; };
    place(system.day);
    for (Var var = count; var-- > 0;) {
        if (system.variables[var].sort >= Variable::Sort::cycle) {
            place(var);
        }
    }
    for (const Var var : postorder(Digraph(count, reads), std::views::iota(Index{0}, count))) {
        if (is_local(var) && var != system.gauge && levels[var] == none) {
            place(var);
            for (const Var companion : beside.successors(var)) {
                if (is_local(companion)) {
                    place(companion);
                }
            }
        }
    }
    // The largest last: a bound on the last variable takes one node.
    std::vector<Var> rest(count);
    std::iota(rest.begin(), rest.end(), Var{0});
    std::ranges::stable_sort(rest, {}, [&](Var var) { return topology.hints.spans[var].size(); });
    std::ranges::for_each(rest, place);
}

} // namespace

model::Ref holder_of(const System& system, EdgeId id) {
    // An effect that can fault, or has a condition, lies behind a location of its own.
    for (;; id = system.incoming.successors(system.edges[id].from).front()) {
        const Edge& edge = system.edges[id];
        const Location& from = system.locations[edge.from];
        if (edge.subject.kind != Kind::story) {
            return edge.subject;
        }
        if (from.node != none || !from.is_in_conversation() || edge.from == system.start) {
            return {Kind::node, from.node};
        }
    }
}

Topology::Topology(const System& system, const Tuning& tuning)
    : order(system.locations.size(), none), is_on_silent_loop(system.locations.size()) {
    std::vector<Digraph::Edge> steps;
    std::vector<Digraph::Edge> silent;
    std::vector<Digraph::Edge> reads;
    std::vector<EdgeId> last_reader(system.variables.size(), none);
    for (EdgeId id = 0; id < system.edges.size(); ++id) {
        const Edge& edge = system.edges[id];
        steps.push_back({edge.from, edge.to});
        if (!system.locations[edge.from].is_stop()) {
            silent.push_back(steps.back());
        }
        const std::size_t before = reads.size();
        for_each_variable(system, edge.guard, [&](Var var) {
            if (std::exchange(last_reader[var], id) != id) {
                reads.push_back({var, id});
            }
        });
        costs.push_back(0.02F + static_cast<float>(reads.size() - before) +
                        (edge.assignments.empty() ? 0 : 0.3F));
    }
    readers = Digraph(system.variables.size(), reads);
    reads.clear();
    for (Index claim = 0; claim < system.claims.size(); ++claim) {
        for_each_variable(system, system.claims[claim].condition,
                          [&](Var var) { reads.push_back({var, claim}); });
    }
    claim_readers = Digraph(system.variables.size(), reads);

    std::vector<Loc> roots(system.locations.size());
    std::iota(roots.begin(), roots.end(), Loc{0});
    std::swap(roots[0], roots[system.start]);
    in_order = postorder(Digraph(system.locations.size(), steps), roots);
    std::ranges::reverse(in_order);
    for (Index position = 0; position < in_order.size(); ++position) {
        order[in_order[position]] = position;
    }
    const std::vector<Index> loops = Digraph(system.locations.size(), silent).components();
    for (const auto [from, to] : silent) {
        is_on_silent_loop[from] = is_on_silent_loop[from] || loops[from] == loops[to];
    }
    for (Var var = 0; var < system.variables.size() && period == none; ++var) {
        period = system.variables[var].sort == Variable::Sort::cycle ? var : none;
    }
    survey_variables(system, tuning, *this);
    find_regions(system, *this);
    find_ways(system, costs, false, way_in, cost_in);
    find_ways(system, costs, true, way_back, cost_back);
    order_variables(system, *this);
}

} // namespace plotproof::proof
