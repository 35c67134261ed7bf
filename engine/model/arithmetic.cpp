#include "engine/model/arithmetic.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>
#include <cmath>

namespace plotproof::model {
namespace {

using Source = Number::Source;

/// A little under 2^63, which leaves room to add the result to a variable.
constexpr double largest_result = 9e18;
constexpr std::size_t most_numbers = 64;

Sum as_sum(Number number) {
    if (number.source == Source::sum) {
        return std::move(*number.parts);
    }
    Sum sum{number.is_literal() ? number.literal() : 0};
    if (!number.is_literal()) {
        sum.addends.push_back({1, std::move(number)});
    }
    return sum;
}

Number as_number(Sum sum) {
    if (sum.addends.empty() && sum.constant >= INT32_MIN && sum.constant <= INT32_MAX) {
        return Number::of(static_cast<std::int32_t>(sum.constant));
    }
    if (sum.constant == 0 && sum.addends.size() == 1 && sum.addends.front().factor == 1) {
        return std::move(sum.addends.front().number);
    }
    return {Source::sum, 0, Box(std::move(sum))};
}

/// The most that it, or any part of it, can be away from 0.
double magnitude(const Sum& sum) {
    double total = std::abs(static_cast<double>(sum.constant));
    for (const auto& [factor, number] : sum.addends) {
        const auto divisor = static_cast<double>(number.divisor());
        total += std::abs(static_cast<double>(factor)) *
                 (!number.parts                        ? -double{INT32_MIN}
                  : number.source == Source::remainder ? divisor
                                                       : magnitude(*number.parts) / divisor + 1);
    }
    return total;
}

std::size_t numbers_in(const Sum& sum) {
    std::size_t count = sum.addends.size();
    for (const Sum::Addend& addend : sum.addends) {
        count += addend.number.parts ? numbers_in(*addend.number.parts) : 0;
    }
    return count;
}

Sum scaled(Sum sum, std::int64_t factor) {
    sum.constant *= factor;
    for (Sum::Addend& addend : sum.addends) {
        addend.factor *= factor;
    }
    sum.addends.resize(factor != 0 ? sum.addends.size() : 0);
    return sum;
}

Sum divided(Sum dividend, Operator sign, std::int64_t divisor) {
    const bool is_quotient = sign == Operator::over;
    if (dividend.addends.empty()) {
        return {is_quotient ? dividend.constant / divisor : dividend.constant % divisor};
    }
    if (std::abs(divisor) == 1) {
        return scaled(std::move(dividend), is_quotient ? divisor : 0);
    }
    return scaled(as_sum({is_quotient ? Source::quotient : Source::remainder,
                          static_cast<Index>(std::abs(divisor)), Box(std::move(dividend))}),
                  is_quotient && divisor < 0 ? -1 : 1);
}

} // namespace

Number number_of(std::int64_t value) { return as_number({value}); }

Result<Number, std::string> combine(Number left, Operator sign, Number right) {
    Sum first = as_sum(std::move(left));
    Sum second = as_sum(std::move(right));
    if (sign == Operator::times && first.addends.empty()) {
        std::swap(first, second);
    }
    if (sign >= Operator::times && !second.addends.empty()) {
        return std::string("has a factor or divisor which is neither a literal nor a constant");
    }
    if (sign >= Operator::over &&
        (second.constant == 0 || std::abs(second.constant) > -std::int64_t{INT32_MIN})) {
        return concat("divides by ", second.constant);
    }
    if (numbers_in(first) + numbers_in(second) > most_numbers) {
        return concat("has more than ", most_numbers, " parts");
    }
    if ((sign == Operator::times ? magnitude(first) * magnitude(second)
                                 : magnitude(first) + magnitude(second)) > largest_result) {
        return std::string("could pass 64 bits");
    }
    if (sign >= Operator::times) {
        return as_number(sign == Operator::times
                             ? scaled(std::move(first), second.constant)
                             : divided(std::move(first), sign, second.constant));
    }
    second = scaled(std::move(second), sign == Operator::minus ? -1 : 1);
    first.constant += second.constant;
    std::move(second.addends.begin(), second.addends.end(), std::back_inserter(first.addends));
    return as_number(std::move(first));
}

} // namespace plotproof::model
