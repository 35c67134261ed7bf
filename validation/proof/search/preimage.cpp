#include "validation/proof/search/preimage.hpp"

namespace plotproof::proof {

using Mode = Assignment::Mode;

std::optional<Interval> Preimage::span(Var var) const {
    if (precision_ == nullptr) {
        return context_.topology.hints.spans[var];
    }
    const auto found = precision_->find(var);
    return found != precision_->end() ? std::optional(found->second) : std::nullopt;
}

// The last variable is bounded exactly. The others are taken one value at a time within their
// spans, and all together on either side.
Set Preimage::may_lie(std::span<const Term::Addend> addends, Interval range) {
    if (addends.empty()) {
        return range.contains(0) ? everything : nothing;
    }
    const auto [var, factor] = addends.front();
    const Interval domain = system_.variables[var].domain;
    std::optional<Interval> exact = span(var);
    if (exact && addends.size() == 1) {
        return diagrams_.within(var, range.over(factor));
    }
    exact = is_rough ? std::nullopt : exact;
    has_rounded = is_rough;
    Diagrams::Cases cases;
    const auto add = [&, factor = factor](Interval values) {
        if (!values.is_empty()) {
            cases.push_back(
                {values.high, may_lie(addends.subspan(1), range.plus(values.times(-factor)))});
        }
    };
    add({domain.low, exact ? exact->low - 1 : domain.high});
    if (exact) {
        for (Value value = exact->low; value <= exact->high; ++value) {
            add(Interval::just(value));
        }
        add({exact->high + 1, domain.high});
    }
    return diagrams_.select(var, cases);
}

Set Preimage::within(const Term& term, Interval range, Modality modality) {
    std::vector<Term::Addend> addends = term.addends;
    std::ranges::stable_sort(addends, {}, [&](Term::Addend each) {
        return span(each.var) ? system_.variables[each.var].domain.size() : 0;
    });
    range = range.plus(Interval::just(-term.constant));
    if (modality == Modality::may) {
        return may_lie(addends, range);
    }
    const Set below = may_lie(addends, {-2 * Interval::far, range.low - 1});
    const Set above = may_lie(addends, {range.high + 1, 2 * Interval::far});
    return diagrams_.minus(everything, diagrams_.join(below, above));
}

Set Preimage::compare(const Formula& formula, Modality modality) {
    if (formula.only == none) {
        return within(formula.term, formula.range, modality);
    }
    Interval values = system_.variables[formula.only].domain;
    if (assumptions_ != nullptr) {
        if (const auto facts = assumptions_->find(formula.only); facts != assumptions_->end()) {
            Interval assumed;
            for (const Fact& fact : facts->second) {
                assumed = assumed.meet(fact.range);
                used_.insert(fact);
            }
            if (formula.range.contains(assumed) || formula.range.meet(assumed).is_empty()) {
                return formula.range.contains(assumed) ? everything : nothing;
            }
        }
    }
    if (span(formula.only)) {
        return diagrams_.within(formula.only, formula.range);
    }
    const bool holds = modality == Modality::may ? !formula.range.meet(values).is_empty()
                                                 : formula.range.contains(values);
    return holds ? everything : nothing;
}

Set Preimage::where(FormulaId id, Modality modality) {
    if (id <= falsity) {
        return id == truth ? everything : nothing;
    }
    if (is_negated(id)) {
        return diagrams_.minus(
            everything,
            where(negation(id), modality == Modality::may ? Modality::must : Modality::may));
    }
    const Formula& formula = system_.formulas[id];
    context_.budget.spend(8);
    if (formula.only != none) {
        return compare(formula, modality);
    }
    const FormulaId key = id + (modality == Modality::may ? 1 : 0);
    if (const auto known = formulas_.find(key); known != formulas_.end()) {
        return known->second;
    }
    Set set = formula.is_comparison() ? compare(formula, modality) : everything;
    for (auto operand = formula.operands.rbegin();
         operand != formula.operands.rend() && set != nothing; ++operand) {
        set = diagrams_.meet(set, where(*operand, modality));
    }
    context_.budget.spend(20);
    return formulas_[key] = set;
}

Set Preimage::branch(FormulaId when, Set yes, Set no, Modality modality) {
    if (yes == no || when == truth) {
        return yes;
    }
    const Set surely = where(when, Modality::must);
    const Set maybe = where(when, Modality::may);
    if (surely != maybe) {
        no = diagrams_.ite(
            maybe, modality == Modality::may ? diagrams_.join(yes, no) : diagrams_.meet(yes, no),
            no);
    }
    return diagrams_.ite(surely, yes, no);
}

Set Preimage::undo(const Assignment& assignment, const Diagrams::Cases& cases, Modality modality) {
    const auto& [var, mode, amount, bounds, when] = assignment;
    // The cases within the bounds. The outer two also get what is clamped into them.
    Diagrams::Cases held(std::ranges::lower_bound(cases, bounds.low, {}, &Diagram::Case::last),
                         std::ranges::lower_bound(cases, bounds.high, {}, &Diagram::Case::last) +
                             1);
    if (mode == Mode::wrap) {
        held.back().last = bounds.high;
        for (std::size_t index = 0, count = held.size(); index < count; ++index) {
            held.push_back({held[index].last + bounds.size(), held[index].set});
        }
    }
    held.back().last = Interval::far;
    if (mode != Mode::input && amount.is_constant()) {
        if (mode == Mode::set) {
            return std::ranges::lower_bound(held, amount.constant, {}, &Diagram::Case::last)->set;
        }
        for (Diagram::Case& each : held) {
            each.last -= amount.constant;
        }
        return diagrams_.select(var, held);
    }
    const Term value = mode == Mode::set ? amount : amount.plus(Term::of(var));
    const bool is_union = mode == Mode::input || modality == Modality::may;
    Set result = is_union ? nothing : everything;
    Value low = -Interval::far;
    for (const auto [last, set] : held) {
        const Interval range{std::exchange(low, last + 1), last};
        if (set != (is_union ? nothing : everything)) {
            const Set hit = mode == Mode::input ? everything : within(value, range, Modality::may);
            result = is_union ? diagrams_.join(result, diagrams_.meet(hit, set))
                              : diagrams_.meet(result, diagrams_.ite(hit, set, everything));
        }
    }
    return result;
}

Set Preimage::before(const Assignment& each, Set after, Modality modality) {
    context_.budget.spend(2);
    if (!diagrams_.may_test(after, each.var)) {
        return after;
    }
    const Value sources =
        each.amount.is_constant()
            ? 0
            : 2 * terms_.try_emplace(each.amount, terms_.size() + 1).first->second +
                  (modality == Modality::may ? 1 : 0);
    const Set changed =
        diagrams_.rewrite(after, each.var,
                          {static_cast<Value>(each.mode), each.amount.constant, sources,
                           each.bounds.low, each.bounds.high},
                          [&](Diagrams::Cases& cases) { return undo(each, cases, modality); });
    return branch(each.when, changed, after, modality);
}

Set Preimage::before(const Edge& edge, Set after, Modality modality) {
    for (auto each = edge.assignments.rbegin();
         each != edge.assignments.rend() && after > everything; ++each) {
        after = before(*each, after, modality);
    }
    return after;
}

Set Preimage::before(const Drift& drift, Set after) {
    context_.budget.spend(2);
    return drift.direction != 0
               ? diagrams_.trail(after, drift.var, drift.direction)
               : diagrams_.join(after, before({drift.var, Mode::input, {}, drift.values}, after,
                                              Modality::may));
}

Set Preimage::enabled(EdgeId id) {
    const Edge& edge = system_.edges[id];
    const Location& from = system_.locations[edge.from];
    if ((!from.is_ordered && !edge.is_fallback) || id == from.first_edge) {
        return where(edge.guard, Modality::may);
    }
    std::vector<Set>& open = unrivalled_.try_emplace(edge.from, 1, everything).first->second;
    while (open.size() <= id - from.first_edge) {
        const Edge& rival = system_.edges[from.first_edge + open.size() - 1];
        const bool is_passed_over = game_ == Game::patient && rival.is_deadline;
        open.push_back(is_passed_over
                           ? open.back()
                           : diagrams_.minus(open.back(), where(rival.guard, Modality::must)));
    }
    return diagrams_.meet(open[id - from.first_edge], where(edge.guard, Modality::may));
}

Set Preimage::surely_unrivalled(EdgeId id) {
    Set open = everything;
    for (EdgeId rival = system_.locations[system_.edges[id].from].first_edge; rival < id; ++rival) {
        open = diagrams_.minus(open, where(system_.edges[rival].guard, Modality::may));
    }
    return open;
}

} // namespace plotproof::proof
