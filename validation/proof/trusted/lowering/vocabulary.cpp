#include "validation/proof/trusted/lowering/vocabulary.hpp"

#include "engine/model/arithmetic.hpp"
#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"

#include <numeric>
#include <set>

namespace plotproof::proof {

using Sort = Variable::Sort;
using Test = model::Condition::Test;

Vocabulary::Vocabulary(System& system, Divisions& divisions, const model::Model& model,
                       const std::deque<Vocabulary>& later)
    : system_(system), divisions_(divisions), model_(model),
      location_codes_(model.locations.size()), stage_codes_(model.stages.size()),
      is_shared_(system.variables.size()) {
    for (const Vocabulary& words : later) {
        heirs_.push_back({words, save::Upgrade(words.model(), model.ids(Kind::migration))});
    }
    for (Index index = 0; index < model.variables.size(); ++index) {
        const model::Variable& each = model.variables[index];
        const bool is_text = each.type == NarrativeValueType::text;
        add(Kind::variable, inherited(Kind::variable, index),
            {std::string(each.id),
             each.type == NarrativeValueType::integer ? Sort::number : Sort::symbol, inputs(index),
             is_text ? text_code(each.initial_text) : each.initial});
    }
    for (Index index = 0; index < model.items.size(); ++index) {
        const model::Item& item = model.items[index];
        add(Kind::item, inherited(Kind::item, index),
            {concat("count(", item.id, ')'), Sort::number, {0, item.limit}, item.initial});
    }
    add_marks(Kind::node);
    add_marks(Kind::choice);
    add_cooldowns();
    for (Index index = 0; index < model.quests.size(); ++index) {
        const Var stage = add(Kind::quest, inherited(Kind::quest, index),
                              {concat("quest ", model.quests[index].id), Sort::symbol, {0, 0}, 0});
        add_codes(Kind::stage, stage, model.quests[index].stages);
    }
    const auto next = [&](Kind kind) { return later.empty() ? none : later[0].variable(kind); };
    for (const Kind kind : {Kind::period, Kind::weekday}) {
        add(kind, next(kind),
            {concat("the ", name_of(kind)),
             Sort::cycle,
             {0, std::max<Value>(model.count(kind), 1) - 1},
             0});
    }
    const Var place =
        add(Kind::location, next(Kind::location), {"the location", Sort::place, {0, 0}, 0});
    std::vector<Index> locations(model.locations.size());
    std::iota(locations.begin(), locations.end(), Index{0});
    add_codes(Kind::location, place, locations);
    defaults_.back().second = code(Kind::location, model.start_location);
    Variable& where = system.variables[place];
    if (later.empty()) {
        where.initial = defaults_.back().second;
    }
    where.domain.low = (later.empty() || where.domain.low > 0) && defaults_.back().second > 0;
}

std::pair<const Vocabulary*, Index> Vocabulary::successor(Kind kind, Index index) const {
    for (const Heir& heir : heirs_) {
        const save::Landing landing = heir.upgrade.land(kind, model_.id(kind, index));
        if (landing.is_found() &&
            (kind > Kind::choice || heir.words.variable(kind, landing.index) != none)) {
            return {&heir.words, landing.index};
        }
    }
    return {nullptr, none};
}

Var Vocabulary::inherited(Kind kind, Index index) const {
    const auto [words, landed] = successor(kind, index);
    const bool fits =
        words != nullptr && (kind != Kind::variable ||
                             words->model().variables[landed].type == model_.variables[index].type);
    return fits ? words->variable(kind, landed) : none;
}

Var Vocabulary::share(Var shared, Variable variable) {
    const Value initial = variable.initial;
    if (shared == none || is_shared_[shared]) {
        shared = static_cast<Var>(system_.variables.size());
        system_.variables.push_back(std::move(variable));
    } else {
        is_shared_[shared] = true;
        Interval& domain = system_.variables[shared].domain;
        domain = variable.sort == Sort::place ? domain : domain.hull(variable.domain);
    }
    defaults_.emplace_back(shared, initial);
    return shared;
}

Var Vocabulary::add(Kind kind, Var shared, Variable variable) {
    return variables_[static_cast<std::size_t>(kind)].emplace_back(
        share(shared, std::move(variable)));
}

void Vocabulary::add_cooldowns() {
    for (const Index index : model_.cooling) {
        const model::Choice& choice = model_.choices[index];
        Var shared = none;
        for (const Heir& heir : heirs_ | std::views::reverse) {
            const auto later =
                heir.words.cooldowns_.find(heir.upgrade.land(Kind::choice, choice.id).index);
            shared = later != heir.words.cooldowns_.end() ? later->second : shared;
        }
        cooldowns_[index] = share(
            shared, {concat("the cooldown of ", choice.id), Sort::date, {0, choice.cooldown}, 0});
    }
}

void Vocabulary::add_marks(Kind kind) {
    std::vector<bool> is_read(model_.count(kind));
    visit_all_references(model_, [&](model::Ref, model::Use use, Index index) {
        if (use.kind == kind && use.access == model::Use::Access::reads) {
            is_read[index] = true;
        }
    });
    for (Index index = 0; index < is_read.size(); ++index) {
        const Var shared = inherited(kind, index);
        if (is_read[index] || shared != none ||
            (kind == Kind::choice && model_.choices[index].once)) {
            add(kind, shared,
                {concat(kind == Kind::node ? "visited(" : "chosen(", model_.id(kind, index), ')'),
                 Sort::symbol,
                 {0, 1},
                 0});
        } else {
            variables_[static_cast<std::size_t>(kind)].push_back(none);
        }
    }
}

void Vocabulary::add_codes(Kind kind, Var var, std::span<const Index> members) {
    Interval& domain = system_.variables[var].domain;
    std::set<Value> taken = {0};
    for (const Index member : members) {
        const auto [words, landed] = successor(kind, member);
        Value code = words != nullptr ? words->code(kind, landed) : 0;
        if (code > domain.high || !taken.insert(code).second) {
            code = *taken.insert(++domain.high).first;
        }
        (kind == Kind::stage ? stage_codes_ : location_codes_)[member] = code;
    }
}

Value Vocabulary::code(Kind kind, Index index) const {
    if (index == none || kind == Kind::period || kind == Kind::weekday) {
        return index == none ? 0 : index;
    }
    return (kind == Kind::stage ? stage_codes_ : location_codes_)[index];
}

Value Vocabulary::text_code(std::string_view text) const {
    const auto known = std::ranges::find(system_.texts, text);
    const Value code = known - system_.texts.begin() + 1;
    if (known == system_.texts.end()) {
        system_.texts.push_back(text);
    }
    return code;
}

Term Vocabulary::sum(const model::Sum& parts) const {
    Term term{parts.constant};
    double magnitude = std::abs(static_cast<double>(parts.constant));
    for (const model::Sum::Addend& addend : parts.addends) {
        const Term each = number(addend.number);
        const Interval values = extent(system_, each);
        magnitude += std::abs(static_cast<double>(addend.factor)) *
                     static_cast<double>(std::max({-values.low, values.high, Value{1}}));
        term = 8 * magnitude <= static_cast<double>(Interval::far) ? term.plus(each, addend.factor)
                                                                   : term;
    }
    if (8 * magnitude > static_cast<double>(Interval::far)) {
        throw Undecided();
    }
    return term;
}

Term Vocabulary::number(const model::Number& number) const {
    switch (number.source) {
    case model::Number::Source::literal: return {number.literal()};
    case model::Number::Source::variable: return Term::of(variable(Kind::variable, number.ref));
    case model::Number::Source::count: return Term::of(variable(Kind::item, number.ref));
    case model::Number::Source::sum: return sum(*number.parts);
    case model::Number::Source::quotient:
        return divisions_.quotient(sum(*number.parts), number.divisor());
    case model::Number::Source::remainder:
        return divisions_.remainder(sum(*number.parts), number.divisor());
    case model::Number::Source::day: break;
    }
    return Term::of(system_.day);
}

Interval Vocabulary::inputs(Index variable) const {
    const model::Variable& defined = model_.variables[variable];
    // A text's domain is cut down once all texts are known.
    return defined.type == NarrativeValueType::text
               ? Interval{0, INT32_MAX}
               : Interval{defined.range.min, defined.range.max};
}

FormulaId Vocabulary::formula(const model::Condition& condition) const {
    Formulas& formulas = system_.formulas;
    const Index ref = condition.ref;
    std::vector<FormulaId> operands;
    operands.reserve(condition.operands.size());
    for (const model::Condition& operand : condition.operands) {
        operands.push_back(formula(operand));
    }
    switch (condition.test) {
    case Test::all: return formulas.all(operands);
    case Test::any: return formulas.any(operands);
    case Test::negation: return negation(operands.front());
    case Test::compare: return comparison(condition);
    case Test::text_is:
        return formulas.equals(variable(Kind::variable, ref), text_code(condition.text));
    case Test::at:
    case Test::during:
    case Test::on:
        return formulas.equals(variable(kind_tested(condition.test)),
                               code(kind_tested(condition.test), ref));
    case Test::at_stage:
        return formulas.equals(variable(Kind::quest, model_.stages[ref].quest),
                               code(Kind::stage, ref));
    case Test::started: return negation(formulas.equals(variable(Kind::quest, ref), 0));
    case Test::completed: return has_outcome(ref, Outcome::completed);
    case Test::failed: return has_outcome(ref, Outcome::failed);
    default: return formulas.equals(variable(kind_tested(condition.test), ref), 1);
    }
}

FormulaId Vocabulary::comparison(const model::Condition& condition) const {
    using model::Relation;
    const Relation relation = condition.relation;
    Interval range = Interval::just(0);
    if (relation == Relation::less || relation == Relation::at_most) {
        range = {-Interval::far, relation == Relation::less ? -1 : 0};
    } else if (relation == Relation::greater || relation == Relation::at_least) {
        range = {relation == Relation::greater ? 1 : 0, Interval::far};
    }
    const std::optional<FormulaId> undivided = without_dividing(condition, range);
    const FormulaId test =
        undivided ? *undivided
                  : system_.formulas.within(
                        number(condition.left).plus(number(condition.right), -1), range);
    return relation == Relation::unequal ? negation(test) : test;
}

// A quotient that is compared with a literal needs no variable: its dividend lies in a range.
std::optional<FormulaId> Vocabulary::without_dividing(const model::Condition& condition,
                                                      Interval range) const {
    if (!condition.left.parts && !condition.right.parts) {
        return std::nullopt;
    }
    const auto difference = combine(condition.left, model::Operator::minus, condition.right);
    const model::Number* quotient = difference ? &*difference : nullptr;
    if (quotient != nullptr && quotient->source == model::Number::Source::sum &&
        quotient->parts->addends.size() == 1 &&
        Interval::int32().contains(quotient->parts->constant)) {
        const model::Sum::Addend& only = quotient->parts->addends.front();
        range = range.plus(Interval::just(-quotient->parts->constant)).over(only.factor);
        quotient = &only.number;
    }
    if (quotient == nullptr || quotient->source != model::Number::Source::quotient) {
        return std::nullopt;
    }
    const Value divisor = quotient->divisor();
    const Term dividend = sum(*quotient->parts);
    const Interval values = extent(system_, dividend);
    const Interval all{values.low / divisor, values.high / divisor};
    range = range.meet(all);
    return range.is_empty()
               ? falsity
               : system_.formulas.within(
                     dividend, {range.low == all.low
                                    ? -Interval::far
                                    : range.low * divisor - (range.low > 0 ? 0 : divisor - 1),
                                range.high == all.high
                                    ? Interval::far
                                    : range.high * divisor + (range.high < 0 ? 0 : divisor - 1)});
}

FormulaId Vocabulary::availability(Index choice) const {
    std::vector<FormulaId> parts = {formula(model_.choices[choice].when)};
    if (model_.choices[choice].once) {
        parts.push_back(system_.formulas.equals(variable(Kind::choice, choice), 0));
    }
    if (model_.choices[choice].cooldown > 0) {
        parts.push_back(system_.formulas.equals(cooldowns_.at(choice), 0));
    }
    return parts.size() == 1 ? parts.front() : system_.formulas.all(parts);
}

FormulaId Vocabulary::has_outcome(Index quest, Outcome outcome) const {
    std::vector<FormulaId> stages;
    for (const Index stage : model_.quests[quest].stages) {
        if (model_.stages[stage].outcome == outcome) {
            stages.push_back(
                system_.formulas.equals(variable(Kind::quest, quest), code(Kind::stage, stage)));
        }
    }
    return system_.formulas.any(stages);
}

} // namespace plotproof::proof
