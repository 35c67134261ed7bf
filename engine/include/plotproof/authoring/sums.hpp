// Arithmetic. A sum is stored like a formula: its terms by value, in prefix order.
#pragma once

#include <plotproof/authoring/variables.hpp>

namespace plotproof::authoring {

// What is declared here is found only through an argument that is a sum, so it costs other content
// no time to compile.
namespace detail::sums {

/// Its operands are those that are sums themselves.
template <class... Operands> struct Sum;
template <> struct Sum<> {
    Term first;
};
template <class Operand> struct Sum<Operand> {
    Term first;
    Operand operand;
};
template <class Left, class Right> struct Sum<Left, Right> {
    Term first;
    Left left;
    Right right;
};

template <class T> inline constexpr bool is_sum = false;
template <class... T> inline constexpr bool is_sum<Sum<T...>> = true;
template <class Left, class Right>
concept HasSum = is_sum<Left> || is_sum<Right>;

constexpr Operand operand_of(Number number) { return number.operand; }
template <class... T> constexpr Operand operand_of(const Sum<T...>& /*sum*/) {
    return {nullptr, 0, Source::sum};
}

template <template <class...> class Result, class Left, class Right>
constexpr auto combined(Test test, const Left& left, const Right& right) {
    const Term term = {test, operand_of(left), operand_of(right)};
    if constexpr (!is_sum<Right>) {
        return Result<Left>{term, left};
    } else if constexpr (!is_sum<Left>) {
        return Result<Right>{term, right};
    } else {
        return Result<Left, Right>{term, left, right};
    }
}

template <class Left, HasSum<Left> Right>
constexpr auto operator+(const Left& left, const Right& right) {
    return combined<Sum>(Test::plus, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator-(const Left& left, const Right& right) {
    return combined<Sum>(Test::minus, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator*(const Left& left, const Right& right) {
    return combined<Sum>(Test::times, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator/(const Left& left, const Right& right) {
    return combined<Sum>(Test::over, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator%(const Left& left, const Right& right) {
    return combined<Sum>(Test::modulo, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator==(const Left& left, const Right& right) {
    return combined<Formula>(Test::equal, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator!=(const Left& left, const Right& right) {
    return combined<Formula>(Test::unequal, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator<(const Left& left, const Right& right) {
    return combined<Formula>(Test::less, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator<=(const Left& left, const Right& right) {
    return combined<Formula>(Test::at_most, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator>(const Left& left, const Right& right) {
    return combined<Formula>(Test::greater, left, right);
}
template <class Left, HasSum<Left> Right>
constexpr auto operator>=(const Left& left, const Right& right) {
    return combined<Formula>(Test::at_least, left, right);
}
template <class... T> constexpr auto operator-(const Sum<T...>& sum) { return 0 - sum; }

template <class... T> constexpr Formula<Sum<T...>> has(ItemId item, const Sum<T...>& amount) {
    return {{Test::has, {item.text, 0, Source::count}, operand_of(amount)}, amount};
}

} // namespace detail::sums

constexpr detail::sums::Sum<> operator+(Number left, Number right) {
    return {{detail::Test::plus, left.operand, right.operand}};
}
constexpr detail::sums::Sum<> operator-(Number left, Number right) {
    return {{detail::Test::minus, left.operand, right.operand}};
}
constexpr detail::sums::Sum<> operator*(Number left, Number right) {
    return {{detail::Test::times, left.operand, right.operand}};
}
constexpr detail::sums::Sum<> operator/(Number left, Number right) {
    return {{detail::Test::over, left.operand, right.operand}};
}
constexpr detail::sums::Sum<> operator%(Number left, Number right) {
    return {{detail::Test::modulo, left.operand, right.operand}};
}
constexpr detail::sums::Sum<> operator-(Number number) { return Number(0) - number; }

} // namespace plotproof::authoring
