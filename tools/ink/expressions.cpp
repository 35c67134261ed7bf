#include "engine/canonical/notation.hpp"
#include "engine/support/strings.hpp"
#include "tools/ink/evaluator.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using model::Relation;
using Shape = Test::Shape;

std::optional<Relation> relation_of(std::string_view sign) {
    const auto* found = std::ranges::find(model::relation_signs, sign);
    return found != std::end(model::relation_signs)
               ? std::optional(static_cast<Relation>(found - model::relation_signs))
               : std::nullopt;
}

/// ink tidies blanks after printing, which a placeholder cannot do.
bool prints_as_it_is(const std::string& text) {
    return !text.empty() && trimmed(text) == text && text.find("  ") == std::string::npos &&
           text.find_first_of("\t\n") == std::string::npos;
}

} // namespace

const Value& Evaluator::peek(std::size_t depth) const {
    if (depth >= state_.stack.size()) {
        throw Obstacle{"needs a value that is not given"};
    }
    return state_.stack[state_.stack.size() - 1 - depth];
}

void Evaluator::replace_top(std::size_t count, std::optional<Value> value) {
    for (; count > 0; --count) {
        peek();
        state_.stack.pop_back();
    }
    if (value) {
        state_.stack.push_back(std::move(*value));
    }
}

bool Evaluator::decide(const Test& test) {
    if (const auto truth = test.known()) {
        return *truth;
    }
    const auto fact = state_.facts.find(test.code);
    if (fact == state_.facts.end()) {
        throw Fork{test};
    }
    return fact->second.is_negated == test.is_negated;
}

std::size_t Evaluator::draw(std::size_t outcomes) {
    constexpr std::size_t most = 1000;
    if (outcomes < 1 || outcomes > most) {
        throw Obstacle{concat("draws one of fewer than 1 or more than ", most, " outcomes")};
    }
    if (!state_.draw) {
        throw Draw{outcomes};
    }
    return *state_.draw;
}

Test Evaluator::truth_of(const Value& value) {
    if (const auto* text = std::get_if<Text>(&value)) {
        return !compare_texts(*text, {});
    }
    const auto* test = std::get_if<Test>(&value);
    return test != nullptr ? *test : compare(number_of(value), "!=");
}

Sum Evaluator::number_of(const Value& value) {
    if (const auto* test = std::get_if<Test>(&value)) {
        return {decide(*test) ? 1 : 0};
    }
    if (const auto* sum = std::get_if<Sum>(&value)) {
        return *sum;
    }
    throw Obstacle{"uses a text, a divert target or nothing as a number"};
}

std::int64_t Evaluator::constant_of(const Value& value, std::string_view purpose) {
    const Sum sum = number_of(value);
    if (!sum.factors.empty()) {
        throw Obstacle{concat("uses a variable ", purpose)};
    }
    return sum.constant;
}

const Container& Evaluator::target_of(const Value& value) {
    if (const auto* target = std::get_if<const Container*>(&value)) {
        return **target;
    }
    throw Obstacle{"uses a value that is no divert target as one"};
}

std::string Evaluator::text_of(VariableNumber number) {
    const Variable& variable = variables_[number];
    if (variable.type != Variable::Type::text) {
        throw Obstacle{"prints a number into a tag, a stored text or a compared one"};
    }
    for (const std::string& text : variable.texts) {
        if (text == *variable.texts.rbegin() ||
            decide(compare_texts({Text::hole(number)}, {text}))) {
            return text;
        }
    }
    return {};
}

std::string Evaluator::literal_of(const Text& text) {
    std::string literal;
    text.split([&](const std::string& part) { literal += part; },
               [&](VariableNumber hole) { literal += text_of(hole); });
    return literal;
}

Text Evaluator::printed(const Value& value) {
    if (const auto* test = std::get_if<Test>(&value)) {
        return {decide(*test) ? "true" : "false"};
    }
    if (const auto* text = std::get_if<Text>(&value)) {
        Text out;
        text->split([&](const std::string& part) { out.bytes += part; },
                    [&](VariableNumber hole) {
                        const std::set<std::string>& values = variables_[hole].texts;
                        const auto untidy = std::ranges::find_if(values, [&](const auto& each) {
                            return !prints_as_it_is(each) &&
                                   (values.size() == 1 ||
                                    decide(compare_texts({Text::hole(hole)}, {each})));
                        });
                        out.bytes += untidy != values.end() ? *untidy : Text::hole(hole);
                    });
        return out;
    }
    const Sum sum = number_of(value);
    if (sum.factors.empty()) {
        return {concat(sum.constant)};
    }
    const auto [variable, factor] = *sum.factors.begin();
    if (sum.constant != 0 || sum.factors.size() > 1 || factor != 1) {
        return {Text::hole(copy_of(sum))};
    }
    if (variables_[variable].is_mixed) {
        throw Obstacle{"prints a variable that holds both booleans and numbers"};
    }
    need_count(variable, INT32_MAX);
    return {Text::hole(variable)};
}

void Evaluator::need_count(VariableNumber number, std::int64_t cap) {
    Variable& variable = variables_[number];
    if (variable.cap > 0 && variable.cap < cap) {
        variable.cap = std::min<std::int64_t>(cap, INT32_MAX);
        variable.type = Variable::Type::number;
        variables_.has_learned = true;
    }
}

