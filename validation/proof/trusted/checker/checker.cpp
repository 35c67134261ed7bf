#include "validation/proof/trusted/checker/checker.hpp"

#include "validation/proof/trusted/checker/rankings.hpp"
#include "validation/proof/trusted/checker/ways_out.hpp"
#include "validation/proof/trusted/checker/whole_graph.hpp"

namespace plotproof::proof::checker {
namespace {

bool passes(auto verify, auto&... parts) try {
    std::invoke(verify, parts...);
    return true;
} catch (const std::out_of_range&) {
    return false;
}

struct Values {
    std::vector<Value> values = {};
    /// Each variable that was changed, with the value that it had.
    std::vector<std::pair<Var, Value>> changes = {};

    Value get(Var var) const { return values[var]; }
    void set(Var var, Value value) { changes.emplace_back(var, std::exchange(values[var], value)); }
};

void replay(Knowledge& known, const Traces& traces) {
    const System& system = known.system;
    Values store;
    std::ranges::transform(system.variables, back_inserter(store.values), &Variable::initial);
    // The steps that lead here, each with the number of changes made up to it.
    std::vector<std::tuple<Index, Loc, std::size_t>> way = {{none, system.start, 0}};
    for (Index step = 0; const auto [parent, id, given] : traces.steps) {
        while (get<0>(way.at(way.size() - 1)) != parent) {
            way.pop_back();
        }
        for (; store.changes.size() > get<2>(way.back()); store.changes.pop_back()) {
            store.values[store.changes.back().first] = store.changes.back().second;
        }
        const Loc to = system.edges.at(id).to;
        require(system.edges[id].from == get<1>(way.back()) && is_enabled(system, id, store));
        take(system, id, given, store);
        known.taken[id] = true;
        for (auto [each, end] = traces.sightings.equal_range(step); each != end; ++each) {
            require(system.is_todays_stop(to) &&
                    holds(system, system.claims.at(each->second).condition, store));
            known.claims[each->second] = true;
        }
        way.emplace_back(step++, to, store.changes.size());
    }
}

void refute(Knowledge& known, const Refutation& refutation) {
    Sets sets(known);
    ClosedSet closed(known, sets, refutation.unreachable, refutation.game);
    for (const EdgeId id : refutation.edges) {
        closed.require_holds(known.system.edges.at(id).from, everything, id);
        known.kill(refutation.game, id);
    }
    for (const Index claim : refutation.claims) {
        closed.require_holds_at_stops(known.system.claims.at(claim).condition);
        known.claims[claim] = false;
    }
    for (const auto [var, range] : refutation.bounds) {
        // Play leaves the gauge at 0, but an induction does not.
        require(var != known.system.gauge);
        closed.require_holds(known.system.today().sandbox,
                             sets.minus(everything, sets.within(var, range)));
        for (const int game : {0, static_cast<int>(refutation.game)}) {
            known.bounds[game][var] = known.bounds[game][var].meet(range);
        }
    }
}

} // namespace

bool admit(Knowledge& known, const Traces& traces) { return passes(replay, known, traces); }
bool admit(Knowledge& known, const Refutation& refutation) {
    return passes(refute, known, refutation);
}
bool admit(Knowledge& known, const std::vector<Ranking>& rankings) {
    return passes(admit_rankings, known, rankings);
}
bool admit(Knowledge& known, const WayOut& question, const Lemma& lemma) {
    return passes(admit_lemma, known, question, lemma);
}
bool admit(Knowledge& known, const std::shared_ptr<const StateGraph>& graph) {
    return passes([&] { known.graph = std::make_shared<WholeGraph>(known, graph); });
}
bool proves(const Knowledge& known, const WayOut& question, const Escape& escape,
            const IsReported& is_reported) {
    return passes(require_escape, known, question, escape, is_reported);
}
bool proves(const Knowledge& known, const WayOut& question, const GraphEscape& escape,
            const IsReported& is_reported) {
    return known.graph &&
           passes(&WholeGraph::require_escape, known.graph, question, escape, is_reported);
}

} // namespace plotproof::proof::checker
