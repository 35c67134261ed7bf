// The part of Vocabulary that finds the variables which hold dates.
#include "engine/model/references.hpp"
#include "engine/support/strings.hpp"
#include "validation/proof/system/vocabulary.hpp"

#include <set>

namespace plotproof::proof {

using Test = model::Condition::Test;
using Source = model::Number::Source;

namespace {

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

Index compared_with_day(const model::Condition& test) {
    const auto [lesser, greater] =
        std::minmax(test.left, test.right, [](auto a, auto b) { return a.source < b.source; });
    return test.test == Test::compare && lesser.source == Source::variable &&
                   greater.source == Source::day
               ? lesser.ref
               : none;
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
            {Formulas::truth, Assignment{age, Assignment::Mode::set, {}, 0, system_.day}});
        conversions_.push_back(
            {Formulas::truth,
             Assignment{
                 age, Assignment::Mode::add, {}, 0, today_->cell(Kind::variable, variable), -1}});
    }
}

} // namespace plotproof::proof
