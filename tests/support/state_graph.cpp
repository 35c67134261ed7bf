#include "tests/support/state_graph.hpp"

#include "engine/model/references.hpp"
#include "engine/save/upgrade.hpp"

#include <algorithm>

namespace plotproof::tests {
namespace {

using Phase = play::Position::Phase;
using Type = proof::Fault::Type;

constexpr model::Ref story{Kind::story, 0};

struct OneArm final : play::Draws {
    std::size_t arm = 0;
    std::size_t decide(model::Index /*node*/, std::size_t /*fair*/) override { return arm; }
};

} // namespace

StateGraph::StateGraph(const model::Model& model, const model::Model* later)
    : is_entered(model.nodes.size()), is_chosen(model.choices.size()), model_(model),
      is_visit_read_(model.nodes.size()), is_choice_read_(model.choices.size()) {
    visit_all_references(model, [&](model::Ref, model::Use use, Index index) {
        if (use.kind <= Kind::choice && use.access == model::Use::Access::reads) {
            (use.kind == Kind::node ? is_visit_read_ : is_choice_read_)[index] = true;
        }
    });
    if (later != nullptr) {
        const StateGraph next(*later);
        const save::Upgrade upgrade(*later, model.ids(Kind::migration));
        for (Index index = 0; index < model.nodes.size(); ++index) {
            const save::Landing landing = upgrade.land(Kind::node, model.nodes[index].id);
            is_visit_read_[index] =
                is_visit_read_[index] || (landing.is_found() && next.is_visit_read_[landing.index]);
        }
        for (Index index = 0; index < model.choices.size(); ++index) {
            const save::Landing landing = upgrade.land(Kind::choice, model.choices[index].id);
            is_choice_read_[index] = is_choice_read_[index] ||
                                     (landing.is_found() && (next.is_choice_read_[landing.index] ||
                                                             later->choices[landing.index].once));
        }
    }
}

model::Index StateGraph::add(play::State state) {
    constexpr int last_day = 9;
    state.day = std::min(state.day, last_day);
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
    for (Index at = 0; at < states.size() && states.size() < most; ++at) {
        states[at].position.is_stop() ? expand_stop(at) : expand(at);
    }
    return states.size() < most;
}

void StateGraph::expand(Index at) {
    const auto [phase, node] = states[at].position;
    const auto step = [](play::Stepper& stepper, play::State&) { return stepper.step(); };
    is_sandbox_reached = is_sandbox_reached || phase == Phase::arriving;
    const model::Exit* exit = phase == Phase::leaving ? &model_.nodes[node].exit : nullptr;
    if (const auto* random = std::get_if<model::Random>(exit)) {
        for (std::size_t arm = 0; arm < random->arms.size(); ++arm) {
            arms_taken.emplace(node, arm);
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
            faults.push_back({at, Type::dead_end,
                              phase == Phase::sandbox ? story : model::Ref{Kind::node, node}});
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
    for (const play::Entry& entry : journal) {
        if (entry.what <= play::Entry::What::chose) {
            (entry.what == play::Entry::What::chose ? is_chosen : is_entered)[entry.index] = true;
        }
    }
    if (is_done) {
        steps.push_back({at, add(std::move(state)), subject});
        return;
    }
    const Refusal& fault = stepper.fault();
    const Kind kind = fault.message.starts_with("node") ? Kind::node : Kind::choice;
    faults.push_back({at,
                      fault.cause == Refusal::Cause::dead_end       ? Type::dead_end
                      : fault.cause == Refusal::Cause::missing_item ? Type::missing_item
                                                                    : Type::out_of_range,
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
