#include "engine/model/logic.hpp"

#include <algorithm>

namespace plotproof::model {

Relation mirrored(Relation relation) {
    switch (relation) {
    case Relation::less: return Relation::greater;
    case Relation::at_most: return Relation::at_least;
    case Relation::greater: return Relation::less;
    case Relation::at_least: return Relation::at_most;
    default: return relation;
    }
}

Condition Condition::joined(Test test, Condition left, Condition right) {
    Condition whole{.test = test};
    if (left.test == test) {
        whole.operands = std::move(left.operands);
    } else {
        whole.operands.reserve(2);
        whole.operands.push_back(std::move(left));
    }
    if (right.test == test) {
        std::move(right.operands.begin(), right.operands.end(), std::back_inserter(whole.operands));
    } else {
        whole.operands.push_back(std::move(right));
    }
    if (whole.operands.size() == 1) {
        return std::move(whole.operands.front());
    }
    return whole;
}

Condition Condition::negated(Condition operand) {
    if (operand.test == Test::negation) {
        return std::move(operand.operands.front());
    }
    Condition negation{.test = Test::negation};
    negation.operands.push_back(std::move(operand));
    return negation;
}

std::size_t Condition::depth() const {
    std::size_t deepest = 0;
    for (const Condition& operand : operands) {
        deepest = std::max(deepest, operand.depth() + 1);
    }
    return deepest;
}

Kind kind_tested(Condition::Test test) {
    using Test = Condition::Test;
    switch (test) {
    case Test::visited: return Kind::node;
    case Test::chosen: return Kind::choice;
    case Test::at: return Kind::location;
    case Test::during: return Kind::period;
    case Test::on: return Kind::weekday;
    case Test::at_stage: return Kind::stage;
    case Test::started:
    case Test::completed:
    case Test::failed: return Kind::quest;
    default: return Kind::variable;
    }
}

Kind kind_changed(Effect::Action action) {
    using Action = Effect::Action;
    switch (action) {
    case Action::give:
    case Action::take: return Kind::item;
    case Action::set_stage: return Kind::stage;
    case Action::move_to: return Kind::location;
    case Action::advance_time:
    case Action::advance_to: return Kind::period;
    default: return Kind::variable;
    }
}

} // namespace plotproof::model
