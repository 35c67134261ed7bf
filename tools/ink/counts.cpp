// What ink counts by itself: visits, the turns of sequences, and offers.
#include "engine/support/strings.hpp"
#include "tools/ink/evaluator.hpp"

#include <algorithm>

namespace plotproof::ink {
namespace {

using Type = Variable::Type;
using Verb = Effect::Verb;

std::string named_after(std::string_view role, const Container& container) {
    return concat(role, '.', container.name());
}

} // namespace

Value Evaluator::visits(const Container& container) {
    const VariableNumber number = variables_.declare(concat("visits ", container.number),
                                                     named_after("seen", container), Type::flag);
    variables_[number].counted = &container;
    variables_[number].cap = std::max<std::int64_t>(variables_[number].cap, 1);
    return Sum::of(number);
}

void Evaluator::count_visit(const Container& container) {
    const VariableNumber number = std::get<Sum>(visits(container)).factors.begin()->first;
    release(number);
    emit(variables_[number].type == Type::flag ? Effect{number, Verb::set, true}
                                               : Effect{number, Verb::add, std::int64_t{1}});
}

std::int64_t Evaluator::next_turn(const Container& sequence, std::int64_t length, bool is_cycle) {
    const VariableNumber number = variables_.declare(concat("turn ", sequence.number),
                                                     named_after("turn", sequence), Type::number);
    const std::int64_t last = is_cycle ? length - 1 : length;
    std::int64_t turn = 0;
    while (turn < last && !decide(compare(Sum::of(number).plus({-turn}), "=="))) {
        ++turn;
    }
    if (turn < last || is_cycle) {
        emit({number, Verb::set, turn < last ? turn + 1 : 0});
    }
    return turn;
}

std::int64_t Evaluator::next_shuffled(const Container& sequence, std::int64_t length) {
    // Each element comes once in a round: one that has been used is drawn again.
    std::vector<VariableNumber> used;
    Test is_round_over;
    for (std::int64_t element = 0; element < length; ++element) {
        used.push_back(variables_.declare(concat("used ", sequence.number, ' ', element),
                                          named_after("shuffled", sequence), Type::flag));
        is_round_over = both(is_round_over, Test::of_flag(used.back(), variables_));
    }
    if (!state_.draw && decide(is_round_over)) {
        std::ranges::for_each(used, [&](VariableNumber each) { emit({each, Verb::set, false}); });
    }
    const std::size_t drawn = draw(used.size());
    const bool is_used = decide(Test::of_flag(used[drawn], variables_));
    state_.draw.reset();
    state_.forget_facts_about(used[drawn]);
    if (is_used) {
        throw Draw{used.size()};
    }
    emit({used[drawn], Verb::set, true});
    return static_cast<std::int64_t>(drawn);
}

bool Evaluator::count_offers() {
    const std::vector<Offer>& offers = state_.offers;
    if (!state_.counted_offers) {
        const Sum certain{std::ranges::count_if(
            offers, [](const Offer& each) { return each.when.known() == true; })};
        const bool is_known = std::ranges::all_of(
            offers, [](const Offer& each) { return each.when.known().has_value(); });
        state_.stack.emplace_back(is_known ? certain : Sum::of(copy_of(certain)));
        state_.counted_offers = 0;
    }
    for (std::size_t& next = *state_.counted_offers; next < offers.size(); ++next) {
        if (const Test& when = offers[next].when; !when.known()) {
            if (decide(when)) {
                emit({std::get<Sum>(peek()).factors.begin()->first, Verb::add, std::int64_t{1}});
            }
            // Both outcomes go on as one state.
            state_.facts.erase(when.code);
            ++next;
            return false;
        }
    }
    state_.counted_offers.reset();
    return true;
}

} // namespace plotproof::ink
