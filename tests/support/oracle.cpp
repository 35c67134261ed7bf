#include "tests/support/oracle.hpp"

#include "engine/canonical/canonical.hpp"
#include "engine/save/load.hpp"
#include "engine/save/save_file.hpp"
#include "engine/support/digraph.hpp"
#include "engine/support/strings.hpp"
#include "tests/support/state_graph.hpp"

#include <algorithm>

namespace plotproof::tests {
namespace {

using model::Condition;
using model::Index;
using model::none;
using model::Ref;
using Phase = play::Position::Phase;
using Type = proof::Fault::Type;
using Marks = std::vector<bool>;

constexpr Ref story_ref{Kind::story, 0};

class Judge {
public:
    Judge(const model::Model& model, const StateGraph& graph, const IsError& is_error,
          bool is_new_game)
        : model_(model), graph_(graph), is_error_(is_error), is_new_game_(is_new_game) {
        std::vector<Digraph::Edge> backward;
        for (const StateGraph::Step& step : graph.steps) {
            if (step.subject.kind != Kind::variable) {
                backward.push_back({step.to, step.from});
            }
        }
        backward_ = Digraph(graph.states.size(), backward);
    }

    Verdict judge() {
        for (const StateGraph::Fault& fault : graph_.faults) {
            note(fault.type, fault.subject);
        }
        judge_softlocks();
        judge_claims();
        if (is_new_game_) {
            judge_unused();
        }
        return verdict_;
    }

private:
    void note(Type type, Ref subject) {
        if (is_new_game_ || is_error_(type, subject)) {
            verdict_.faults.insert(concat(rule_name(type), ' ', model_.named(subject).id));
        }
    }

    std::vector<Index> where(const std::function<bool(Index)>& test) const {
        std::vector<Index> found;
        for (Index at = 0; at < graph_.states.size(); ++at) {
            if (test(at)) {
                found.push_back(at);
            }
        }
        return found;
    }
    bool is_stop(Index at) const { return graph_.states[at].position.is_stop(); }
    bool holds(Index at, const Condition& condition) const {
        return is_stop(at) && graph_.states[at].holds(model_, condition);
    }

    std::vector<Index> ways_out() {
        std::vector<Index> exits = where([&](Index at) { return is_stop(at); });
        for (const StateGraph::Fault& fault : graph_.faults) {
            exits.push_back(fault.at);
        }
        const Marks can_leave = backward_.reachable_from(exits);
        std::vector<Index> found = where([&](Index at) { return !can_leave[at]; });
        if (!found.empty() && (is_new_game_ || is_error_(Type::endless_loop, story_ref))) {
            verdict_.faults.insert("endless-loop");
        }
        found.resize(is_error_(Type::endless_loop, story_ref) ? found.size() : 0);
        for (const StateGraph::Fault& fault : graph_.faults) {
            if (is_error_(fault.type, fault.subject)) {
                found.push_back(fault.at);
            }
        }
        bool has_ending = false;
        fingerprint_story(model_, [&](Ref, const model::CanonicalBytes& bytes, auto) {
            has_ending = has_ending || bytes.text.find("<end_story>") != std::string::npos;
        });
        for (const Index at : where([&](Index each) { return is_stop(each); })) {
            const Phase phase = graph_.states[at].position.phase;
            if (phase == Phase::ended ||
                (phase == Phase::sandbox && (!has_ending || model_.interactions.empty()))) {
                found.push_back(at);
            }
        }
        return found;
    }

    void judge_softlocks() {
        const Marks can_finish = backward_.reachable_from(ways_out());
        const std::vector<Index> stuck = where([&](Index at) {
            const play::State& state = graph_.states[at];
            const auto menu = state.menu(model_);
            return is_stop(at) && !can_finish[at] &&
                   (menu.empty() || std::ranges::any_of(menu, [&](Index choice) {
                        return state.is_available(model_, choice);
                    }));
        });
        const Marks is_doomed = backward_.reachable_from(stuck);
        std::set<Ref> subjects;
        if (is_new_game_ && !can_finish[0] && is_doomed[0]) {
            subjects.insert(story_ref);
        }
        for (const StateGraph::Step& step : graph_.steps) {
            if (is_new_game_ && step.subject.kind != Kind::variable && can_finish[step.from] &&
                !can_finish[step.to] && is_doomed[step.to]) {
                subjects.insert(step.subject);
            }
        }
        for (const Ref subject : subjects) {
            note(Type::softlock, subject);
        }
        if (subjects.empty() && !stuck.empty()) {
            verdict_.faults.insert("softlock by outside help");
        }
        has_softlock_error_ = !stuck.empty() && is_error_(Type::softlock, story_ref);
    }

