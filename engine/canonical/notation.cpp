#include "engine/canonical/notation.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::model {
namespace {

using Test = Condition::Test;

std::string variable_name(const Model& model, Index variable) {
    const std::string_view id = model.id(Kind::variable, variable);
    return is_reserved_word(id) ? concat("var(", id, ')') : std::string(id);
}

std::string number_text(const Model& model, const Number& number);

/// What is added comes first, then what is taken away, each in bytewise order, and then the
/// literal.
std::string sum_text(const Model& model, const Sum& sum) {
    std::vector<std::tuple<bool, std::string, bool>> parts;
    for (const auto& [factor, number] : sum.addends) {
        const std::string text = number_text(model, number);
        const bool is_plain = std::abs(factor) == 1;
        parts.emplace_back(
            factor < 0,
            is_plain ? text
                     : concat(std::abs(factor), " * ", number.parts ? '(' + text + ')' : text),
            is_plain && number.parts);
    }
    std::sort(parts.begin(), parts.end());
    const bool leads_with_literal =
        parts.empty() || (sum.constant > 0 && std::get<0>(parts.front()));
    std::string out = leads_with_literal ? concat(sum.constant) : "";
    for (const auto& [is_negative, text, is_division] : parts) {
        out += !out.empty()   ? concat(is_negative ? " - " : " + ", text)
               : !is_negative ? text
               : is_division  ? concat("-(", text, ')')
                              : '-' + text;
    }
    return leads_with_literal || sum.constant == 0
               ? out
               : concat(out, sum.constant < 0 ? " - " : " + ", std::abs(sum.constant));
}

std::string number_text(const Model& model, const Number& number) {
    switch (number.source) {
    case Number::Source::literal: return std::to_string(number.literal());
    case Number::Source::variable: return variable_name(model, number.ref);
    case Number::Source::count: return concat("count(", model.id(Kind::item, number.ref), ')');
    case Number::Source::day: return "day";
    case Number::Source::sum: return sum_text(model, *number.parts);
    default: break;
    }
    const Sum& dividend = *number.parts;
    const bool is_single = dividend.constant == 0 && dividend.addends.size() == 1 &&
                           dividend.addends.front().factor == 1;
    return concat(is_single ? "" : "(", sum_text(model, dividend), is_single ? "" : ")",
                  number.source == Number::Source::quotient ? " / " : " % ", number.divisor());
}

/// ", N", or nothing for the default amount.
std::string amount_text(const Model& model, const Number& amount) {
    return amount.is(Number::of(1)) ? "" : ", " + number_text(model, amount);
}

std::string comparison_text(const Model& model, const Condition& condition) {
    std::pair left(&condition.left, number_text(model, condition.left));
    std::pair right(&condition.right, number_text(model, condition.right));
    Relation relation = condition.relation;
    const auto rank = [](const auto& side) {
        return std::pair<bool, std::string_view>(side.first->is_literal(), side.second);
    };
    if (rank(left) > rank(right)) {
        std::swap(left, right);
        relation = mirrored(relation);
    }
    if (left.first->source == Number::Source::count && relation == Relation::at_least &&
        right.first->is_literal() && right.first->literal() >= 1) {
        return concat("has(", model.id(Kind::item, left.first->ref),
                      amount_text(model, *right.first), ')');
    }
    return concat(left.second, ' ', relation_signs[static_cast<int>(relation)], ' ', right.second);
}

bool is_list(const Condition& condition) {
    return condition.test <= Test::any && !condition.operands.empty();
}

std::string list_text(const Model& model, const Condition& list) {
    if (list.operands.empty()) {
        return list.test == Test::all ? "always" : "never";
    }
    std::vector<std::string> parts;
    for (const Condition& operand : list.operands) {
        const std::string text = notation(model, operand);
        parts.push_back(is_list(operand) ? concat('(', text, ')') : text);
    }
    std::sort(parts.begin(), parts.end());
    return join(parts, list.test == Test::all ? " && " : " || ");
}

std::string text_test(const Model& model, const Condition& test, std::string_view sign) {
    return concat(variable_name(model, test.ref), sign, in_quotes(test.text));
}

std::string negation_text(const Model& model, const Condition& operand) {
    if (operand.test == Test::text_is) {
        return text_test(model, operand, " != ");
    }
    const std::string text = notation(model, operand);
    const bool is_infix =
        is_list(operand) || (operand.test == Test::compare && !text.starts_with("has("));
    return is_infix ? concat("!(", text, ')') : '!' + text;
}

} // namespace

bool is_reserved_word(std::string_view id) {
    return id == "day" || id == "always" || id == "never" || id == "true" || id == "false" ||
           id.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string notation(const Model& model, const Condition& condition) {
    switch (condition.test) {
    case Test::all:
    case Test::any: return list_text(model, condition);
    case Test::negation: return negation_text(model, condition.operands.front());
    case Test::compare: return comparison_text(model, condition);
    case Test::flag: return variable_name(model, condition.ref);
    case Test::text_is: return text_test(model, condition, " == ");
    default:
        return concat(
            test_words[static_cast<int>(condition.test) - static_cast<int>(Test::visited)], '(',
            model.id(kind_tested(condition.test), condition.ref), ')');
    }
}

std::string notation(const Model& model, const Effect& effect) {
    using Action = Effect::Action;
    std::string out = concat(action_words[static_cast<int>(effect.action)], '(');
    if (effect.action <= Action::subtract || effect.action == Action::set_truth) {
        append(out, variable_name(model, effect.target), ", ");
    } else if (effect.has_target()) {
        out += model.id(kind_changed(effect.action), effect.target);
    }
    switch (effect.action) {
    case Action::set_flag: out += effect.value.literal() != 0 ? "true" : "false"; break;
    case Action::set_text: out += in_quotes(effect.text); break;
    case Action::set_number:
    case Action::add:
    case Action::subtract: out += number_text(model, effect.value); break;
    case Action::give:
    case Action::take: out += amount_text(model, effect.value); break;
    case Action::advance_time:
        out += effect.value.is(Number::of(1)) ? "" : number_text(model, effect.value);
        break;
    case Action::set_truth:
        // A bare variable would read as a number.
        append(out, effect.inner->when.test == Test::flag ? "!!" : "",
               notation(model, effect.inner->when));
        break;
    case Action::only_if:
        out += notation(model, effect.inner->when);
        for (const Effect& inner : effect.inner->effects) {
            append(out, ", ", notation(model, inner));
        }
        break;
    default: break;
    }
    out += ')';
    return out;
}

std::string_view notation(const Model& model, Target target) {
    return target.way == Target::Way::node ? model.id(Kind::node, target.node)
                                           : way_words[static_cast<int>(target.way)];
}

std::string notation(std::string_view cue, std::span<const NarrativeValue> values) {
    std::string out(cue);
    for (const NarrativeValue& value : values) {
        const auto text = value.as_text();
        append(out, &value == values.data() ? "(" : ", ",
               text ? in_quotes(*text) : concat(value.as_integer().value_or(0)));
    }
    return values.empty() ? out : out + ')';
}

std::string notation(const IdChange& change, std::string_view quote) {
    std::string out(fate_words[static_cast<int>(change.fate)]);
    if (change.fate != IdChange::Fate::redirected) {
        append(out, '<', id_type_names[static_cast<int>(change.kind)], '>');
    }
    append(out, '(', quote, change.old_id, quote);
    if (change.fate != IdChange::Fate::dropped) {
        append(out, ", ", quote, change.new_id, quote);
    }
    return out + ')';
}

} // namespace plotproof::model
