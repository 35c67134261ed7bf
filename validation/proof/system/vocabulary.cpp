#include "validation/proof/system/vocabulary.hpp"

#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"

#include <numeric>
#include <set>

namespace plotproof::proof {

using Test = model::Condition::Test;
using Source = model::Number::Source;

namespace {

/// The variable that the test compares with the day, or none.
Index compared_with_day(const model::Condition& test) {
    const auto [lesser, greater] =
        std::minmax(test.left, test.right, [](auto a, auto b) { return a.source < b.source; });
    return test.test == Test::compare && lesser.source == Source::variable &&
                   greater.source == Source::day
               ? lesser.ref
               : none;
}

/// Variables that are compared with the day, and only ever set to it or moved by constants.
struct DateFinder {
    std::set<Index> compared;
    std::set<Index> unfit;

    void operator()(const model::Condition& condition) {
        compared.insert(compared_with_day(condition));
        std::ranges::for_each(condition.operands, std::ref(*this));
    }
    void operator()(const model::Effects& effects) {
        for (const model::Effect& effect : effects) {
            const bool is_dating = effect.action == model::Effect::Action::set_number &&
                                   effect.value.source == Source::day;
            if (kind_changed(effect.action) == Kind::variable && !effect.value.is_literal() &&
                !is_dating) {
                unfit.insert(effect.target);
            }
        }
    }
    void operator()(const model::Target& /*target*/) const {}
};

} // namespace

Vocabulary::Vocabulary(System& system, const model::Model& model)
    : Vocabulary(system, model, nullptr, nullptr) {}

Vocabulary::Vocabulary(System& system, const model::Model& old, const Vocabulary& today,
                       const save::Upgrade& upgrade)
    : Vocabulary(system, old, &today, &upgrade) {}

Vocabulary::Vocabulary(System& system, const model::Model& model, const Vocabulary* today,
                       const save::Upgrade* upgrade)
    : system_(system), model_(model), today_(today), upgrade_(upgrade),
      is_shared_(system.cells.size()) {
    add_values();
    add_marks(Kind::node);
    add_marks(Kind::choice);
    add_cycle(Kind::period);
    add_cycle(Kind::weekday);
    day_ = today != nullptr ? today->day() : static_cast<CellId>(system.cells.size());
    if (today == nullptr) {
        system.cells.push_back({"day", {1, IntegerRange().max}, 1});
    }

    add_ages();

    codes_[0].resize(model.locations.size());
    codes_[1].resize(model.stages.size());
    std::vector<Index> locations(model.locations.size());
    std::iota(locations.begin(), locations.end(), Index{0});
    const CellId location = share_or_add(Kind::location, none, "the location", {0, 0}, 0);
    for (const CellId everyday : {location, day_, cell(Kind::period), cell(Kind::weekday)}) {
        system.cells[everyday].is_everyday = true;
    }
    const Value start =
        today != nullptr ? today->code(Kind::location, today->model().start_location) : 0;
    add_enumeration(Kind::location, location, locations, [](Index) { return true; }, start);
    system.cells[location].initial = code(Kind::location, model.start_location);
    system.cells[location].domain.low =
        model.start_location != none && (today == nullptr || start != 0) ? 1 : 0;
    system.cells[location].tested = system.cells[location].domain;
    if (start != 0) {
        conversions_.push_back({system.formulas.equals(location, 0), set(location, start)});
    }
    for (Index quest = 0; quest < model.quests.size(); ++quest) {
        const CellId stage =
            share_or_add(Kind::quest, quest, concat("quest ", model.quests[quest].id), {0, 0}, 0);
        const save::Landing landing = land(Kind::quest, quest);
        const auto fits = [&](Index landed) {
            return today->model().stages[landed].quest == landing.index &&
                   today->cell(Kind::quest, landing.index) == stage;
        };
        const std::size_t before = conversions_.size();
        add_enumeration(Kind::stage, stage, model.quests[quest].stages, fits, 0);
        if (!landing.is_found()) {
            conversions_.resize(before);
        }
        if (const CellId merged =
                landing.is_found() ? today->cell(Kind::quest, landing.index) : stage;
            merged != stage) {
            conversions_.resize(before);
            merge_quest(quest, merged);
        }
        if (landing.how == save::Landing::How::unknown && today != nullptr) {
            conversions_.push_back(
                {system.formulas.negation(system.formulas.equals(stage, 0)), std::nullopt});
        }
    }
}

// A second quest that lands on the same one. A save that has started both is refused.
void Vocabulary::merge_quest(Index quest, CellId merged) {
    Formulas& formulas = system_.formulas;
    const CellId own = cell(Kind::quest, quest);
    conversions_.push_back(
        {formulas.negation(formulas.any({formulas.equals(own, 0), formulas.equals(merged, 0)})),
         std::nullopt});
    for (const Index stage : model_.quests[quest].stages) {
        const save::Landing landing = land(Kind::stage, stage);
        const bool fits =
            landing.is_found() &&
            today_->cell(Kind::quest, today_->model().stages[landing.index].quest) == merged;
        if (landing.how != save::Landing::How::dropped) {
            conversions_.push_back(
                {formulas.equals(own, code(Kind::stage, stage)),
                 fits ? std::optional(set(merged, today_->code(Kind::stage, landing.index)))
                      : std::nullopt});
        }
    }
}

void Vocabulary::add_values() {
    for (Index index = 0; index < model_.variables.size(); ++index) {
        const model::Variable& variable = model_.variables[index];
        const bool is_text = variable.type == NarrativeValueType::text;
        const Interval domain =
            is_text ? Interval{0, 0} : Interval{variable.range.min, variable.range.max};
        const CellId added =
            share_or_add(Kind::variable, index, std::string(variable.id), domain, variable.initial);
        if (is_text) {
            system_.cells[added].initial = text_code(added, variable.initial_text);
        }
    }
    for (Index index = 0; index < model_.items.size(); ++index) {
        const model::Item& item = model_.items[index];
        share_or_add(Kind::item, index, concat("count(", item.id, ')'), {0, item.limit},
                     item.initial);
    }
}

void Vocabulary::add_ages() {
    DateFinder finder;
    visit_logic(model_,
                [&](model::Ref, const auto& definition) { visit_parts(definition, finder); });
    for (const model::Node& node : model_.nodes) {
        if (const auto* input = std::get_if<model::Input>(&node.exit)) {
            finder.unfit.insert(input->variable);
        }
    }
    std::map<Index, CellId> unshared =
        today_ != nullptr ? today_->ages() : std::map<Index, CellId>();
    for (const Index index : finder.compared) {
        if (index == none || finder.unfit.contains(index) || model_.variables[index].clamped ||
            model_.variables[index].host) {
            continue;
        }
        const Interval all{IntegerRange().min, IntegerRange().max};
        const Value initial = all.clamp(1 - Value{model_.variables[index].initial});
        const auto shared = unshared.extract(land(Kind::variable, index).index);
        ages_[index] = shared ? shared.mapped() : static_cast<CellId>(system_.cells.size());
        if (!shared) {
            system_.cells.push_back({concat("day - ", model_.variables[index].id), all, initial});
        }
        Cell& age = system_.cells[ages_[index]];
        age.tested = age.tested.hull(Interval::just(age.initial = initial));
        age.is_everyday = true;
    }
    for (const auto& [variable, age] : unshared) {
        conversions_.push_back(
            {Formulas::truth, Assignment{age, Assignment::Mode::set, {}, 0, day_}});
        conversions_.push_back(
            {Formulas::truth,
             Assignment{
                 age, Assignment::Mode::add, {}, 0, today_->cell(Kind::variable, variable), -1}});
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
        const save::Landing landing = land(kind, index);
        const CellId successor = landing.is_found() ? today_->cell(kind, landing.index) : none;
        if (!is_read[index] && successor == none &&
            !(kind == Kind::choice && model_.choices[index].once)) {
            cells_[static_cast<std::size_t>(kind)].push_back(none);
            continue;
        }
        const CellId mark = share_or_add(
            kind, index,
            concat(kind == Kind::node ? "visited(" : "chosen(", model_.id(kind, index), ')'),
            {0, 1}, 0);
        if (successor != none && successor != mark) {
            conversions_.push_back({system_.formulas.equals(mark, 1), set(successor, 1)});
        }
    }
}

// A member keeps the code of what it lands on, unless another has taken that. Otherwise it gets a
// code of its own, which the update converts.
void Vocabulary::add_enumeration(Kind kind, CellId cell, std::span<const Index> members,
                                 const std::function<bool(Index)>& fits, Value fallback) {
    std::set<Value> taken;
    for (const Index member : members) {
        const save::Landing landing = land(kind, member);
        const bool has_landed = landing.is_found() && fits(landing.index);
        const Value landed = has_landed ? today_->code(kind, landing.index) : fallback;
        Value& code = codes_[kind == Kind::stage ? 1 : 0][member];
        if (has_landed && taken.insert(landed).second) {
            code = landed;
            continue;
        }
        code = ++system_.cells[cell].domain.high;
        if (today_ != nullptr) {
            const bool loads = has_landed || landing.how == save::Landing::How::dropped;
            conversions_.push_back({system_.formulas.equals(cell, code),
                                    loads ? std::optional(set(cell, landed)) : std::nullopt});
        }
    }
}

// Time is counted by position, so a period's or weekday's cell is shared only by equal lists.
void Vocabulary::add_cycle(Kind kind) {
    const Index count = model_.count(kind);
    bool is_same = today_ != nullptr && today_->model().count(kind) == count;
    for (Index index = 0; index < count; ++index) {
        is_same = is_same && land(kind, index).index == index;
    }
    const auto own = static_cast<CellId>(system_.cells.size());
    cells_[static_cast<std::size_t>(kind)].push_back(is_same ? today_->cell(kind) : own);
    if (is_same) {
        return;
    }
    system_.cells.push_back({concat("the ", name_of(kind)), {0, std::max<Value>(count, 1) - 1}, 0});
    for (Index index = 0; today_ != nullptr && index < count; ++index) {
        const save::Landing landing = land(kind, index);
        if (landing.how != save::Landing::How::dropped) {
            conversions_.push_back({system_.formulas.equals(own, index),
                                    landing.is_found()
                                        ? std::optional(set(today_->cell(kind), landing.index))
                                        : std::nullopt});
        }
    }
}

CellId Vocabulary::share_or_add(Kind kind, Index index, std::string name, Interval domain,
                                Value initial) {
    CellId shared = none;
    if (today_ != nullptr && index == none) {
        shared = today_->cell(kind);
    } else if (const save::Landing landing = land(kind, index); landing.is_found()) {
        shared = today_->cell(kind, landing.index);
    }
    if (shared == none || is_shared_[shared]) {
        shared = static_cast<CellId>(system_.cells.size());
        system_.cells.push_back({std::move(name), domain, initial});
    } else {
        is_shared_[shared] = true;
        Cell& cell = system_.cells[shared];
        cell.domain = cell.domain.hull(domain);
        cell.tested = cell.tested.hull(Interval::just(cell.initial = initial));
    }
    cells_[static_cast<std::size_t>(kind)].push_back(shared);
    return shared;
}

save::Landing Vocabulary::land(Kind kind, Index index) const {
    return upgrade_ != nullptr ? upgrade_->land(kind, model_.id(kind, index))
                               : save::Landing{save::Landing::How::unknown};
}

CellId Vocabulary::cell(Kind kind, Index index) const {
    return cells_[static_cast<std::size_t>(kind)][index];
}

std::pair<CellId, Value> Vocabulary::number(model::Number number) const {
    switch (number.source) {
    case model::Number::Source::literal: return {none, number.literal()};
    case model::Number::Source::variable: return {cell(Kind::variable, number.ref), 0};
    case model::Number::Source::count: return {cell(Kind::item, number.ref), 0};
    case model::Number::Source::day: break;
    }
    return {day_, 0};
}

Value Vocabulary::text_code(CellId cell, std::string_view text) const {
    Cell& holder = system_.cells[cell];
    const auto known = std::ranges::find(holder.texts, text);
    if (known != holder.texts.end()) {
        return known - holder.texts.begin() + 1;
    }
    holder.texts.push_back(text);
    return ++holder.domain.high;
}

Interval Vocabulary::inputs(Index variable) const {
    const model::Variable& defined = model_.variables[variable];
    // More texts may yet be met; bounds are cut to the cell's domain in the end.
    return defined.type == NarrativeValueType::text
               ? Interval{}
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
        (left == day_ ? left : right) = none;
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

Assignment Vocabulary::set(CellId cell, Value value) const {
    system_.cells[cell].tested = system_.cells[cell].tested.hull(Interval::just(value));
    return {cell, Assignment::Mode::set, {}, value};
}

} // namespace plotproof::proof
