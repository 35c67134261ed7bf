#pragma once

#include <plotproof/authoring/variables.hpp>

namespace plotproof::authoring {

inline constexpr Formula<> always{detail::Test::always};
inline constexpr Formula<> never{detail::Test::never};

template <class... L, class... R>
constexpr Formula<Formula<L...>, Formula<R...>> operator&&(const Formula<L...>& left,
                                                           const Formula<R...>& right) {
    return {detail::Test::both, left, right};
}

template <class... L, class... R>
constexpr Formula<Formula<L...>, Formula<R...>> operator||(const Formula<L...>& left,
                                                           const Formula<R...>& right) {
    return {detail::Test::either, left, right};
}

template <class... T> constexpr Formula<Formula<T...>> operator!(const Formula<T...>& operand) {
    return {detail::Test::negation, operand};
}

constexpr Formula<> operator==(Number left, Number right) {
    return {detail::Test::equal, left.operand, right.operand};
}
constexpr Formula<> operator!=(Number left, Number right) {
    return {detail::Test::unequal, left.operand, right.operand};
}
constexpr Formula<> operator<(Number left, Number right) {
    return {detail::Test::less, left.operand, right.operand};
}
constexpr Formula<> operator<=(Number left, Number right) {
    return {detail::Test::at_most, left.operand, right.operand};
}
constexpr Formula<> operator>(Number left, Number right) {
    return {detail::Test::greater, left.operand, right.operand};
}
constexpr Formula<> operator>=(Number left, Number right) {
    return {detail::Test::at_least, left.operand, right.operand};
}

constexpr Formula<> operator==(const Variable<Text>& variable, detail::Exactly<Text> auto text) {
    return {
        detail::Test::text_is, {variable.declared.id.text, 0, {}}, {text, 0, detail::Source::text}};
}
constexpr Formula<> operator==(detail::Exactly<Text> auto text, const Variable<Text>& variable) {
    return variable == text;
}
constexpr Formula<Formula<>> operator!=(const Variable<Text>& variable,
                                        detail::Exactly<Text> auto text) {
    return !(variable == text);
}
constexpr Formula<Formula<>> operator!=(detail::Exactly<Text> auto text,
                                        const Variable<Text>& variable) {
    return !(variable == text);
}

template <detail::Exactly<bool> T>
constexpr Formula<> operator==(const Variable<bool>& flag, T /*truth*/) {
    static_assert(detail::refused<T>, "a bool variable is a condition itself: write flag or !flag");
    return flag;
}

namespace detail {
constexpr Formula<> about(Test test, const char* name) { return {test, {name, 0, {}}}; }
} // namespace detail

constexpr Formula<> has(ItemId item, Number amount = 1) {
    return {detail::Test::has, {item.text, 0, detail::Source::count}, amount.operand};
}
constexpr Formula<> visited(NarrativeNodeId node) {
    return about(detail::Test::visited, node.text);
}
constexpr Formula<> chosen(ChoiceId choice) { return about(detail::Test::chosen, choice.text); }
constexpr Formula<> at(LocationId location) { return about(detail::Test::at, location.text); }
constexpr Formula<> during(PeriodId period) { return about(detail::Test::during, period.text); }
constexpr Formula<> on(WeekdayId weekday) { return about(detail::Test::on, weekday.text); }
constexpr Formula<> at_stage(StageId stage) { return about(detail::Test::at_stage, stage.text); }
constexpr Formula<> started(QuestId quest) { return about(detail::Test::started, quest.text); }
constexpr Formula<> completed(QuestId quest) { return about(detail::Test::completed, quest.text); }
constexpr Formula<> failed(QuestId quest) { return about(detail::Test::failed, quest.text); }

} // namespace plotproof::authoring
