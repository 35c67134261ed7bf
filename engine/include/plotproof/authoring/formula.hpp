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

/// A condition. Its type spells out its shape, so name one with `constexpr auto`. Constructors
/// only initialize: clang 19 drops a list's data, silently, if a formula in it assigns to itself.
template <class... Operands> struct Formula;

template <> struct Formula<> : detail::FormulaStart {
    constexpr Formula(detail::Test test, detail::Operand left = {}, detail::Operand right = {})
        : FormulaStart({test, left, right}) {}
};

template <class Operand> struct Formula<Operand> : detail::FormulaStart {
    Operand operand;

    constexpr Formula(detail::Test test, const Operand& only)
        : FormulaStart({test, {}, {}}), operand(only) {}
};

template <class Left, class Right> struct Formula<Left, Right> : detail::FormulaStart {
    Left left;
    Right right;

    constexpr Formula(detail::Test test, const Left& one, const Right& other)
        : FormulaStart({test, {}, {}}), left(one), right(other) {}
};

static_assert(sizeof(Formula<Formula<>, Formula<>>) == 3 * sizeof(detail::Term),
              "terms must lie side by side");

} // namespace plotproof::authoring
