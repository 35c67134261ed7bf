// What guards and assignments mean for one state. A `store` has get(var) and set(var, value).
#pragma once

#include "validation/proof/trusted/system.hpp"

#include <numeric>

namespace plotproof::proof::checker {

Value value_of(const Term& term, const auto& store) {
    const auto add = [&](Value sum, auto each) { return sum + each.factor * store.get(each.var); };
    return std::accumulate(term.addends.begin(), term.addends.end(), term.constant, add);
}

bool holds(const System& system, FormulaId id, const auto& store) {
    const Formula& formula = system.formulas[id];
    const auto is_true = [&](FormulaId operand) -> bool { return holds(system, operand, store); };
    return is_negated(id) != (formula.range.contains(value_of(formula.term, store)) &&
                              std::ranges::all_of(formula.operands, is_true));
}

bool is_enabled(const System& system, EdgeId id, const auto& store) {
    const Location& from = system.locations[system.edges[id].from];
    const EdgeId first = from.is_ordered || system.edges[id].is_fallback ? from.first_edge : id;
    const auto is_open = [&](EdgeId at) { return holds(system, system.edges[at].guard, store); };
    return is_open(id) && std::ranges::none_of(std::views::iota(first, id), is_open);
}

/// `given` is the value of an input or a host write.
void take(const System& system, EdgeId id, Value given, auto& store) {
    using enum Assignment::Mode;
    for (const auto& [var, mode, amount, bounds, when] : system.edges[id].assignments) {
        if (when == truth || holds(system, when, store)) {
            const Value base = mode == input ? given : mode == set ? 0 : store.get(var);
            const Value sum = base + value_of(amount, store);
            store.set(var, mode == wrap ? sum % bounds.size() : bounds.clamp(sum));
        }
    }
}

} // namespace plotproof::proof::checker
