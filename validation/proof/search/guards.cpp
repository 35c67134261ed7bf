#include "validation/proof/search/guards.hpp"

namespace plotproof::proof {

const Guess& Guards::of(FormulaId id) {
    if (const auto known = formulas_.find(id); known != formulas_.end()) {
        return known->second;
    }
    Workbench& bench = abstraction_.bench();
    const Formula& formula = bench.system.formulas[id];
    const bool is_any = formula.op == Formula::Op::any;
    Guess guess{is_any ? bddfalse : bddtrue, is_any ? bddfalse : bddtrue};
    if (assumed_.contains(id)) {
        guess = {bddtrue, bddtrue};
    } else if (formula.op == Formula::Op::within) {
        guess = abstraction_.test(formula);
    } else if (formula.op == Formula::Op::negation) {
        const Guess& operand = of(formula.operands.front());
        guess = {!operand.must, !operand.may};
    } else {
        for (const FormulaId operand : formula.operands) {
            const Guess& part = of(operand);
            guess = {bdd_apply(guess.may, part.may, is_any ? bddop_or : bddop_and),
                     bdd_apply(guess.must, part.must, is_any ? bddop_or : bddop_and)};
        }
    }
    bench.diagrams.charge(guess.may);
    return formulas_[id] = guess;
}

const Guess& Guards::of_edge(EdgeId id) {
    const System& system = abstraction_.bench().system;
    const Edge& edge = system.edges[id];
    if (edge.is_outside_help() || id == system.spots[edge.from].first_edge ||
        (!edge.is_fallback && !system.spots[edge.from].is_ordered)) {
        return of(edge.guard);
    }
    if (const auto known = edges_.find(id); known != edges_.end()) {
        return known->second;
    }
    // All of the spot's edges at once, so that a long branch takes linear time.
    Guess unclaimed{bddtrue, bddtrue};
    for (const EdgeId each : system.spots[edge.from].edges()) {
        const Guess& guard = of(system.edges[each].guard);
        if (system.spots[edge.from].is_ordered || each == id) {
            edges_[each] = {guard.may & unclaimed.may, guard.must & unclaimed.must};
        }
        if (!is_negligible(each)) {
            unclaimed = {unclaimed.may - guard.must, unclaimed.must - guard.may};
        }
        abstraction_.bench().diagrams.charge(unclaimed.may);
    }
    return edges_.at(id);
}

bool Guards::is_negligible(EdgeId id) const {
    const Edge& edge = abstraction_.bench().system.edges[id];
    return abstraction_.bench().is_dead(id) || edge.is_outside_help() ||
           (edge.act == Edge::Act::choose_automatically && is_stutter_ && is_stutter_(id));
}

} // namespace plotproof::proof
