// Choices, and what happens when the flow stops.
#include "engine/support/strings.hpp"
#include "tools/ink/machine.hpp"

#include <algorithm>
#include <utility>

namespace plotproof::ink {

using Phase = State::Phase;

void Machine::offer(const Instruction& point, std::string_view target) {
    const Place place = state_.frame().next;
    constexpr std::ptrdiff_t most_repeats = 100;
    if (std::ranges::count_if(state_.offers, [&](const Offer& each) {
            return each.point.container == place.container && each.point.index == place.index;
        }) == most_repeats) {
        throw Obstacle{
            concat("may stand in one menu more than ", most_repeats, " times, as in a loop")};
    }
    Offer made{.point = place,
               .target = &script_.find_container(target, *place.container),
               .is_fallback = point.has_flag(ChoiceFlag::is_fallback),
               .thread = state_.threads.back()};
    std::size_t taken = 0;
    if (point.has_flag(ChoiceFlag::has_condition)) {
        made.when = evaluator_.truth_of(evaluator_.peek(taken++));
    }
    for (const ChoiceFlag part : {ChoiceFlag::has_brackets, ChoiceFlag::has_start}) {
        if (point.has_flag(part)) {
            made.label.bytes.insert(0, evaluator_.printed(evaluator_.peek(taken++)).bytes);
        }
    }
    if (point.has_flag(ChoiceFlag::is_once_only)) {
        made.when = both(made.when, !evaluator_.truth_of(evaluator_.visits(*made.target)));
        made.is_once_only = true;
    }
    evaluator_.replace_top(taken);
    made.tags = std::exchange(state_.choice_tags, {});
    state_.offers.push_back(std::move(made));
}

Machine::Step Machine::stop() {
    std::vector<Offer>& offers = state_.offers;
    const auto fallback = std::ranges::find_if(offers, &Offer::is_fallback);
    if (fallback != offers.end() || state_.phase == Phase::done) {
        Test has_menu = Test::of(false);
        for (const Offer& each : offers) {
            has_menu = each.is_fallback ? has_menu : either(has_menu, each.when);
        }
        if (evaluator_.decide(has_menu)) {
            std::erase_if(offers, [](const Offer& each) { return each.is_fallback; });
            state_.phase = Phase::out_of_content;
        } else {
            for (std::size_t index = 0; index < offers.size(); ++index) {
                if (offers[index].is_fallback && evaluator_.decide(offers[index].when)) {
                    choose(index);
                    return Pause::junction;
                }
            }
            offers.clear();
            state_.phase = state_.phase == Phase::done ? Phase::ended : state_.phase;
        }
    }
    const Buffer& line = state_.buffers.front();
    return !line.is_blank() || !line.tags.empty() ? Pause::line_complete
           : state_.phase == Phase::ended         ? Pause::story_ended
                                                  : Pause::menu;
}

void Machine::choose(std::size_t offer) {
    const Offer chosen = state_.offers[offer];
    state_.offers.clear();
    state_.threads = {chosen.thread};
    state_.phase = Phase::running;
    if (!chosen.is_fallback) {
        state_.buffers = {Buffer()};
        state_.facts.clear();
    }
    jump({chosen.target, 0});
}

} // namespace plotproof::ink
