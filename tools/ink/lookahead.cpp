#include "tools/ink/lookahead.hpp"

#include "tools/ink/machine.hpp"

#include <algorithm>
#include <unordered_set>

namespace plotproof::ink {
namespace {

using Pause = Machine::Pause;

/// Until a menu is shown, it only matters that there may be offers, and not which they are.
void blur_offers(State& state) {
    if (!state.counted_offers &&
        std::erase_if(state.offers, [](const Offer& each) { return !each.is_fallback; }) > 0) {
        state.offers.push_back({.point = {}, .when = {"unknown"}, .thread = {Frame()}});
    }
}

} // namespace

std::vector<State> outcomes(const State& state, const Fork& fork) {
    std::vector<State> states(2, state);
    states[0].facts[fork.test.code] = fork.test;
    states[1].facts[fork.test.code] = !fork.test;
    return states;
}

std::vector<State> outcomes(const State& state, const Draw& draw) {
    std::vector<State> states(draw.outcomes, state);
    for (std::size_t index = 0; index < states.size(); ++index) {
        states[index].draw = index;
    }
    return states;
}

bool may_rejoin(const Script& script, Variables& variables, const State& start) {
    constexpr std::size_t furthest = 2000;
    std::vector<State> states = {start};
    std::unordered_set<std::string> seen;
    std::vector<Effect> ignored;
    const auto go_on = [&](const std::vector<State>& more) {
        states.insert(states.end(), more.begin(), more.end());
    };
    while (!states.empty() && seen.size() < furthest) {
        State state = std::move(states.back());
        states.pop_back();
        try {
            const Pause pause = Machine(script, variables, state, ignored).run();
            if (pause == Pause::line_rejoined) {
                return true;
            }
            blur_offers(state);
            if ((pause == Pause::junction || pause == Pause::tunnel_entered) &&
                seen.insert(state.key()).second) {
                states.push_back(std::move(state));
            }
        } catch (const Fork& fork) {
            go_on(outcomes(state, fork));
        } catch (const Draw& draw) {
            go_on(seen.insert("draw" + state.key()).second ? outcomes(state, draw)
                                                           : std::vector<State>());
        } catch (const Unshareable&) {
            return true;
        } catch (const Obstacle&) {
            continue; // It is reported when the expansion comes to it.
        }
    }
    return !states.empty();
}

} // namespace plotproof::ink
