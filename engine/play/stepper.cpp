#include "engine/play/stepper.hpp"

#include "engine/play/effects.hpp"
#include "engine/support/overloaded.hpp"
#include "engine/support/strings.hpp"

namespace plotproof::play {
namespace {

using Phase = Position::Phase;
using What = Entry::What;

/// SplitMix64, which gives the same numbers on every platform.
std::uint64_t next_random(std::uint64_t& generator) {
    std::uint64_t mixed = generator += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 30U)) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
    return mixed ^ (mixed >> 31U);
}

} // namespace

bool Stepper::advance() {
    state_.position.phase = Phase::leaving;
    return true;
}

bool Stepper::choose(Index choice) {
    journal_.push_back({What::chose, choice, state_.chosen[choice] ? 1 : 0});
    state_.chosen[choice] = true;
    if (const std::int32_t days = model_.choices[choice].cooldown; days > 0) {
        journal_.push_back({What::cooldown, choice, std::exchange(state_.days_left[choice], days)});
    }
    const model::Ref holder{Kind::choice, choice};
    return apply(model_.choices[choice].effects, holder) &&
           follow(model_.choices[choice].to, holder);
}

bool Stepper::answer(std::int32_t held) {
    const Index node = state_.position.node;
    const auto& input = std::get<model::Input>(model_.nodes[node].exit);
    store_variable(input.variable, held, state_, journal_);
    return follow(input.to, {Kind::node, node});
}

void Stepper::write_host(Index variable, std::int32_t held) {
    store_variable(variable, held, state_, journal_);
    // The write may have made an automatic interaction available.
    if (state_.position.phase == Phase::sandbox) {
        state_.position.phase = Phase::arriving;
    }
}

bool Stepper::step() {
    switch (state_.position.phase) {
    case Phase::entering: return enter(state_.position.node);
    case Phase::leaving: return leave(state_.position.node);
    default: return arrive();
    }
}

bool Stepper::run_to_stop() {
    const std::size_t limit = silent_step_limit + 2 * model_.nodes.size();
    for (std::size_t steps = 0; !state_.position.is_stop(); ++steps) {
        if (steps == limit) {
            // Blames the last node entered or interaction chosen, which lies on the loop.
            auto last = journal_.rbegin();
            while (last->what != What::entered && last->what != What::chose) {
                ++last;
            }
            return fail(Refusal::Cause::endless_loop,
                        {last->what == What::chose ? Kind::choice : Kind::node, last->index},
                        endless_loop_problem);
        }
        if (!step()) {
            return false;
        }
    }
    return true;
}

bool Stepper::apply(const model::Effects& effects, model::Ref holder) {
    const std::optional<Fault> fault =
        effects.empty() ? std::nullopt : apply_effects(model_, effects, state_, journal_);
    return !fault || fail(fault->cause, holder, fault->problem);
}

bool Stepper::enter(Index node) {
    journal_.push_back({What::entered, node, state_.visited[node] ? 1 : 0});
    state_.visited[node] = true;
    state_.position.phase = model_.nodes[node].is_stop() ? Phase::waiting : Phase::leaving;
    return apply(model_.nodes[node].effects, {Kind::node, node});
}

bool Stepper::leave(Index node) {
    const model::Ref holder{Kind::node, node};
    const auto take = [&](const auto& arm) {
        return apply(arm.effects, holder) && follow(arm.to, holder);
    };
    return match(
        model_.nodes[node].exit, [&](const model::Jump& jump) { return follow(jump.to, holder); },
        [&](const model::Branch& branch) {
            for (const model::Branch::Arm& arm : branch.arms) {
                if (state_.holds(model_, arm.when)) {
                    return take(arm);
                }
            }
            return fail(Refusal::Cause::dead_end, holder, "has no arm that holds");
        },
        [&](const model::Random& random) {
            const std::optional<std::size_t> arm = draw(node, random);
            return arm ? take(random.arms[*arm])
                       : fail(Refusal::Cause::dead_end, holder, "has no arm that applies");
        },
        [&](const model::Call& call) {
            journal_.push_back({What::called, node});
            state_.calls.push_back(node);
            return follow(model::Target::to_node(call.callee), holder);
        },
        [&](const auto& /*menu or input*/) {
            return fail(Refusal::Cause::wrong_command, holder, "waits for the player");
        });
}

bool Stepper::arrive() {
    for (const Index interaction : model_.automatic_interactions) {
        if (state_.is_available(model_, interaction)) {
            return choose(interaction);
        }
    }
    state_.position = {Phase::sandbox};
    return true;
}

bool Stepper::follow(model::Target target, model::Ref holder) {
    using Way = model::Target::Way;
    const auto end_call = [&] {
        const Index caller = state_.calls.back();
        journal_.push_back({What::returned, caller});
        state_.calls.pop_back();
        return caller;
    };
    while (target.way == Way::return_to_caller) {
        if (state_.calls.empty()) {
            // Only a save from other content can come to this.
            return fail(Refusal::Cause::dead_end, holder, "returns, but nothing called it");
        }
        target = std::get<model::Call>(model_.nodes[end_call()].exit).to;
    }
    if (target.way == Way::node) {
        state_.position = {Phase::entering, target.node};
        return true;
    }
    while (!state_.calls.empty()) {
        end_call();
    }
    const bool is_end = target.way == Way::end_story;
    journal_.push_back({is_end ? What::ended : What::sandbox});
    state_.position = {is_end ? Phase::ended : Phase::arriving};
    return true;
}

std::optional<std::size_t> Stepper::draw(Index node, const model::Random& random) {
    const auto weight = [&](std::size_t arm) {
        return state_.holds(model_, random.arms[arm].when) ? random.arms[arm].weight : 0;
    };
    std::uint64_t total = 0;
    for (std::size_t arm = 0; arm < random.arms.size(); ++arm) {
        total += static_cast<std::uint64_t>(weight(arm));
    }
    if (total == 0) {
        return std::nullopt;
    }
    auto lot = static_cast<std::int64_t>(next_random(state_.generator) % total);
    std::size_t arm = 0;
    while ((lot -= weight(arm)) >= 0) {
        ++arm;
    }
    if (const std::size_t decided = draws_.decide(node, arm);
        decided != arm && weight(decided) > 0) {
        arm = decided;
    }
    journal_.push_back({What::drew, node, 0, static_cast<std::int32_t>(arm)});
    return arm;
}

bool Stepper::fail(Refusal::Cause cause, model::Ref holder, std::string_view problem) {
    const std::string_view id = model_.named(holder).id;
    fault_ = {cause, concat(name_of(holder.kind), " '", id, "' ", problem), std::string(id)};
    return false;
}

} // namespace plotproof::play
