#include "engine/play/effects.hpp"

#include "engine/support/strings.hpp"

#include <algorithm>

namespace plotproof::play {
namespace {

using Action = model::Effect::Action;
using What = Entry::What;

void store(Journal& journal, What what, Index index, std::int32_t& slot, std::int32_t value) {
    if (slot != value) {
        journal.push_back({what, index, slot, value});
        slot = value;
    }
}

class Applier {
public:
    Applier(const Model& model, State& state, Journal& journal)
        : model_(model), state_(state), journal_(journal) {}

    std::optional<Fault> apply(const model::Effect& effect) {
        const Index target = effect.target;
        const std::int64_t value = state_.evaluate(effect.value);
        switch (effect.action) {
        case Action::set_text:
            store(journal_, What::variable, target, state_.variables[target],
                  state_.texts.intern(effect.text));
            break;
        case Action::set_flag:
        case Action::set_number: return store_number(target, value);
        case Action::set_truth:
            return store_number(target, state_.holds(model_, effect.inner->when) ? 1 : 0);
        case Action::only_if:
            return state_.holds(model_, effect.inner->when)
                       ? apply_effects(model_, effect.inner->effects, state_, journal_)
                       : std::nullopt;
        case Action::add: return store_number(target, state_.variables[target] + value);
        case Action::subtract: return store_number(target, state_.variables[target] - value);
        case Action::give:
        case Action::take: return move_items(effect, value);
        case Action::set_stage:
            if (const Index quest = model_.stages[target].quest; state_.stages[quest] != target) {
                journal_.push_back({What::stage, quest,
                                    static_cast<std::int32_t>(state_.stages[quest]),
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
                return Fault{Refusal::Cause::out_of_range,
                             concat("would advance time by ", value, " periods")};
            }
            pass_time(value);
            break;
        case Action::advance_to:
            pass_time(std::int64_t{target} - state_.period +
                      (target > state_.period ? 0 : model_.count(Kind::period)));
            break;
        }
        return std::nullopt;
    }

private:
    std::optional<Fault> store_number(Index variable, std::int64_t value) {
        const model::Variable& defined = model_.variables[variable];
        // An edge that the author did not declare is one of 32 bits, where the number saturates.
        const std::int64_t saturated = std::clamp<std::int64_t>(value, INT32_MIN, INT32_MAX);
        if (!defined.range.contains(saturated) && !defined.clamped) {
            return Fault{Refusal::Cause::out_of_range,
                         concat("would make '", defined.id, "' ", value, ", outside its range ",
                                defined.range.min, "..", defined.range.max)};
        }
        store(journal_, What::variable, variable, state_.variables[variable],
              static_cast<std::int32_t>(
                  std::clamp<std::int64_t>(value, defined.range.min, defined.range.max)));
        return std::nullopt;
    }

    std::optional<Fault> move_items(const model::Effect& effect, std::int64_t amount) {
        const model::Item& item = model_.items[effect.target];
        std::int32_t& held = state_.items[effect.target];
        std::int64_t count = held + (effect.action == Action::give ? amount : -amount);
        if (amount < 0) {
            return Fault{Refusal::Cause::out_of_range,
                         concat("would move ", amount, " of '", item.id, "'")};
        }
        if (count < 0) {
            return Fault{
                Refusal::Cause::missing_item,
                concat("would take ", amount, " of '", item.id, "' while the player holds ", held)};
        }
        if (effect.action == Action::give && count > item.limit) {
            if (!item.clamped) {
                return Fault{Refusal::Cause::out_of_range,
                             concat("would make ", count, " of '", item.id, "', over its limit of ",
                                    item.limit)};
            }
            count = item.limit;
        }
        store(journal_, What::item, effect.target, held, static_cast<std::int32_t>(count));
        return std::nullopt;
    }

    void pass_time(std::int64_t periods) {
        if (periods == 0) {
            return;
        }
        std::int64_t days = periods;
        if (state_.period != none) {
            days = (state_.period + periods) / model_.count(Kind::period);
            state_.period =
                static_cast<Index>((state_.period + periods) % model_.count(Kind::period));
        }
        for (const Index choice : days > 0 ? std::span(model_.cooling) : std::span<const Index>()) {
            std::int32_t& left = state_.days_left[choice];
            store(journal_, What::cooldown, choice, left,
                  static_cast<std::int32_t>(std::max<std::int64_t>(left - days, 0)));
        }
        // The week goes on turning after `day` has saturated.
        if (state_.weekday != none) {
            state_.weekday =
                static_cast<Index>((state_.weekday + days) % model_.count(Kind::weekday));
        }
        state_.day = static_cast<std::int32_t>(
            std::min<std::int64_t>(state_.day + days, IntegerRange().max));
        journal_.push_back(
            {What::time, state_.period, static_cast<std::int32_t>(state_.weekday), state_.day});
    }

    const Model& model_;
    State& state_;
    Journal& journal_;
};

} // namespace

std::optional<Fault> apply_effects(const Model& model, const model::Effects& effects, State& state,
                                   Journal& journal) {
    for (const model::Effect& effect : effects) {
        if (auto fault = Applier(model, state, journal).apply(effect)) {
            return fault;
        }
    }
    return std::nullopt;
}

void store_variable(Index variable, std::int32_t held, State& state, Journal& journal) {
    store(journal, What::variable, variable, state.variables[variable], held);
}

} // namespace plotproof::play
