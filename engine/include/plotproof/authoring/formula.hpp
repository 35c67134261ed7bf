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
    plus,
    minus,
    times,
    over,
    modulo,
    /// Inside an effect: a named condition, by its address.
    named,
};

enum class Source : unsigned char {
    literal,
    variable,
    count,
    day,
    constant,
    text,
    /// The operand's own terms follow.
    sum,
};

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

    constexpr explicit FormulaStart(Term term) : first(term) {}

protected:
    // Protected, because a copy would leave the other terms behind.
    FormulaStart(const FormulaStart&) = default;
    FormulaStart& operator=(const FormulaStart&) = default;
};

// The fields' defaults. `always` and `never` would have to be converted at each definition, which
// slows the compiler measurably.
inline constexpr FormulaStart holds{Term{Test::always, {}, {}}};
inline constexpr FormulaStart fails{Term{Test::never, {}, {}}};

} // namespace detail

/// A condition. Its type spells out its shape, so name one with `constexpr auto`. Constructors
/// only initialize: clang 19 drops a list's data, silently, if a formula in it assigns to itself.
template <class... Operands> struct Formula;

template <> struct Formula<> : detail::FormulaStart {
    constexpr Formula(detail::Test test, detail::Operand left = {}, detail::Operand right = {})
        : FormulaStart(detail::Term{test, left, right}) {}
};

template <class Operand> struct Formula<Operand> : detail::FormulaStart {
    Operand operand;

    constexpr Formula(detail::Test test, const Operand& only)
        : FormulaStart(detail::Term{test, {}, {}}), operand(only) {}
    constexpr Formula(detail::Term term, const Operand& only) : FormulaStart(term), operand(only) {}
};

template <class Left, class Right> struct Formula<Left, Right> : detail::FormulaStart {
    Left left;
    Right right;

    constexpr Formula(detail::Test test, const Left& one, const Right& other)
        : FormulaStart(detail::Term{test, {}, {}}), left(one), right(other) {}
    constexpr Formula(detail::Term term, const Left& one, const Right& other)
        : FormulaStart(term), left(one), right(other) {}
};

static_assert(sizeof(Formula<Formula<>, Formula<>>) == 3 * sizeof(detail::Term),
              "terms must lie side by side");

} // namespace plotproof::authoring
