#pragma once

#include "engine/model/logic.hpp"

#include <algorithm>
#include <string>
#include <unordered_map>

namespace plotproof::proof {

using model::Index;
using model::none;

using Value = std::int64_t;
using CellId = Index;
using FormulaId = Index;

struct Interval {
    /// Beyond any sum of two cells.
    static constexpr Value far = Value{1} << 40U;

    Value low = -far;
    Value high = far;

    static Interval just(Value value) { return {value, value}; }
    bool is_empty() const { return low > high; }
    Value size() const { return high - low + 1; }
    bool contains(Value value) const { return low <= value && value <= high; }
    bool contains(Interval other) const { return low <= other.low && other.high <= high; }
    Value clamp(Value value) const { return std::clamp(value, low, high); }
    Interval times(int sign) const { return sign < 0 ? Interval{-high, -low} : *this; }
    Interval hull(Interval other) const {
        return {std::min(low, other.low), std::max(high, other.high)};
    }
    Interval meet(Interval other) const {
        return {std::max(low, other.low), std::min(high, other.high)};
    }
    auto operator<=>(const Interval&) const = default;
};

struct Formula {
    enum class Op : unsigned char { all, any, negation, within };
    Op op;
    /// For `within`: cell + sign * other lies in the range. There may be no other.
    CellId cell = none;
    CellId other = none;
    int sign = 1;
    Interval range = {};
    std::vector<FormulaId> operands = {};
};

/// Conditions over cells. Equal formulas get the same ID.
class Formulas {
public:
    static constexpr FormulaId truth = 0;
    static constexpr FormulaId falsity = 1;

    Formulas();

    const Formula& operator[](FormulaId id) const { return formulas_[id]; }

    FormulaId within(CellId cell, Interval range, CellId other = none, int sign = 1);
    FormulaId equals(CellId cell, Value value) { return within(cell, Interval::just(value)); }
    FormulaId all(const std::vector<FormulaId>& operands) {
        return list(Formula::Op::all, operands);
    }
    FormulaId any(const std::vector<FormulaId>& operands) {
        return list(Formula::Op::any, operands);
    }
    FormulaId negation(FormulaId operand);

    /// The operands of an `all`, or else the formula itself.
    std::vector<FormulaId> conjuncts(FormulaId id) const;
    /// Each once, in the order met.
    std::vector<CellId> cells_of(FormulaId id) const;

    /// read(cell) gives a cell's value.
    bool holds(FormulaId id, const auto& read) const {
        const Formula& formula = formulas_[id];
        if (formula.op == Formula::Op::within) {
            return formula.range.contains(
                read(formula.cell) +
                (formula.other != none ? formula.sign * read(formula.other) : 0));
        }
        if (formula.op == Formula::Op::negation) {
            return !holds(formula.operands.front(), read);
        }
        const bool is_all = formula.op == Formula::Op::all;
        for (const FormulaId operand : formula.operands) {
            if (holds(operand, read) != is_all) {
                return !is_all;
            }
        }
        return is_all;
    }

private:
    FormulaId list(Formula::Op op, const std::vector<FormulaId>& operands);
    FormulaId intern(Formula formula);

    std::vector<Formula> formulas_;
    std::unordered_map<std::string, FormulaId> ids_;
    /// For cells_of: the walk in which each formula and cell was last met.
    mutable std::vector<std::size_t> formula_met_;
    mutable std::vector<std::size_t> cell_met_;
    mutable std::size_t walks_ = 0;
};

} // namespace plotproof::proof
