// The part of Stepper that applies effects.
#include "engine/play/stepper.hpp"
#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::play {

using Action = model::Effect::Action;
using What = Entry::What;

bool Stepper::apply(const model::Effects& effects, model::Ref holder) {
    return std::all_of(effects.begin(), effects.end(),
                       [&](const model::Effect& effect) { return apply(effect, holder); });
}

bool Stepper::apply(const model::Effect& effect, model::Ref holder) {
    const Index target = effect.target;
    const std::int64_t value = state_.evaluate(effect.value);
    switch (effect.action) {
    case Action::set_text:
        store(What::variable, target, state_.variables[target], state_.texts.intern(effect.text));
        break;
    case Action::set_flag:
    case Action::set_number: return store_number(target, value, holder);
    case Action::add: return store_number(target, state_.variables[target] + value, holder);
    case Action::subtract: return store_number(target, state_.variables[target] - value, holder);
    case Action::give:
    case Action::take: return move_items(effect, value, holder);
    case Action::set_stage:
        if (const Index quest = model_.stages[target].quest; state_.stages[quest] != target) {
            journal_.push_back({What::stage, quest, static_cast<std::int32_t>(state_.stages[quest]),
                                static_cast<std::int32_t>(target)});
            state_.stages[quest] = target;
        }
        break;
    case Action::move_to:
        if (std::exchange(state_.location, target) != target) {
            journal_.push_back({What::moved, target});
        }
        break;
    case Action::advance_time:
        if (value < 0) {
            return fail(Refusal::Cause::out_of_range, holder,
                        concat("would advance time by ", value, " periods"));
        }
        pass_time(value);
        break;
    case Action::advance_to:
        pass_time(std::int64_t{target} - state_.period +
                  (target > state_.period ? 0 : model_.count(Kind::period)));
        break;
    }
    return true;
}

bool Stepper::store_number(Index variable, std::int64_t value, model::Ref holder) {
    const model::Variable& defined = model_.variables[variable];
    // An edge that the author did not declare is one of 32 bits, where the number saturates.
    const std::int64_t saturated = std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX);
    if (!defined.range.contains(saturated) && !defined.clamped) {
        return fail(Refusal::Cause::out_of_range, holder,
                    concat("would make '", defined.id, "' ", value, ", outside its range ",
                           defined.range.min, "..", defined.range.max));
    }
    store(What::variable, variable, state_.variables[variable],
          static_cast<std::int32_t>(
              std::clamp<std::int64_t>(value, defined.range.min, defined.range.max)));
    return true;
}

bool Stepper::move_items(const model::Effect& effect, std::int64_t amount, model::Ref holder) {
    const model::Item& item = model_.items[effect.target];
    std::int32_t& held = state_.items[effect.target];
    std::int64_t count = held + (effect.action == Action::give ? amount : -amount);
    if (amount < 0) {
        return fail(Refusal::Cause::out_of_range, holder,
                    concat("would move ", amount, " of '", item.id, "'"));
    }
    if (count < 0) {
        return fail(
            Refusal::Cause::missing_item, holder,
            concat("would take ", amount, " of '", item.id, "' while the player holds ", held));
    }
    if (effect.action == Action::give && count > item.limit) {
        if (!item.clamped) {
            return fail(Refusal::Cause::out_of_range, holder,
                        concat("would make ", count, " of '", item.id, "', over its limit of ",
                               item.limit));
        }
        count = item.limit;
    }
    store(What::item, effect.target, held, static_cast<std::int32_t>(count));
    return true;
}

void Stepper::pass_time(std::int64_t periods) {
    if (periods == 0) {
        return;
    }
    std::int64_t days = periods;
    if (state_.period != none) {
        days = (state_.period + periods) / model_.count(Kind::period);
        state_.period = static_cast<Index>((state_.period + periods) % model_.count(Kind::period));
    }
    // The week goes on turning after `day` has saturated.
    if (state_.weekday != none) {
        state_.weekday = static_cast<Index>((state_.weekday + days) % model_.count(Kind::weekday));
    }
    state_.day =
        static_cast<std::int32_t>(std::min<std::int64_t>(state_.day + days, IntegerRange().max));
    journal_.push_back(
        {What::time, state_.period, static_cast<std::int32_t>(state_.weekday), state_.day});
}

void Stepper::store(What what, Index index, std::int32_t& slot, std::int32_t value) {
    if (slot != value) {
        journal_.push_back({what, index, slot, value});
        slot = value;
    }
}

} // namespace plotproof::play
