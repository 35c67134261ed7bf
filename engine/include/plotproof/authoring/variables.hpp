#pragma once

#include <plotproof/authoring/formula.hpp>

namespace plotproof::authoring {

using Text = const char*;

namespace detail {

/// Exactly T: a pointer must not pass for a bool, nor a bool for a number.
template <class Given, class T>
concept Exactly = __is_same(Given, T);

struct Declaration {
    Defined<Kind::variable> id;
    NarrativeValueType type;
    int initial = 0;
    Text initial_text = nullptr;
    int min = 0;
    int max = 0;
    bool clamped = false;
    bool host = false;
    bool read_by_host = false;
};

} // namespace detail

template <class T> struct VariableOptions {
    bool host = false;
    bool read_by_host = false;
};

template <> struct VariableOptions<int> {
    int min = -__INT_MAX__ - 1;
    int max = __INT_MAX__;
    bool clamped = false;
    bool host = false;
    bool read_by_host = false;
};

/// A named fact that play can change. Its default fixes its type.
template <class T> struct Variable {
    static_assert(detail::refused<T>, "a variable's default is true, false, an int or a text");
};

template <> struct Variable<bool> : Formula<> {
    detail::Declaration declared;

    constexpr Variable(Defined<Kind::variable> id, detail::Exactly<bool> auto initial,
                       VariableOptions<bool> options = {})
        : Formula(detail::Test::flag, {id.text, 0, {}}),
          declared{.id = id,
                   .type = NarrativeValueType::boolean,
                   .initial = initial ? 1 : 0,
                   .max = 1,
                   .host = options.host,
                   .read_by_host = options.read_by_host} {}
};

template <> struct Variable<int> {
    detail::Declaration declared;

    constexpr Variable(Defined<Kind::variable> id, detail::Exactly<int> auto initial,
                       VariableOptions<int> options = {})
        : declared{.id = id,
                   .type = NarrativeValueType::integer,
                   .initial = initial,
                   .min = options.min,
                   .max = options.max,
                   .clamped = options.clamped,
                   .host = options.host,
                   .read_by_host = options.read_by_host} {}
};

template <> struct Variable<Text> {
    detail::Declaration declared;

    constexpr Variable(Defined<Kind::variable> id, Text initial, VariableOptions<Text> options = {})
        : declared{.id = id,
                   .type = NarrativeValueType::text,
                   .initial_text = initial,
                   .host = options.host,
                   .read_by_host = options.read_by_host} {}
};

template <class T> Variable(Defined<Kind::variable>, T) -> Variable<T>;
template <class T> Variable(Defined<Kind::variable>, T, VariableOptions<T>) -> Variable<T>;

/// An entry of a module's `variables`.
struct AnyVariable {
    detail::Declaration declared;

    template <class T>
    constexpr AnyVariable(const Variable<T>& variable) : declared(variable.declared) {}
};

/// The variable that a node's `input` asks for.
struct Input {
    const char* name;
    NarrativeValueType type;

    Input() = default;
    template <class T>
    constexpr Input(const Variable<T>& variable)
        : name(variable.declared.id.text), type(variable.declared.type) {}
};

/// A number that logic and text share, such as a price. Where a plain int is needed, use `value`.
struct Constant {
    Defined<Kind::constant> id;
    int value;
};

/// A literal, a constant, an integer variable, `count(item)` or `day`.
struct Number {
    detail::Operand operand;

    constexpr Number(int literal) : operand{nullptr, literal, detail::Source::literal} {}
    constexpr Number(const Variable<int>& variable)
        : operand{variable.declared.id.text, 0, detail::Source::variable} {}
    constexpr Number(const Constant& constant)
        : operand{constant.id.text, constant.value, detail::Source::constant} {}
    constexpr Number(detail::Source source, const char* name) : operand{name, 0, source} {}

    template <class T>
        requires(!detail::Exactly<T, int> && !__is_class(T)) &&
                requires(T value) { static_cast<double>(value); }
    constexpr Number(T /*value*/) : operand{} {
        static_assert(detail::refused<T>,
                      "a number is needed here: an int, a constant, an integer variable, "
                      "count(item) or day");
    }
};

inline constexpr Number day{detail::Source::day, nullptr};

constexpr Number count(ItemId item) { return {detail::Source::count, item.text}; }

} // namespace plotproof::authoring
