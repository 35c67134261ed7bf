// The part of Vocabulary that turns conditions into formulas.
#include "validation/proof/system/vocabulary.hpp"

namespace plotproof::proof {

using Test = model::Condition::Test;

FormulaId Vocabulary::formula(const model::Condition& condition) const {
    Formulas& formulas = system_.formulas;
    const Index ref = condition.ref;
    std::vector<FormulaId> operands;
    operands.reserve(condition.operands.size());
    for (const model::Condition& operand : condition.operands) {
        operands.push_back(formula(operand));
    }
    switch (condition.test) {
    case Test::all: return operands.empty() ? Formulas::truth : formulas.all(operands);
    case Test::any: return formulas.any(operands);
    case Test::negation: return formulas.negation(operands.front());
    case Test::compare: return comparison(condition);
    case Test::text_is:
        return formulas.equals(cell(Kind::variable, ref),
                               text_code(cell(Kind::variable, ref), condition.text));
    case Test::at: return formulas.equals(cell(Kind::location), code(Kind::location, ref));
    case Test::during:
    case Test::on: return formulas.equals(cell(kind_tested(condition.test)), ref);
    case Test::at_stage:
        return formulas.equals(cell(Kind::quest, model_.stages[ref].quest), code(Kind::stage, ref));
    case Test::started: return formulas.negation(formulas.equals(cell(Kind::quest, ref), 0));
    case Test::completed: return has_outcome(ref, Outcome::completed);
    case Test::failed: return has_outcome(ref, Outcome::failed);
    default: return formulas.equals(cell(kind_tested(condition.test), ref), 1);
    }
}

FormulaId Vocabulary::comparison(const model::Condition& condition) const {
    using model::Relation;
    auto [left, left_constant] = number(condition.left);
    auto [right, constant] = number(condition.right);
    Relation relation = condition.relation;
    if (const auto age = ages_.find(compared_with_day(condition)); age != ages_.end()) {
        (left == system_.day ? left : right) = none;
        std::swap(left, right);
        (left != none ? left : right) = age->second;
    }
    if (left == right) {
        return compare(left_constant, relation, constant) ? Formulas::truth : Formulas::falsity;
    }
    if (left == none) {
        std::swap(left, right);
        constant = left_constant;
        relation = mirrored(relation);
    }
    if (right == none) {
        system_.cells[left].tested = system_.cells[left].tested.hull(Interval::just(constant));
    } else {
        system_.cells[left].is_relational = system_.cells[right].is_relational = true;
    }
    Interval range = Interval::just(constant);
    if (relation == Relation::less || relation == Relation::at_most) {
        range = {-Interval::far, relation == Relation::less ? constant - 1 : constant};
    } else if (relation == Relation::greater || relation == Relation::at_least) {
        range = {relation == Relation::greater ? constant + 1 : constant, Interval::far};
    }
    const FormulaId test = system_.formulas.within(left, range, right, right != none ? -1 : 1);
    return relation == Relation::unequal ? system_.formulas.negation(test) : test;
}

FormulaId Vocabulary::availability(Index choice) const {
    const FormulaId when = formula(model_.choices[choice].when);
    return model_.choices[choice].once
               ? system_.formulas.all(
                     {when, system_.formulas.equals(cell(Kind::choice, choice), 0)})
               : when;
}

FormulaId Vocabulary::has_outcome(Index quest, Outcome outcome) const {
    std::vector<FormulaId> stages;
    for (const Index stage : model_.quests[quest].stages) {
        if (model_.stages[stage].outcome == outcome) {
            stages.push_back(
                system_.formulas.equals(cell(Kind::quest, quest), code(Kind::stage, stage)));
        }
    }
    return system_.formulas.any(stages);
}

} // namespace plotproof::proof
