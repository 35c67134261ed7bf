#include "validation/proof/system/vocabulary.hpp"

#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"

#include <numeric>
#include <set>

namespace plotproof::proof {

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
    if (today == nullptr) {
        system.day = static_cast<CellId>(system.cells.size());
        system.cells.push_back({"day", {1, IntegerRange().max}, 1});
    }

    add_ages();

    codes_[0].resize(model.locations.size());
    codes_[1].resize(model.stages.size());
    std::vector<Index> locations(model.locations.size());
    std::iota(locations.begin(), locations.end(), Index{0});
    const CellId location = share_or_add(Kind::location, none, "the location", {0, 0}, 0);
    for (const CellId everyday : {location, system_.day, cell(Kind::period), cell(Kind::weekday)}) {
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
    return {system_.day, 0};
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

Assignment Vocabulary::set(CellId cell, Value value) const {
    system_.cells[cell].tested = system_.cells[cell].tested.hull(Interval::just(value));
    return {cell, Assignment::Mode::set, {}, value};
}

} // namespace plotproof::proof
