#pragma once

#include <plotproof/authoring/variables.hpp>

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
};
} // namespace detail

struct Effect {
    detail::Action action;
    const char* target;
    detail::Operand value;
};

using Effects = std::initializer_list<Effect>;

template <class T> constexpr Effect set(const Variable<bool>& variable, T value) {
    static_assert(detail::Exactly<T, bool>, "a bool variable can only be set to true or false");
    return {detail::Action::set_flag, variable.declared.id.text, {nullptr, value ? 1 : 0, {}}};
}

template <class T> constexpr Effect set(const Variable<Text>& variable, T value) {
    static_assert(detail::Exactly<T, Text>, "a text variable can only be set to a text");
    return {detail::Action::set_text, variable.declared.id.text, {value, 0, {}}};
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

} // namespace plotproof::authoring
