// Conditions over state variables: conjunctions of linear comparisons, and their negations.
#pragma once

#include "engine/model/logic.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>

namespace plotproof::proof {

using model::Index;
using model::none;

using Value = std::int64_t;
/// A state variable.
using Var = Index;
/// Twice the formula's position, plus one for its negation.
using FormulaId = Index;

struct Interval {
    /// Beyond the value of any term.
    static constexpr Value far = Value{1} << 60U;

    Value low = -far;
    Value high = far;

    static Interval just(Value value) { return {value, value}; }
    static Interval int32() { return {INT32_MIN, INT32_MAX}; }
    bool is_empty() const { return low > high; }
    Value size() const { return high - low + 1; }
    bool contains(Value value) const { return low <= value && value <= high; }
    bool contains(Interval other) const { return low <= other.low && other.high <= high; }
    Value clamp(Value value) const { return std::clamp(value, low, high); }
    Interval times(Value factor) const {
        return factor < 0 ? Interval{high * factor, low * factor}
                          : Interval{low * factor, high * factor};
    }
    Interval plus(Interval other) const { return {low + other.low, high + other.high}; }
    Interval hull(Interval other) const {
        return {std::min(low, other.low), std::max(high, other.high)};
    }
    Interval meet(Interval other) const {
        return {std::max(low, other.low), std::min(high, other.high)};
    }
    /// The numbers that lie in it once multiplied by the factor.
    Interval over(Value factor) const;
    auto operator<=>(const Interval&) const = default;
};

/// A constant plus multiples of variables.
struct Term {
    struct Addend {
        Var var;
        Value factor;

        auto operator<=>(const Addend&) const = default;
    };
    Value constant = 0;
    /// By variable; no factor is 0.
    std::vector<Addend> addends = {};

    static Term of(Var var) { return {0, {{var, 1}}}; }
    bool is_constant() const { return addends.empty(); }
    Value factor_of(Var var) const;
    /// This plus a multiple of the other.
    Term plus(const Term& other, Value factor = 1) const;
    auto operator<=>(const Term&) const = default;
};

/// A comparison if it has a term, and otherwise the conjunction of its operands.
struct Formula {
    /// Has no constant, and its first factor is positive.
    Term term = {};
    /// Where the term must lie.
    Interval range = {};
    /// Set when the term is just this variable.
    Var only = none;
    std::vector<FormulaId> operands = {};

    bool is_comparison() const { return !term.is_constant(); }
};

inline constexpr FormulaId truth = 0;
inline constexpr FormulaId falsity = 1;
inline FormulaId negation(FormulaId id) { return id ^ 1U; }
inline bool is_negated(FormulaId id) { return (id & 1U) != 0; }

/// Equal formulas get the same ID.
class Formulas {
public:
    Formulas() { intern({}); }

    /// The formula itself, whether or not the ID negates it.
    const Formula& operator[](FormulaId id) const { return formulas_[id / 2]; }
    const std::vector<Formula>& table() const { return formulas_; }

    FormulaId within(Term term, Interval range);
    FormulaId equals(Var var, Value value) { return within(Term::of(var), Interval::just(value)); }
    FormulaId all(const std::vector<FormulaId>& operands);
    FormulaId any(std::vector<FormulaId> operands);
    /// Makes the comparisons of each of these terms read the variable that stands for it.
    void abbreviate(const std::map<Term, Var>& variables);

private:
    FormulaId intern(Formula formula);

    std::vector<Formula> formulas_;
    std::unordered_map<std::string, FormulaId> ids_;
};

} // namespace plotproof::proof
