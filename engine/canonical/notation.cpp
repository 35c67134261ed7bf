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

std::string number_text(const Model& model, Number number) {
    switch (number.source) {
    case Number::Source::literal: return std::to_string(number.literal());
    case Number::Source::variable: return variable_name(model, number.ref);
    case Number::Source::count: return concat("count(", model.id(Kind::item, number.ref), ')');
    case Number::Source::day: break;
    }
    return "day";
}

/// ", N", or nothing for the default amount.
std::string amount_text(const Model& model, Number amount) {
    return amount == Number::of(1) ? "" : ", " + number_text(model, amount);
}

std::string comparison_text(const Model& model, const Condition& condition) {
    std::pair left(condition.left, number_text(model, condition.left));
    std::pair right(condition.right, number_text(model, condition.right));
    Relation relation = condition.relation;
    const auto rank = [](const auto& side) {
        return std::pair<bool, std::string_view>(side.first.is_literal(), side.second);
    };
    if (rank(left) > rank(right)) {
        std::swap(left, right);
        relation = mirrored(relation);
    }
    if (left.first.source == Number::Source::count && relation == Relation::at_least &&
        right.first.is_literal() && right.first.literal() >= 1) {
        return concat("has(", model.id(Kind::item, left.first.ref), amount_text(model, right.first),
                      ')');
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
    if (effect.action <= Action::subtract) {
        append(out, variable_name(model, effect.target), ", ");
    } else if (effect.action != Action::advance_time) {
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
        out += effect.value == Number::of(1) ? "" : number_text(model, effect.value);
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