    /// Notes `unreachable` if the goal holds nowhere, and else `lost` if it can be lost while open.
    void judge_goal(Ref subject, Type unreachable, Type lost, const Condition& reachable,
                    const Condition& goal, const std::function<bool(Index)>& is_open) {
        const Marks can_reach =
            backward_.reachable_from(where([&](Index at) { return holds(at, goal); }));
        if (is_new_game_ && where([&](Index at) { return holds(at, reachable); }).empty()) {
            note(unreachable, subject);
        } else if (!has_softlock_error_ &&
                   !where([&](Index at) { return is_open(at) && !can_reach[at]; }).empty()) {
            note(lost, subject);
        }
    }

    void judge_claims() {
        using Test = Condition::Test;
        for (Index index = 0; index < model_.invariants.size(); ++index) {
            if (!where([&](Index at) {
                     return is_stop(at) && !holds(at, model_.invariants[index].holds);
                 }).empty()) {
                note(Type::broken_invariant, {Kind::invariant, index});
            }
        }
        for (Index index = 0; index < model_.goals.size(); ++index) {
            const model::Goal& goal = model_.goals[index];
            judge_goal({Kind::goal, index}, Type::unreachable_goal, Type::lost_goal, goal.reach,
                       goal.reach, [&](Index at) { return holds(at, goal.open_while); });
        }
        for (Index index = 0; index < model_.quests.size(); ++index) {
            const Condition completed = Condition::about(Test::completed, index);
            judge_goal(
                {Kind::quest, index}, Type::uncompletable_quest, Type::stuck_quest, completed,
                Condition::joined(Test::any, completed, Condition::about(Test::failed, index)),
                [&](Index at) {
                    return graph_.states[at].position.phase == Phase::sandbox &&
                           holds(at, Condition::about(Test::started, index));
                });
        }
    }

    void judge_unused() {
        for (Index node = 0; node < model_.nodes.size(); ++node) {
            const auto* branch = std::get_if<model::Branch>(&model_.nodes[node].exit);
            const auto* random = std::get_if<model::Random>(&model_.nodes[node].exit);
            const std::size_t arms = branch != nullptr   ? branch->arms.size()
                                     : random != nullptr ? random->arms.size()
                                                         : 0;
            for (std::size_t arm = 0; arm < arms && graph_.is_entered[node]; ++arm) {
                if (!graph_.arms_taken.contains({node, arm})) {
                    note(Type::dead_arm, {Kind::node, node});
                }
            }
            if (!graph_.is_entered[node]) {
                verdict_.unreachable_nodes.push_back(model_.nodes[node].id);
            }
        }
        for (Index choice = 0; choice < model_.choices.size(); ++choice) {
            const Index node = model_.choices[choice].node;
            if (!graph_.is_chosen[choice]) {
                verdict_.unavailable_choices.push_back(model_.choices[choice].id);
                if (node == none ? graph_.is_sandbox_reached : graph_.is_entered[node]) {
                    note(Type::never_available, {Kind::choice, choice});
                }
            }
        }
    }

    const model::Model& model_;
    const StateGraph& graph_;
    const IsError& is_error_;
    bool is_new_game_;
    bool has_softlock_error_ = false;
    Digraph backward_;
    Verdict verdict_;
};

} // namespace

std::optional<Verdict> search_exhaustively(const LinkedStory& story, const IsError& is_error,
                                           const LinkedStory* released) {
    StateGraph graph(story.model());
    bool does_load_fail = false;
    if (released == nullptr) {
        graph.add({story.model(), 0});
    } else {
        StateGraph old(released->model(), &story.model());
        old.add({released->model(), 0});
        if (!old.explore() || old.states.size() > 3000) {
            return std::nullopt;
        }
        for (const play::State& state : old.states) {
            if (!state.position.is_stop()) {
                continue;
            }
            if (auto loaded = save::load_state(story, save::write_save(*released, state))) {
                graph.add(std::move(*loaded));
            } else {
                does_load_fail =
                    does_load_fail || loaded.error().cause == ReadError::Cause::migration_failed;
            }
        }
    }
    if (!graph.explore()) {
        return std::nullopt;
    }
    Verdict verdict = Judge(story.model(), graph, is_error, released == nullptr).judge();
    if (does_load_fail) {
        verdict.faults.insert("load");
    }
    return verdict;
}

} // namespace plotproof::tests
