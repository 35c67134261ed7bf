// How conditions are stored. A formula holds its terms by value, in prefix order, so that a
// temporary bound to `when` lives as long as its module. A tree of pointers would dangle.
#pragma once

#include <plotproof/authoring/ids.hpp>

namespace plotproof::authoring {

namespace detail {

enum class Test : unsigned char {
    always,
    never,
    both,
    either,
    negation,
    flag,
    text_is,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    has,
    visited,
    chosen,
    at,
    during,
    on,
    at_stage,
    started,
    completed,
    failed,
};

enum class Source : unsigned char { literal, variable, count, day };

struct Operand {
    const char* name;
    int literal;
    Source source;
};

struct Term {
    Test test;
    Operand left;
    Operand right;
};

/// What `when` refers to: a formula's first term, which the others follow in memory.
class FormulaStart {
public:
    Term first;

protected:
    // Protected, because a copy would leave the other terms behind.
    constexpr FormulaStart(Term term) : first(term) {}
    FormulaStart(const FormulaStart&) = default;
    FormulaStart& operator=(const FormulaStart&) = default;
};

} // namespace detail

/// A condition of N terms. Name one with `constexpr auto`.
template <int N> struct Formula : detail::FormulaStart {
    detail::Term rest[static_cast<unsigned>(N - 1)];

    template <int... Sizes>
    constexpr Formula(detail::Test test, const Formula<Sizes>&... operands)
        : FormulaStart({test, {}, {}}), rest{} {
        int filled = 0;
        (append(operands, filled), ...);
    }

private:
    template <int M> constexpr void append(const Formula<M>& operand, int& filled) {
        rest[filled++] = operand.first;
        if constexpr (M > 1) {
            for (const detail::Term& term : operand.rest) {
                rest[filled++] = term;
            }
        }
    }
};

template <> struct Formula<1> : detail::FormulaStart {
    constexpr Formula(detail::Test test, detail::Operand left = {}, detail::Operand right = {})
        : FormulaStart({test, left, right}) {}
};

static_assert(sizeof(Formula<3>) == 3 * sizeof(detail::Term), "terms must lie side by side");

} // namespace plotproof::authoring
