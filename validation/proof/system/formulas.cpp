#include "validation/proof/system/formulas.hpp"

#include <utility>

namespace plotproof::proof {

using Op = Formula::Op;

Formulas::Formulas() {
    intern({Op::all});
    intern({Op::any});
}

FormulaId Formulas::within(CellId cell, Interval range, CellId other, int sign) {
    cell_met_.resize(
        std::max<std::size_t>({cell_met_.size(), cell + 1, other != none ? other + 1 : 0}));
    return range.is_empty() ? falsity : intern({Op::within, cell, other, sign, range});
}

FormulaId Formulas::negation(FormulaId operand) {
    if (operand == truth || operand == falsity) {
        return operand == truth ? falsity : truth;
    }
    if (formulas_[operand].op == Op::negation) {
        return formulas_[operand].operands.front();
    }
    return intern({.op = Op::negation, .operands = {operand}});
}

std::vector<FormulaId> Formulas::conjuncts(FormulaId id) const {
    return formulas_[id].op == Op::all ? formulas_[id].operands : std::vector{id};
}

std::vector<CellId> Formulas::cells_of(FormulaId id) const {
    ++walks_;
    formula_met_.resize(formulas_.size());
    std::vector<CellId> cells;
    std::vector<FormulaId> pending = {id};
    while (!pending.empty()) {
        const FormulaId next = pending.back();
        pending.pop_back();
        if (std::exchange(formula_met_[next], walks_) == walks_) {
            continue;
        }
        const Formula& formula = formulas_[next];
        for (const CellId cell : {formula.cell, formula.other}) {
            if (cell != none && std::exchange(cell_met_[cell], walks_) != walks_) {
                cells.push_back(cell);
            }
        }
        pending.insert(pending.end(), formula.operands.rbegin(), formula.operands.rend());
    }
    return cells;
}

FormulaId Formulas::list(Op op, const std::vector<FormulaId>& operands) {
    const FormulaId decisive = op == Op::all ? falsity : truth;
    Formula whole{op};
    for (const FormulaId operand : operands) {
        if (operand == decisive) {
            return decisive;
        }
        const Formula& part = formulas_[operand];
        if (part.op == op) {
            whole.operands.insert(whole.operands.end(), part.operands.begin(), part.operands.end());
        } else {
            whole.operands.push_back(operand);
        }
    }
    return whole.operands.size() == 1 ? whole.operands.front() : intern(std::move(whole));
}

FormulaId Formulas::intern(Formula formula) {
    std::string key(1, static_cast<char>(formula.op));
    const auto add = [&](auto part) {
        key.append(reinterpret_cast<const char*>(&part), sizeof part);
    };
    if (formula.op == Op::within) {
        add(formula.cell);
        add(formula.other);
        add(formula.sign);
        add(formula.range);
    }
    std::ranges::for_each(formula.operands, add);
    const auto [entry, is_new] =
        ids_.try_emplace(std::move(key), static_cast<FormulaId>(formulas_.size()));
    if (is_new) {
        formulas_.push_back(std::move(formula));
    }
    return entry->second;
}

} // namespace plotproof::proof
