#include "validation/proof/search/atlas.hpp"

#include "validation/proof/search/macros.hpp"

namespace plotproof::proof {

Atlas::Atlas(const Context& context, Var place) : context_(context) {
    constexpr int longest_approach = 30;
    constexpr Value few_places = 8;
    const System& system = context.system;
    const Interval all = system.variables[place].domain;
    const auto anywhere = static_cast<Index>(all.high + 1);
    std::vector<Digraph::Edge> links;
    for (const EdgeId id : system.writers.successors(place)) {
        Road road{all, none};
        for (const Assignment& each : system.edges[id].assignments) {
            road.to = each.var == place && sets_constant(each)
                          ? static_cast<Index>(each.amount.constant)
                          : road.to;
        }
        EdgeId way = id;
        for (int step = 0; step < longest_approach && way != none; ++step) {
            for (const Fact& fact : facts_in(system, system.edges[way].guard)) {
                road.from = fact.var == place ? fact.range : road.from;
            }
            // What depends on a number, such as waking up at home after a lost fight, is no road.
            for_each_variable(system, system.edges[way].guard, [&](Var var) {
                road.to = system.variables[var].sort == Variable::Sort::number ? none : road.to;
            });
            way = context.topology.way_in[system.edges[way].from];
        }
        if (road.to == none) {
            continue;
        }
        road.from = road.from == all || road.from.size() > few_places ? Interval::just(anywhere)
                                                                      : road.from;
        roads_[id] = road;
        for (Value from = road.from.low; from <= road.from.high; ++from) {
            links.push_back({static_cast<Index>(from), road.to});
        }
    }
    graph_ = Digraph(anywhere + 1, links);
}

bool Atlas::leads_on(Value from, EdgeId edge) {
    constexpr std::size_t most_kept = 4'000'000;
    if (distances_.size() * graph_.size() > most_kept) {
        distances_.clear();
    }
    std::vector<Index>& distances = distances_[from];
    if (distances.empty()) {
        distances.assign(graph_.size(), none);
        std::vector<Index> queue = {static_cast<Index>(from),
                                    static_cast<Index>(graph_.size() - 1)};
        distances[queue[0]] = distances[queue[1]] = 0;
        for (std::size_t next = 0; next < queue.size(); ++next) {
            for (const Index to : graph_.successors(queue[next])) {
                if (distances[to] == none) {
                    distances[to] = distances[queue[next]] + 1;
                    queue.push_back(to);
                }
            }
        }
        context_.budget.spend(2 * (graph_.size() + roads_.size()));
    }
    const auto road = roads_.find(edge);
    return road != roads_.end() && *std::min_element(distances.begin() + road->second.from.low,
                                                     distances.begin() + road->second.from.high +
                                                         1) < distances[road->second.to];
}

} // namespace plotproof::proof
