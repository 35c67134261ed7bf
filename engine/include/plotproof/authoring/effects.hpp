#pragma once

#include <plotproof/authoring/sums.hpp>

#include <initializer_list>

namespace plotproof::authoring {

namespace detail {
enum class Action : unsigned char {
    set_flag,
    set_text,
    set_number,
    add,
    subtract,
    give,
    take,
    set_stage,
    move_to,
    advance_time,
    advance_to,
    set_truth,
    only_if,
    list,
    /// The linker reports it, since g++ would name neither the line nor the cause.
    too_large,
};

/// A term of an effect's sum, condition or inner effects. Unless it `is_wide`, `number` is the
/// right operand's. Otherwise the right operand has the next word to itself.
struct Word {
    const void* pointer;
    int number;
    /// A Test, or an Action.
    unsigned char code;
    Source left;
    Source right;
    bool is_wide;
};

inline constexpr int most_words = 14;
} // namespace detail

/// It holds all its parts by value, as nothing would keep a temporary inside a list alive.
struct Effect {
    detail::Action action;
    const char* target;
    detail::Operand value;
    int size = 0;
    detail::Word words[detail::most_words] = {};
};

using Effects = std::initializer_list<Effect>;

namespace detail {

struct EffectWriter {
    Effect effect;

    constexpr void write(Word word) {
        if (effect.size == most_words) {
            effect.action = Action::too_large;
        } else {
            effect.words[effect.size++] = word;
        }
    }
    constexpr void write(auto code, Operand left, Operand right) {
        const bool is_wide =
            left.literal != 0 || (right.source != Source::literal && right.source != Source::day &&
                                  right.source < Source::sum);
        write({left.name, is_wide ? left.literal : right.literal, static_cast<unsigned char>(code),
               left.source, right.source, is_wide});
        if (is_wide) {
            write({right.name, right.literal, 0, {}, {}, false});
        }
    }
    /// Those of a formula or a sum.
    constexpr void write_terms(const auto& whole) {
        write(whole.first.test, whole.first.left, whole.first.right);
        if constexpr (requires { whole.operand; }) {
            write_terms(whole.operand);
        } else if constexpr (requires { whole.right; }) {
            write_terms(whole.left);
            write_terms(whole.right);
        }
    }
    /// `Given` is a reference for a condition with a name, and a large one is then left where it
    /// is.
    template <class Given> constexpr void write_condition(const auto& condition) {
        if constexpr (Exactly<Given, Given&> && sizeof condition > 5 * sizeof(Term)) {
            write({&condition, 0, static_cast<unsigned char>(Test::named), {}, {}, false});
        } else {
            write_terms(condition);
        }
    }
    constexpr void write_effect(const Effect& inner) {
        effect.action = inner.action == Action::too_large ? inner.action : effect.action;
        write(inner.action, {inner.target, 0, {}}, inner.value);
        for (int index = 0; index < inner.size; ++index) {
            write(inner.words[index]);
        }
    }
};

template <class T> struct Bare {
    using Type = T;
};
template <class T> struct Bare<T&> : Bare<T> {};
template <class T> struct Bare<const T> : Bare<T> {};

template <class T>
concept Condition = requires(T given, void use(const FormulaStart&)) { use(given); };

} // namespace detail

template <class T> constexpr Effect set(const Variable<bool>& variable, T&& value) {
    if constexpr (__is_class(typename detail::Bare<T>::Type)) {
        static_assert(detail::Condition<T>,
                      "a bool variable can only be set to true or false, or from a condition");
        detail::EffectWriter writer{{detail::Action::set_truth, variable.declared.id.text, {}}};
        writer.write_condition<T>(value);
        return writer.effect;
    } else {
        static_assert(detail::Exactly<typename detail::Bare<T>::Type, bool>,
                      "a bool variable can only be set to true or false, or from a condition");
        return {detail::Action::set_flag, variable.declared.id.text, {nullptr, value ? 1 : 0, {}}};
    }
}

template <class T> constexpr Effect set(const Variable<Text>& variable, T value) {
    static_assert(detail::Exactly<T, Text>, "a text variable can only be set to a text");
    return {detail::Action::set_text, variable.declared.id.text, {value, 0, detail::Source::text}};
}

constexpr Effect set(const Variable<int>& variable, Number value) {
    return {detail::Action::set_number, variable.declared.id.text, value.operand};
}
constexpr Effect add(const Variable<int>& variable, Number amount) {
    return {detail::Action::add, variable.declared.id.text, amount.operand};
}
constexpr Effect subtract(const Variable<int>& variable, Number amount) {
    return {detail::Action::subtract, variable.declared.id.text, amount.operand};
}

namespace detail {
template <class T> constexpr Effect read_only() {
    static_assert(refused<T>, "only a variable can be written: day and count(item) are read-only; "
                              "use advance_time, give or take");
    return {};
}
} // namespace detail

template <detail::Exactly<Number> T> constexpr Effect set(T /*target*/, Number /*value*/) {
    return detail::read_only<T>();
}
template <detail::Exactly<Number> T> constexpr Effect add(T /*target*/, Number /*amount*/) {
    return detail::read_only<T>();
}
template <detail::Exactly<Number> T> constexpr Effect subtract(T /*target*/, Number /*amount*/) {
    return detail::read_only<T>();
}

constexpr Effect give(ItemId item, Number amount = 1) {
    return {detail::Action::give, item.text, amount.operand};
}
constexpr Effect take(ItemId item, Number amount = 1) {
    return {detail::Action::take, item.text, amount.operand};
}
constexpr Effect set_stage(StageId stage) { return {detail::Action::set_stage, stage.text, {}}; }
constexpr Effect move_to(LocationId place) { return {detail::Action::move_to, place.text, {}}; }
constexpr Effect advance_time(Number periods = 1) {
    return {detail::Action::advance_time, nullptr, periods.operand};
}
constexpr Effect advance_to(PeriodId period) {
    return {detail::Action::advance_to, period.text, {}};
}

/// All of a named list, as one entry of another.
constexpr Effect effects_of(const Effects& list) {
    return {detail::Action::list,
            nullptr,
            {nullptr, static_cast<int>(list.size()), {}},
            1,
            {{list.begin(), 0, 0, {}, {}, false}}};
}

/// The condition is tested once, before the first of the effects.
template <detail::Condition When, detail::Exactly<Effect>... More>
constexpr Effect only_if(When&& when, const Effect& first, const More&... more) {
    detail::EffectWriter writer{
        {detail::Action::only_if, nullptr, {nullptr, 1 + static_cast<int>(sizeof...(more)), {}}}};
    writer.write_condition<When>(when);
    writer.write_effect(first);
    (writer.write_effect(more), ...);
    return writer.effect;
}

namespace detail::sums {

constexpr Effect with_sum(Action action, const char* target, const auto& sum) {
    EffectWriter writer{{action, target, operand_of(sum)}};
    writer.write_terms(sum);
    return writer.effect;
}

template <class... T> constexpr Effect set(const Variable<int>& variable, const Sum<T...>& sum) {
    return with_sum(Action::set_number, variable.declared.id.text, sum);
}
template <class... T> constexpr Effect add(const Variable<int>& variable, const Sum<T...>& sum) {
    return with_sum(Action::add, variable.declared.id.text, sum);
}
template <class... T>
constexpr Effect subtract(const Variable<int>& variable, const Sum<T...>& sum) {
    return with_sum(Action::subtract, variable.declared.id.text, sum);
}
template <class... T> constexpr Effect give(ItemId item, const Sum<T...>& sum) {
    return with_sum(Action::give, item.text, sum);
}
template <class... T> constexpr Effect take(ItemId item, const Sum<T...>& sum) {
    return with_sum(Action::take, item.text, sum);
}
template <class... T> constexpr Effect advance_time(const Sum<T...>& sum) {
    return with_sum(Action::advance_time, nullptr, sum);
}

} // namespace detail::sums

} // namespace plotproof::authoring
