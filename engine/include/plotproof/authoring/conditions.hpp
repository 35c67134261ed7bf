#pragma once

#include <plotproof/authoring/variables.hpp>

namespace plotproof::authoring {

inline constexpr Formula<1> always{detail::Test::always};
inline constexpr Formula<1> never{detail::Test::never};

template <int L, int R>
constexpr Formula<L + R + 1> operator&&(const Formula<L>& left, const Formula<R>& right) {
    return {detail::Test::both, left, right};
}

template <int L, int R>
constexpr Formula<L + R + 1> operator||(const Formula<L>& left, const Formula<R>& right) {
    return {detail::Test::either, left, right};
}

template <int N> constexpr Formula<N + 1> operator!(const Formula<N>& operand) {
    return {detail::Test::negation, operand};
}

constexpr Formula<1> operator==(Number left, Number right) {
    return {detail::Test::equal, left.operand, right.operand};
}
constexpr Formula<1> operator!=(Number left, Number right) {
    return {detail::Test::unequal, left.operand, right.operand};
}
constexpr Formula<1> operator<(Number left, Number right) {
    return {detail::Test::less, left.operand, right.operand};
}
constexpr Formula<1> operator<=(Number left, Number right) {
    return {detail::Test::at_most, left.operand, right.operand};
}
constexpr Formula<1> operator>(Number left, Number right) {
    return {detail::Test::greater, left.operand, right.operand};
}
constexpr Formula<1> operator>=(Number left, Number right) {
    return {detail::Test::at_least, left.operand, right.operand};
}

constexpr Formula<1> operator==(const Variable<Text>& variable, detail::Exactly<Text> auto text) {
    return {detail::Test::text_is, {variable.declared.id.text, 0, {}}, {text, 0, {}}};
}
constexpr Formula<1> operator==(detail::Exactly<Text> auto text, const Variable<Text>& variable) {
    return variable == text;
}
constexpr Formula<2> operator!=(const Variable<Text>& variable, detail::Exactly<Text> auto text) {
    return !(variable == text);
}
constexpr Formula<2> operator!=(detail::Exactly<Text> auto text, const Variable<Text>& variable) {
    return !(variable == text);
}

namespace detail {
constexpr Formula<1> about(Test test, const char* name) { return {test, {name, 0, {}}}; }
} // namespace detail

constexpr Formula<1> has(ItemId item, Number amount = 1) {
    return {detail::Test::has, {item.text, 0, detail::Source::count}, amount.operand};
}
constexpr Formula<1> visited(NarrativeNodeId node) {
    return about(detail::Test::visited, node.text);
}
constexpr Formula<1> chosen(ChoiceId choice) { return about(detail::Test::chosen, choice.text); }
constexpr Formula<1> at(LocationId location) { return about(detail::Test::at, location.text); }
constexpr Formula<1> during(PeriodId period) { return about(detail::Test::during, period.text); }
constexpr Formula<1> on(WeekdayId weekday) { return about(detail::Test::on, weekday.text); }
constexpr Formula<1> at_stage(StageId stage) { return about(detail::Test::at_stage, stage.text); }
constexpr Formula<1> started(QuestId quest) { return about(detail::Test::started, quest.text); }
constexpr Formula<1> completed(QuestId quest) { return about(detail::Test::completed, quest.text); }
constexpr Formula<1> failed(QuestId quest) { return about(detail::Test::failed, quest.text); }

} // namespace plotproof::authoring
