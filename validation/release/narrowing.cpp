#include "validation/release/breakage.hpp"

#include <algorithm>

namespace plotproof::validation {
namespace {

using model::Condition;
using model::Number;
using Action = model::Effect::Action;
using Test = Condition::Test;

/// Whether the subject's value alone makes the condition come out as `wanted`.
bool surely(bool wanted, const Condition& condition, const Number& subject, std::int64_t value) {
    if (condition.test == Test::compare) {
        const auto is_known = [&](const Number& side) {
            return side.is(subject) || side.is_literal();
        };
        const auto value_of = [&](const Number& side) {
            return side.is(subject) ? value : side.literal();
        };
        return is_known(condition.left) && is_known(condition.right) &&
               compare(value_of(condition.left), condition.relation, value_of(condition.right)) ==
                   wanted;
    }
    if (condition.test == Test::negation) {
        return surely(!wanted, condition.operands.front(), subject, value);
    }
    const auto agrees = [&](const Condition& operand) {
        return surely(wanted, operand, subject, value);
    };
    return condition.test <= Test::any && ((condition.test == Test::all) == wanted
                                               ? std::ranges::all_of(condition.operands, agrees)
                                               : std::ranges::any_of(condition.operands, agrees));
}

void add_neighbours_of_literals(const Condition& condition, std::vector<std::int64_t>& values) {
    for (const Number& side : {condition.left, condition.right}) {
        if (condition.test == Test::compare && side.is_literal()) {
            values.insert(values.end(), {side.literal() - std::int64_t{1}, side.literal(),
                                         side.literal() + std::int64_t{1}});
        }
    }
    for (const Condition& operand : condition.operands) {
        add_neighbours_of_literals(operand, values);
    }
}

/// Whether the effect leaves the subject in range, whatever it was before.
bool mends(const model::Model& model, const model::Effect& effect, const Number& subject) {
    if (effect.target != subject.ref) {
        return false;
    }
    if (subject.source == Number::Source::count) {
        return effect.action == Action::take
                   ? effect.value.is(subject)
                   : effect.action == Action::give && model.items[subject.ref].clamped;
    }
    const model::Variable& variable = model.variables[subject.ref];
    return effect.action <= Action::subtract &&
           (variable.clamped || (effect.action == Action::set_number && effect.value.is_literal() &&
                                 variable.range.contains(effect.value.literal())));
}

/// Adds the condition under which each effect that mends it takes place. A condition inside an
/// effect can only be judged by the saved value if nothing before it has changed that.
void add_menders(const model::Model& model, const Condition& when, const model::Effects& effects,
                 const Number& subject, std::vector<Condition>& menders) {
    bool is_untouched = true;
    for (const model::Effect& effect : effects) {
        if (effect.action == Action::only_if && is_untouched) {
            add_menders(model, Condition::joined(Test::all, when, effect.inner->when),
                        effect.inner->effects, subject, menders);
        } else if (mends(model, effect, subject)) {
            menders.push_back(when);
        }
        is_untouched =
            is_untouched && (effect.action == Action::only_if || effect.target != subject.ref);
    }
}

} // namespace

bool is_mended(const Succession& succession, const Number& subject, IntegerRange held,
               IntegerRange range) {
    if (range.contains(held.min) && range.contains(held.max)) {
        return true;
    }
    const model::Model& model = succession.now();
    // Conditions treat all values between two neighbouring literals alike.
    std::vector<std::int64_t> values = {held.min, held.max, range.min - std::int64_t{1},
                                        range.max + std::int64_t{1}};
    std::vector<Condition> menders;
    for (const model::Index index : succession.upgrade().pending()) {
        add_menders(model, model.migrations[index].when, model.migrations[index].effects, subject,
                    menders);
    }
    for (const Condition& when : menders) {
        add_neighbours_of_literals(when, values);
    }
    return std::ranges::all_of(values, [&](std::int64_t value) {
        return !held.contains(value) || range.contains(value) ||
               std::ranges::any_of(menders, [&](const Condition& when) {
                   return surely(true, when, subject, value);
               });
    });
}

} // namespace plotproof::validation
