#include "tests/support/state_graph.hpp"

#include "engine/model/references.hpp"
#include "engine/save/upgrade.hpp"

#include <algorithm>

namespace plotproof::tests {
namespace {

using Phase = play::Position::Phase;

constexpr model::Ref story{Kind::story, 0};

struct OneArm final : play::Draws {
    std::size_t arm = 0;
    std::size_t decide(model::Index /*node*/, std::size_t /*fair*/) override { return arm; }
};

/// The stories divide the day by 2 or 3 only.
constexpr int day_cycle = 6;

/// Finds a day from which on the days repeat.
struct DayFinder {
    int& last_day;
    int& cycle;

    void operator()(const model::Number& number) const {
        using Source = model::Number::Source;
        last_day = number.source == Source::day ? INT32_MAX : last_day;
        if (!number.parts) {
            return;
        }
        cycle = number.source == Source::remainder ? day_cycle : cycle;
        const auto& [constant, addends] = *number.parts;
        for (const auto& addend : addends) {
            if (number.source != Source::remainder || day_cycle % number.divisor() != 0 ||
                addends.size() > 1 || addend.number.source != Source::day) {
                (*this)(addend.number);
            } else {
                // Its sign has then settled.
                last_day = std::max(last_day, static_cast<int>(std::abs(constant)) + 1);
            }
        }
    }
    void operator()(const model::Condition& condition) const {
        for (const auto& [one, other] :
             {std::pair(condition.left, condition.right), {condition.right, condition.left}}) {
            if (one.source == model::Number::Source::day && other.is_literal()) {
                last_day = std::max(last_day, other.literal() + 1);
            } else {
                (*this)(one);
            }
        }
        std::ranges::for_each(condition.operands, *this);
    }
    void operator()(const model::Effects& effects) const {
        for (const model::Effect& effect : effects) {
            (*this)(effect.value);
            if (effect.inner) {
                (*this)(effect.inner->when);
                (*this)(effect.inner->effects);
            }
        }
    }
    void operator()(const model::Target& /*target*/) const {}
};

bool can_end_story(const model::Model& model, model::Target target, std::vector<model::Index> calls,
                   std::set<std::pair<model::Index, std::vector<model::Index>>>& seen) {
    using Way = model::Target::Way;
    for (; target.way == Way::return_to_caller && !calls.empty(); calls.pop_back()) {
        target = std::get<model::Call>(model.nodes[calls.back()].exit).to;
    }
    if (target.way != Way::node || !seen.emplace(target.node, calls).second) {
        return target.way == Way::end_story;
    }
    const model::Exit& exit = model.nodes[target.node].exit;
    std::vector<model::Target> onward;
    if (const auto* call = std::get_if<model::Call>(&exit)) {
        calls.push_back(target.node);
        onward.push_back(model::Target::to_node(call->callee));
    } else if (const auto* menu = std::get_if<model::Menu>(&exit)) {
        std::ranges::transform(menu->choices, back_inserter(onward),
                               [&](model::Index choice) { return model.choices[choice].to; });
    } else {
        visit_ways(exit, [&](const auto& way) { onward.push_back(way.to); });
    }
    return std::ranges::any_of(
        onward, [&](model::Target next) { return can_end_story(model, next, calls, seen); });
}

} // namespace

StateGraph::StateGraph(std::span<const model::Model* const> models)
    : is_entered(models[0]->nodes.size()), is_chosen(models[0]->choices.size()), model_(*models[0]),
      is_visit_read_(model_.nodes.size()), is_choice_read_(model_.choices.size()) {
    visit_all_references(model_, [&](model::Ref, model::Use use, Index index) {
        if (use.kind <= Kind::choice && use.access == model::Use::Access::reads) {
            (use.kind == Kind::node ? is_visit_read_ : is_choice_read_)[index] = true;
        }
    });
    visit_logic(model_, [&](model::Ref, const auto& definition) {
        visit_parts(definition, DayFinder{last_day_, cycle_});
    });
    for (std::size_t side = 1; side < models.size(); ++side) {
        const StateGraph next(models.subspan(side));
        const save::Upgrade upgrade(next.model_, model_.ids(Kind::migration));
        last_day_ = std::max(last_day_, next.last_day_);
        cycle_ = std::max(cycle_, next.cycle_);
        for (Index index = 0; index < model_.nodes.size(); ++index) {
            const save::Landing landing = upgrade.land(Kind::node, model_.nodes[index].id);
            is_visit_read_[index] =
                is_visit_read_[index] || (landing.is_found() && next.is_visit_read_[landing.index]);
        }
        for (Index index = 0; index < model_.choices.size(); ++index) {
            const save::Landing landing = upgrade.land(Kind::choice, model_.choices[index].id);
            is_choice_read_[index] =
                is_choice_read_[index] ||
                (landing.is_found() &&
                 (next.is_choice_read_[landing.index] || next.model_.choices[landing.index].once));
        }
    }
}

model::Index StateGraph::add(play::State state) {
    if (state.day > last_day_) {
        state.day = last_day_ + (state.day - last_day_) % cycle_;
    }
    std::vector<std::int64_t> key = {static_cast<int>(state.position.phase),
                                     state.position.node,
                                     state.location,
                                     state.period,
                                     state.weekday,
                                     state.day};
    for (Index index = 0; index < model_.variables.size(); ++index) {
        const bool is_text = model_.variables[index].type == NarrativeValueType::text;
        key.push_back(
            is_text ? static_cast<std::int64_t>(state.texts.text(state.variables[index]).size())
                    : state.variables[index]);
    }
    for (Index index = 0; index < model_.nodes.size(); ++index) {
        key.push_back(is_visit_read_[index] && state.visited[index] ? 1 : 0);
    }
    for (Index index = 0; index < model_.choices.size(); ++index) {
        key.push_back(
            (is_choice_read_[index] || model_.choices[index].once) && state.chosen[index] ? 1 : 0);
    }
    key.insert(key.end(), state.items.begin(), state.items.end());
    key.insert(key.end(), state.stages.begin(), state.stages.end());
    key.insert(key.end(), state.days_left.begin(), state.days_left.end());
    key.insert(key.end(), state.calls.begin(), state.calls.end());
    const auto [entry, is_new] =
        numbers_.try_emplace(std::move(key), static_cast<Index>(states.size()));
    if (is_new) {
        states.push_back(std::move(state));
    }
    return entry->second;
}

bool StateGraph::explore() {
    constexpr std::size_t most = 20'000;
    for (; explored_ < states.size() && states.size() < most; ++explored_) {
        states[explored_].position.is_stop() ? expand_stop(explored_) : expand(explored_);
        pass_over(explored_);
    }
    return states.size() < most;
}

bool StateGraph::pass_over_deadlines() {
    for (const Index choice : model_.automatic_interactions) {
        std::set<std::pair<Index, std::vector<Index>>> seen;
        if (can_end_story(model_, model_.choices[choice].to, {}, seen)) {
            deadlines_.insert(choice);
        }
    }
    for (Index at = 0; at < explored_; ++at) {
        pass_over(at);
    }
    return explore();
}

void StateGraph::pass_over(Index at) {
    if (deadlines_.empty() || states[at].position.phase != Phase::arriving) {
        return;
    }
    for (const Index choice : model_.automatic_interactions) {
        if (states[at].is_available(model_, choice)) {
            take(at, story, 0,
                 [&](play::Stepper& stepper, play::State&) { return stepper.choose(choice); });
            if (!deadlines_.contains(choice)) {
                return;
            }
        }
    }
    take(at, story, 0, [](play::Stepper&, play::State& state) {
        state.position = {Phase::sandbox};
        return true;
    });
}

void StateGraph::expand(Index at) {
    const auto [phase, node] = states[at].position;
    const auto step = [](play::Stepper& stepper, play::State&) { return stepper.step(); };
    is_sandbox_reached = is_sandbox_reached || phase == Phase::arriving;
    const model::Exit* exit = phase == Phase::leaving ? &model_.nodes[node].exit : nullptr;
    if (phase == Phase::entering) {
        note_entering(at);
    }
    if (const auto* random = std::get_if<model::Random>(exit)) {
        // For an arm that does not apply, the engine takes another or fails.
        for (std::size_t arm = 0; arm < random->arms.size(); ++arm) {
            if (states[at].holds(model_, random->arms[arm].when)) {
                arms_taken.emplace(node, arm);
            }
            take(at, {Kind::node, node}, arm, step);
        }
        return;
    }
    if (const auto* branch = std::get_if<model::Branch>(exit)) {
        const auto arm = std::ranges::find_if(
            branch->arms, [&](const auto& each) { return states[at].holds(model_, each.when); });
        arms_taken.emplace(node, arm - branch->arms.begin());
    }
    take(at, story, 0, step);
}

void StateGraph::note_entering(Index at) {
    const Index index = states[at].position.node;
    const model::Node& node = model_.nodes[index];
    if (node.expects && !states[at].holds(model_, *node.expects)) {
        breaches.push_back({at, "unmet-expectation", {Kind::node, index}});
    }
    if (node.speaker != model::none &&
        !states[at].holds(model_, model_.characters[node.speaker].present)) {
        breaches.push_back({at, "absent-speaker", {Kind::node, index}});
    }
}

void StateGraph::expand_stop(Index at) {
    const auto [phase, node] = states[at].position;
    if (phase == Phase::ended) {
        return;
    }
    for (Index variable = 0; variable < model_.variables.size(); ++variable) {
        for (const NarrativeValue& value : model_.variables[variable].host
                                               ? values_of(variable)
                                               : std::vector<NarrativeValue>()) {
            take(at, {Kind::variable, variable}, 0,
                 [&](play::Stepper& stepper, play::State& state) {
                     stepper.write_host(variable, state.encode(value));
                     return true;
                 });
        }
    }
    const std::span<const Index> menu = states[at].menu(model_);
    bool is_any_available = false;
    for (const Index choice : menu) {
        if (states[at].is_available(model_, choice)) {
            is_any_available = true;
            take(at, {Kind::choice, choice}, 0,
                 [&](play::Stepper& stepper, play::State&) { return stepper.choose(choice); });
        }
    }
    if (!menu.empty() || phase == Phase::sandbox) {
        if (!menu.empty() && !is_any_available) {
            faults.push_back(
                {at, "dead-end", phase == Phase::sandbox ? story : model::Ref{Kind::node, node}});
        }
    } else if (const auto* input = std::get_if<model::Input>(&model_.nodes[node].exit)) {
        for (const NarrativeValue& value : values_of(input->variable)) {
            take(at, {Kind::node, node}, 0, [&](play::Stepper& stepper, play::State& state) {
                return stepper.answer(state.encode(value));
            });
        }
    } else {
        take(at, story, 0, [](play::Stepper& stepper, play::State&) { return stepper.advance(); });
    }
}

void StateGraph::take(Index at, model::Ref subject, std::size_t arm,
                      const std::function<bool(play::Stepper&, play::State&)>& act) {
    play::State state = states[at];
    play::Journal journal;
    OneArm draws;
    draws.arm = arm;
    play::Stepper stepper(model_, state, journal, draws);
    const bool is_done = act(stepper, state);
    model::Ref holder{Kind::node, states[at].position.node};
    for (const play::Entry& entry : journal) {
        using What = play::Entry::What;
        if (entry.what <= What::chose) {
            (entry.what == What::chose ? is_chosen : is_entered)[entry.index] = true;
            holder = {entry.what == What::chose ? Kind::choice : Kind::node, entry.index};
        }
        const auto left = static_cast<Index>(entry.before);
        if (entry.what == What::stage && left != model::none &&
            model_.stages[left].outcome != Outcome::none &&
            !model_.quests[entry.index].repeatable) {
            breaches.push_back({at, "reopened-quest", holder});
        }
    }
    if (is_done) {
        steps.push_back({at, add(std::move(state)), subject});
        return;
    }
    const Refusal& fault = stepper.fault();
    const Kind kind = fault.message.starts_with("node") ? Kind::node : Kind::choice;
    faults.push_back({at,
                      fault.cause == Refusal::Cause::dead_end       ? "dead-end"
                      : fault.cause == Refusal::Cause::missing_item ? "missing-item"
                                                                    : "out-of-range",
                      {kind, model_.find(kind, fault.subject)}});
}

std::vector<NarrativeValue> StateGraph::values_of(Index variable) const {
    const model::Variable& defined = model_.variables[variable];
    if (defined.type == NarrativeValueType::text) {
        // Each of another length, which is what tells them apart in a state's key.
        return {NarrativeValue::text(""), NarrativeValue::text("ada"),
                NarrativeValue::text("say \"hi\""), NarrativeValue::text("other")};
    }
    std::vector<NarrativeValue> values;
    for (int value = defined.range.min; value <= defined.range.max; ++value) {
        values.push_back(defined.type == NarrativeValueType::boolean
                             ? NarrativeValue::boolean(value != 0)
                             : NarrativeValue::integer(value));
    }
    return values;
}

} // namespace plotproof::tests
