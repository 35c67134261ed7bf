#include "validation/proof/search/value_sets.hpp"

#include <set>

namespace plotproof::proof {

ValueSets::ValueSets(const Context& context, const Archive& archive, StateId from, Game game,
                     bool has_help)
    : context_(context), system_(context.system), game_(game),
      has_help_(has_help || from == Archive::start), additions_(system_.variables.size()),
      is_taken_(system_.edges.size()), barriers_(system_.locations.size(), none),
      dependents_(system_.variables.size()), is_pending_(system_.edges.size()) {
    context.budget.spend(20 * system_.variables.size() + system_.locations.size() / 8);
    for (Var var = 0; var < system_.variables.size(); ++var) {
        values_.push_back({Interval::just(archive.value(from, var))});
    }
    enter(archive[from].location);
    for (std::size_t next = 0; next < pending_.size(); ++next) {
        is_pending_[pending_[next]] = false;
        consider(pending_[next]);
    }
}

bool ValueSets::is_live(EdgeId edge) const {
    return !context_.is_dead(edge, game_) && (has_help_ || !system_.edges[edge].is_outside_help());
}

bool ValueSets::may_hold(FormulaId id) const {
    const Formula& formula = system_.formulas[id];
    if (formula.only != none) {
        return std::ranges::any_of(values_[formula.only], [&](Interval values) {
            return is_negated(id) ? !formula.range.contains(values)
                                  : !formula.range.meet(values).is_empty();
        });
    }
    if (is_negated(id) && !formula.is_comparison()) {
        return std::ranges::any_of(formula.operands,
                                   [this](FormulaId each) { return may_hold(negation(each)); });
    }
    return std::ranges::all_of(formula.operands, [this](FormulaId each) { return may_hold(each); });
}

bool ValueSets::may_hold(const Fact& fact) const {
    return std::ranges::any_of(
        values_[fact.var], [&](Interval values) { return !fact.range.meet(values).is_empty(); });
}

void ValueSets::enter(Loc location) {
    const Location& here = system_.locations[location];
    if (barriers_[location] == none) {
        barriers_[location] =
            here.is_ordered ? std::min(here.first_edge + 1, here.end_edge) : here.end_edge;
        for (EdgeId id = here.first_edge; id < barriers_[location]; ++id) {
            pending_.push_back(id);
        }
    }
}

void ValueSets::consider(EdgeId id) {
    const Edge& edge = system_.edges[id];
    const Location& from = system_.locations[edge.from];
    context_.budget.spend(10 + 6 * edge.assignments.size());
    if (barriers_[edge.from] == none || id >= barriers_[edge.from]) {
        return;
    }
    if (id + 1 == barriers_[edge.from] && id + 1 < from.end_edge &&
        (may_hold(negation(edge.guard)) || (game_ == Game::patient && edge.is_deadline))) {
        pending_.push_back(barriers_[edge.from]++);
    }
    if (!is_live(id) || !may_hold(edge.guard)) {
        return;
    }
    const bool is_new = !is_taken_[id];
    is_taken_[id] = true;
    enter(edge.to);
    for (const Assignment& each : edge.assignments) {
        const std::vector<Interval>& now = values_[each.var];
        const bool is_step = each.mode == Assignment::Mode::add && each.amount.is_constant();
        const Value amount = each.amount.constant;
        if (is_new) {
            for_each_variable(system_, each.when, [&](Var var) { dependents_[var].push_back(id); });
            dependents_[each.var].resize(dependents_[each.var].size() + (is_step ? 1 : 0), id);
        }
        if (!may_hold(each.when)) {
            continue;
        }
        widen(each.var,
              sets_constant(each) ? Interval::just(each.bounds.clamp(amount))
              : !is_step          ? each.bounds
              : amount >= 0
                  ? Interval{each.bounds.clamp(now.front().low + amount), each.bounds.high}
                  : Interval{each.bounds.low, each.bounds.clamp(now.back().high + amount)});
    }
}

void ValueSets::widen(Var var, Interval added) {
    std::vector<Interval>& values = values_[var];
    const auto first = std::ranges::lower_bound(values, added.low - 1, {}, &Interval::high);
    if (first != values.end() && first->contains(added)) {
        return;
    }
    additions_[var].emplace_back(added, ++time_);
    auto end = first;
    for (; end != values.end() && end->low <= added.high + 1; ++end) {
        added = added.hull(*end);
    }
    values.insert(values.erase(first, end), added);
    for (const auto edges :
         {context_.topology.readers.successors(var), std::span<const EdgeId>(dependents_[var])}) {
        context_.budget.spend(edges.size());
        for (const EdgeId id : edges) {
            if (!is_pending_[id] && barriers_[system_.edges[id].from] != none) {
                is_pending_[id] = true;
                pending_.push_back(id);
            }
        }
    }
}

float ValueSets::lateness(const Fact& fact) const {
    if (fact.range.contains(system_.variables[fact.var].initial)) {
        return 0;
    }
    for (const auto& [values, time] : additions_[fact.var]) {
        if (!values.meet(fact.range).is_empty()) {
            return static_cast<float>(time) / static_cast<float>(time_ + 1);
        }
    }
    return 1;
}

bool ValueSets::may_reach(const Target& target) const {
    return may_hold(target.at_stops) ||
           std::ranges::any_of(target.seeds, [this](const Target::Seed& seed) {
               return seed.edge != none ? is_taken_[seed.edge] : barriers_[seed.location] != none;
           });
}

void ValueSets::explain(FormulaId id, const std::function<void(Var)>& need) const {
    const Formula& formula = system_.formulas[id];
    if (formula.only != none) {
        need(formula.only);
    }
    for (const FormulaId operand : formula.operands) {
        if (is_negated(id)) {
            explain(negation(operand), need);
        } else if (!may_hold(operand)) {
            explain(operand, need);
            return;
        }
    }
}

Closure ValueSets::certificate(const Target& target) const {
    // Edges that must be shown not to be taken, or not to lead outside the value sets.
    std::vector<EdgeId> doubts;
    std::set<Loc> unreached;
    std::set<Var> needed;
    const auto need = [&](Var var) {
        if (needed.insert(var).second) {
            std::ranges::copy(system_.writers.successors(var), back_inserter(doubts));
        }
    };
    const auto avoid = [&](Loc location) {
        if (unreached.insert(location).second) {
            std::ranges::copy(system_.incoming.successors(location), back_inserter(doubts));
        }
    };
    explain(target.at_stops, need);
    for (const Target::Seed& seed : target.seeds) {
        seed.edge != none ? doubts.push_back(seed.edge) : avoid(seed.location);
    }
    std::vector<bool> is_settled(system_.edges.size());
    while (!doubts.empty()) {
        const EdgeId id = doubts.back();
        const Edge& edge = system_.edges[id];
        doubts.pop_back();
        context_.budget.spend(20);
        if (is_settled[id] || !is_live(id)) {
            continue;
        }
        is_settled[id] = true;
        if (barriers_[edge.from] == none) {
            avoid(edge.from);
        } else if (id >= barriers_[edge.from]) {
            explain(negation(system_.edges[barriers_[edge.from] - 1].guard), need);
        } else if (!is_taken_[id]) {
            explain(edge.guard, need);
        }
        for (const Assignment& each :
             is_taken_[id] ? std::span(edge.assignments) : std::span<const Assignment>()) {
            if (!may_hold(each.when)) {
                explain(each.when, need);
            }
        }
    }
    // The set is all that lies outside the value sets. It is written from its last variable up.
    std::vector<Var> in_order(needed.begin(), needed.end());
    std::ranges::sort(in_order, std::greater(),
                      [&](Var var) { return context_.topology.hints.levels[var]; });
    Closure closure;
    Index outside = 0;
    for (const Var var : in_order) {
        Diagram::Node& node = closure.diagram.nodes.emplace_back(Diagram::Node{var, {}});
        for (const Interval values : values_[var]) {
            node.cases.insert(node.cases.end(), {{values.low - 1, 1}, {values.high, outside}});
        }
        node.cases.push_back({Interval::far, 1});
        outside = static_cast<Index>(closure.diagram.nodes.size() + 1);
        closure.visible.emplace_back(var, context_.topology.hints.spans[var]);
    }
    closure.elsewhere.assign(system_.sides.size(), outside);
    for (const Loc location : unreached) {
        closure.listed.emplace_back(location, 1);
    }
    return closure;
}

} // namespace plotproof::proof
