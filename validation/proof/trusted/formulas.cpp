#include "validation/proof/trusted/formulas.hpp"

namespace plotproof::proof {

Interval Interval::over(Value factor) const {
    const Interval scaled = times(factor < 0 ? -1 : 1);
    const Value divisor = std::abs(factor);
    const auto floor = [&](Value value) { return value / divisor - (value % divisor < 0 ? 1 : 0); };
    return {-floor(-scaled.low), floor(scaled.high)};
}

Value Term::factor_of(Var var) const {
    const auto found = std::ranges::find(addends, var, &Addend::var);
    return found != addends.end() ? found->factor : 0;
}

Term Term::plus(const Term& other, Value factor) const {
    Term sum{constant + factor * other.constant, addends};
    for (const Addend& addend : other.addends) {
        auto at = std::ranges::lower_bound(sum.addends, addend.var, {}, &Addend::var);
        if (at == sum.addends.end() || at->var != addend.var) {
            at = sum.addends.insert(at, {addend.var, 0});
        }
        at->factor += factor * addend.factor;
    }
    std::erase_if(sum.addends, [](const Addend& addend) { return addend.factor == 0; });
    return sum;
}

FormulaId Formulas::within(Term term, Interval range) {
    if (term.is_constant() || range.is_empty()) {
        return range.contains(term.constant) ? truth : falsity;
    }
    range = range.plus(Interval::just(-term.constant));
    term.constant = 0;
    if (term.addends.front().factor < 0) {
        term = Term().plus(term, -1);
        range = range.times(-1);
    }
    const Var first = term.addends.front().var;
    const Var only = term == Term::of(first) ? first : none;
    return intern({std::move(term), range, only});
}

FormulaId Formulas::all(const std::vector<FormulaId>& operands) {
    std::vector<FormulaId> flat;
    for (const FormulaId operand : operands) {
        const Formula& part = (*this)[operand];
        if (operand == falsity) {
            return falsity;
        }
        if (part.is_comparison() || is_negated(operand)) {
            flat.push_back(operand);
        } else {
            flat.insert(flat.end(), part.operands.begin(), part.operands.end());
        }
    }
    return flat.size() <= 1 ? (flat.empty() ? truth : flat.front())
                            : intern({.operands = std::move(flat)});
}

FormulaId Formulas::any(std::vector<FormulaId> operands) {
    std::ranges::transform(operands, operands.begin(), negation);
    return negation(all(operands));
}

void Formulas::abbreviate(const std::map<Term, Var>& variables) {
    for (Formula& formula : formulas_) {
        if (const auto found = variables.find(formula.term); found != variables.end()) {
            formula.only = found->second;
            formula.term = Term::of(found->second);
        }
    }
}

FormulaId Formulas::intern(Formula formula) {
    std::string key(1, formula.is_comparison() ? 'c' : 'a');
    const auto add = [&](auto part) {
        key.append(reinterpret_cast<const char*>(&part), sizeof part);
    };
    for (const Term::Addend& addend : formula.term.addends) {
        add(addend.var);
        add(addend.factor);
    }
    add(formula.range);
    std::ranges::for_each(formula.operands, add);
    const auto [entry, is_new] =
        ids_.try_emplace(std::move(key), static_cast<FormulaId>(2 * formulas_.size()));
    if (is_new) {
        formulas_.push_back(std::move(formula));
    }
    return entry->second;
}

} // namespace plotproof::proof