Test Evaluator::compare(Sum difference, std::string_view sign) {
    Relation relation = relation_of(sign).value_or(Relation::equal);
    if (difference.factors.empty()) {
        return Test::of(model::compare(difference.constant, relation, 0));
    }
    if (difference.factors.begin()->second < 0) {
        difference = Sum().plus(difference, -1);
        relation = mirrored(relation);
    }
    sign = model::relation_signs[static_cast<std::size_t>(relation)];
    const auto [first, first_factor] = *difference.factors.begin();
    const auto [last, last_factor] = *difference.factors.rbegin();
    const std::int64_t bound = -difference.constant;
    if (difference.factors.size() == 2 && first_factor == 1 && last_factor == -1 && bound == 0) {
        need_count(first, INT32_MAX);
        need_count(last, INT32_MAX);
        return {concat(variables_[first].constant, ' ', sign, ' ', variables_[last].constant),
                Shape::comparison,
                false,
                {first, last}};
    }
    const VariableNumber variable =
        first == last && first_factor == 1 ? first : copy_of({0, difference.factors});
    need_count(variable,
               relation == Relation::less || relation == Relation::at_least ? bound : bound + 1);
    if (variables_[variable].type == Variable::Type::flag) {
        const bool once_visited = model::compare(1, relation, bound);
        return once_visited == model::compare(0, relation, bound) ? Test::of(once_visited)
               : once_visited ? Test::of_flag(variable, variables_)
                              : !Test::of_flag(variable, variables_);
    }
    return {concat(variables_[variable].constant, ' ', sign, ' ', bound),
            Shape::comparison,
            false,
            {variable}};
}

Test Evaluator::compare_texts(const Text& left, const Text& right) {
    const std::string literal = literal_of(right);
    std::optional<VariableNumber> only;
    left.split([](const std::string&) {}, [&](VariableNumber hole) { only = hole; });
    if (only && left.bytes == Text::hole(*only) && variables_[*only].type == Variable::Type::text) {
        return {concat(variables_[*only].constant, " == ", cpp_string(literal)),
                Shape::comparison,
                false,
                {*only}};
    }
    return Test::of(literal_of(left) == literal);
}

Value Evaluator::arithmetic(std::string_view sign, const Sum& left, const Sum& right) {
    if (sign == "+" || sign == "-") {
        return left.plus(right, sign == "+" ? 1 : -1);
    }
    if (sign == "*") {
        return left.factors.empty() ? Sum().plus(right, left.constant)
                                    : Sum().plus(left, constant_of(right, "on both sides of *"));
    }
    if (sign == "MIN" || sign == "MAX") {
        return decide(compare(left.plus(right, -1), "<")) == (sign == "MIN") ? left : right;
    }
    const std::int64_t dividend = constant_of(left, "with / or %");
    const std::int64_t divisor = constant_of(right, "with / or %");
    if (divisor == 0 ||
        (sign == "/" && (dividend < 0) != (divisor < 0) && dividend % divisor != 0)) {
        throw Obstacle{
            "divides by zero, or rounds a negative number, on which ink's runtimes differ"};
    }
    return Sum{sign == "/" ? dividend / divisor : dividend % divisor};
}

bool Evaluator::apply(std::string_view sign) {
    static const std::set<std::string_view> of_numbers = {"+", "-", "*", "/", "%", "MIN", "MAX"};
    if (sign == "!") {
        replace_top(1, !truth_of(peek()));
    } else if (sign == "_" || sign == "INT" || sign == "FLOOR" || sign == "CEILING") {
        replace_top(1, Sum().plus(number_of(peek()), sign == "_" ? -1 : 1));
    } else if (sign == "&&" || sign == "||") {
        // Each may take a spare variable, which is only held while it is on the stack.
        for (const std::size_t depth : {1U, 0U}) {
            const Test test = truth_of(peek(depth));
            state_.stack[state_.stack.size() - 1 - depth] = test;
        }
        replace_top(
            2, (sign == "&&" ? both : either)(std::get<Test>(peek(1)), std::get<Test>(peek())));
    } else if (!of_numbers.contains(sign) && !relation_of(sign)) {
        return false;
    } else if (const auto* target = std::get_if<const Container*>(&peek());
               target != nullptr && (sign == "==" || sign == "!=")) {
        replace_top(2, Test::of((*target == &target_of(peek(1))) == (sign == "==")));
    } else if (std::holds_alternative<Text>(peek()) || std::holds_alternative<Text>(peek(1))) {
        if (sign != "+" && sign != "==" && sign != "!=") {
            throw Obstacle{concat("applies ", sign, " to a text")};
        }
        for (const std::size_t depth : {1U, 0U}) {
            const Text text = std::holds_alternative<Text>(peek(depth))
                                  ? std::get<Text>(peek(depth))
                                  : printed(peek(depth));
            state_.stack[state_.stack.size() - 1 - depth] = text;
        }
        const Text& left = std::get<Text>(peek(1));
        const Text& right = std::get<Text>(peek());
        replace_top(2, sign == "+"    ? Value(Text{left.bytes + right.bytes})
                       : sign == "==" ? compare_texts(left, right)
                                      : !compare_texts(left, right));
    } else if (const auto* test = std::get_if<Test>(&peek(1));
               test != nullptr && relation_of(sign)) {
        // A boolean counts as 0 or 1.
        const Test truth = *test;
        const Sum other = Sum().plus(number_of(peek()), -1);
        if (!other.factors.empty()) {
            replace_top(2, compare(number_of(truth).plus(other), sign));
            return true;
        }
        const Test if_true = compare(other.plus({1}), sign);
        replace_top(2, if_true.known() == compare(other, sign).known() ? if_true
                       : if_true.is_negated                            ? !truth
                                                                       : truth);
    } else {
        const Sum left = number_of(peek(1));
        const Sum right = number_of(peek());
        replace_top(2, relation_of(sign) ? compare(left.plus(right, -1), sign)
                                         : arithmetic(sign, left, right));
    }
    return true;
}

} // namespace plotproof::ink
