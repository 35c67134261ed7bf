#include "engine/play/state.hpp"

namespace plotproof::play {

using model::Condition;
using model::Number;

std::int32_t TextPool::intern(std::string_view text) {
    const auto [entry, is_new] =
        numbers_.try_emplace(std::string(text), static_cast<std::int32_t>(texts_.size()));
    if (is_new) {
        texts_.push_back(entry->first);
    }
    return entry->second;
}

State::State(const Model& model, std::uint64_t seed)
    : stages(model.quests.size(), none), visited(model.nodes.size()), chosen(model.choices.size()),
      days_left(model.cooling.empty() ? 0 : model.choices.size()) {
    if (model.start != none) {
        position = {Position::Phase::entering, model.start};
    }
    location = model.start_location;
    period = model.periods.empty() ? none : 0;
    weekday = model.weekdays.empty() ? none : 0;
    generator = seed;
    for (const model::Variable& variable : model.variables) {
        variables.push_back(variable.type == NarrativeValueType::text
                                ? texts.intern(variable.initial_text)
                                : variable.initial);
    }
    for (const model::Item& item : model.items) {
        items.push_back(item.initial);
    }
}

NarrativeValue State::value_of(const Model& model, Index variable) const {
    return decode(model.variables[variable].type, variables[variable]);
}

NarrativeValue State::decode(NarrativeValueType type, std::int32_t held) const {
    switch (type) {
    case NarrativeValueType::boolean: return NarrativeValue::boolean(held != 0);
    case NarrativeValueType::integer: return NarrativeValue::integer(held);
    case NarrativeValueType::text: break;
    }
    return NarrativeValue::text(texts.text(held));
}

std::int32_t State::encode(const NarrativeValue& value) {
    if (const auto text = value.as_text()) {
        return texts.intern(*text);
    }
    return value.as_integer().value_or(value.as_boolean() == true ? 1 : 0);
}

std::int64_t State::evaluate(const Number& number) const {
    switch (number.source) {
    case Number::Source::literal: return number.literal();
    case Number::Source::variable: return variables[number.ref];
    case Number::Source::count: return items[number.ref];
    case Number::Source::day: return day;
    default: break;
    }
    std::int64_t sum = number.parts->constant;
    for (const model::Sum::Addend& addend : number.parts->addends) {
        sum += addend.factor * evaluate(addend.number);
    }
    return number.source == Number::Source::sum        ? sum
           : number.source == Number::Source::quotient ? sum / number.divisor()
                                                       : sum % number.divisor();
}

bool State::holds(const Model& model, const Condition& condition) const {
    using Test = Condition::Test;
    const Index ref = condition.ref;
    switch (condition.test) {
    case Test::all:
    case Test::any:
        for (const Condition& operand : condition.operands) {
            if (holds(model, operand) != (condition.test == Test::all)) {
                return condition.test == Test::any;
            }
        }
        return condition.test == Test::all;
    case Test::negation: return !holds(model, condition.operands.front());
    case Test::compare:
        return compare(evaluate(condition.left), condition.relation, evaluate(condition.right));
    case Test::flag: return variables[ref] != 0;
    case Test::text_is: return texts.text(variables[ref]) == condition.text;
    case Test::visited: return visited[ref];
    case Test::chosen: return chosen[ref];
    case Test::at: return location == ref;
    case Test::during: return period == ref;
    case Test::on: return weekday == ref;
    case Test::at_stage: return stages[model.stages[ref].quest] == ref;
    case Test::started: return stages[ref] != none;
    case Test::completed:
    case Test::failed: break;
    }
    return stages[ref] != none &&
           model.stages[stages[ref]].outcome ==
               (condition.test == Test::completed ? Outcome::completed : Outcome::failed);
}

bool State::is_available(const Model& model, Index choice) const {
    const model::Choice& offered = model.choices[choice];
    return !(offered.once && chosen[choice]) && (offered.cooldown == 0 || days_left[choice] == 0) &&
           holds(model, offered.when);
}

std::span<const Index> State::menu(const Model& model) const {
    if (position.phase == Position::Phase::sandbox) {
        return model.interactions;
    }
    if (position.phase == Position::Phase::waiting) {
        if (const auto* listed = std::get_if<model::Menu>(&model.nodes[position.node].exit)) {
            return listed->choices;
        }
    }
    return {};
}

} // namespace plotproof::play
