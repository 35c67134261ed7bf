#include "tools/ink/value.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using Shape = Test::Shape;

std::int64_t checked(std::int64_t number) {
    if (number <= INT32_MIN || number > INT32_MAX) {
        throw Obstacle{"computes a number beyond 32 bits"};
    }
    return number;
}

Test joined(Shape shape, const Test& left, const Test& right) {
    const bool neutral = shape == Shape::conjunction;
    if (left.known() == neutral || right.known() == !neutral) {
        return right;
    }
    if (right.known() == neutral || left.known() == !neutral) {
        return left;
    }
    const auto operand = [&](const Test& test) {
        return test.shape > Shape::comparison && test.shape != shape && !test.is_negated
                   ? concat('(', test.code, ')')
                   : test.cpp();
    };
    Test whole{concat(operand(left), neutral ? " && " : " || ", operand(right)), shape, false,
               left.reads, std::make_shared<const std::vector<Test>>(std::vector{left, right})};
    whole.reads.insert(right.reads.begin(), right.reads.end());
    return whole;
}

} // namespace

Sum Sum::plus(const Sum& other, std::int64_t factor) const {
    Sum sum = *this;
    sum.constant = checked(constant + checked(factor) * checked(other.constant));
    for (const auto& [variable, times] : other.factors) {
        sum.factors[variable] += factor * times;
        if (checked(sum.factors[variable]) == 0) {
            sum.factors.erase(variable);
        }
    }
    return sum;
}

Test Test::operator!() const { return {code, shape, !is_negated, reads, operands}; }

Test both(const Test& left, const Test& right) { return joined(Shape::conjunction, left, right); }

Test either(const Test& left, const Test& right) { return joined(Shape::disjunction, left, right); }

Test Test::select(const Test& if_true, const Test& if_false) const {
    return if_true.cpp() == if_false.cpp() ? if_true
           : if_true.known() == true       ? either(*this, if_false)
           : if_false.known() == true      ? either(!*this, if_true)
                                           : either(both(*this, if_true), both(!*this, if_false));
}

Test Test::with(VariableNumber variable, const std::function<Test(const Test&)>& change) const {
    if (!reads.contains(variable)) {
        return *this;
    }
    const Test whole = operands ? joined(shape, operands->front().with(variable, change),
                                         operands->back().with(variable, change))
                                : change(is_negated ? !*this : *this);
    return is_negated ? !whole : whole;
}

bool Test::is_large() const {
    constexpr std::size_t longest = 1000;
    constexpr int deepest = 10;
    int depth = 0;
    return code.size() > longest || std::ranges::any_of(code, [&](char c) {
               depth += c == '(' ? 1 : c == ')' ? -1 : 0;
               return depth > deepest;
           });
}

std::string Test::cpp() const {
    if (code.empty()) {
        return is_negated ? "never" : "always";
    }
    return !is_negated ? code : shape == Shape::name ? '!' + code : concat("!(", code, ')');
}

std::string Text::hole(VariableNumber variable) { return concat(mark, '\x02', variable, mark); }

std::string cpp_string(std::string_view text) {
    std::string out = "\"";
    for (const char c : text) {
        const auto byte = static_cast<unsigned char>(c);
        if (byte < 0x20U) {
            append(out, "\\0", byte / 8, byte % 8);
        } else {
            // Two question marks would start a trigraph.
            append(out, c == '"' || c == '\\' || (c == '?' && out.back() == '?') ? "\\" : "", c);
        }
    }
    return out + '"';
}

} // namespace plotproof::ink
