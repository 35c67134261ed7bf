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
using Marks = std::vector<bool>;

std::vector<Index> where(const StateGraph& graph,
                         const std::function<bool(const play::State&)>& test) {
    std::vector<Index> found;
    for (Index at = 0; at < graph.states.size(); ++at) {
        if (test(graph.states[at])) {
            found.push_back(at);
        }
    }
    return found;
}

/// The states from which steps that `is_usable` lead to one of the ends.
Marks leading_to(const StateGraph& graph, std::vector<Index> ends,
                 const std::function<bool(const StateGraph::Step&)>& is_usable) {
    std::vector<Digraph::Edge> backward;
    for (const StateGraph::Step& step : graph.steps) {
        if (is_usable(step)) {
            backward.push_back({step.to, step.from});
        }
    }
    return Digraph(graph.states.size(), backward).reachable_from(std::move(ends));
}

Marks leading_unaided_to(const StateGraph& graph, std::vector<Index> ends) {
    return leading_to(graph, std::move(ends),
                      [](const auto& step) { return step.subject.kind != Kind::variable; });
}

class Judge {
public:
    /// The graph's first `starts` states are where play begins.
    Judge(const model::Model& model, const StateGraph& graph, std::size_t starts, bool is_new_game)
        : model_(model), graph_(graph), starts_(starts), is_new_game_(is_new_game) {}

    Truth judge() {
        for (const auto* faults : {&graph_.faults, &graph_.breaches}) {
            for (const StateGraph::Fault& fault : *faults) {
                note(fault.rule, fault.subject);
            }
        }
        judge_loops();
        judge_softlocks();
        judge_claims();
        judge_quests();
        if (is_new_game_) {
            judge_unused();
        }
        return truth_;
    }

private:
    void note(std::string_view rule, Ref subject) {
        truth_.faults.insert(concat(rule, ' ', model_.named(subject).id));
    }

    std::vector<Index> stops_where(const StateGraph& graph, const Condition& condition) const {
        return where(graph, [&](const play::State& state) {
            return state.position.is_stop() && state.holds(model_, condition);
        });
    }

    void judge_loops() {
        std::vector<Index> exits = stops_where(graph_, {});
        for (const StateGraph::Fault& fault : graph_.faults) {
            exits.push_back(fault.at);
        }
        const Marks can_leave = leading_unaided_to(graph_, exits);
        for (Index at = 0; at < graph_.states.size(); ++at) {
            const play::State& state = graph_.states[at];
            if (!can_leave[at] && state.position.phase == Phase::entering) {
                note("endless-loop", {Kind::node, state.position.node});
            } else if (!can_leave[at] && state.position.phase == Phase::arriving) {
                note("endless-loop",
                     {Kind::choice,
                      *std::ranges::find_if(model_.automatic_interactions, [&](Index choice) {
                          return state.is_available(model_, choice);
                      })});
            }
        }
    }

    void judge_softlocks() {
        bool has_ending = false;
        fingerprint_story(model_, [&](Ref, const model::CanonicalBytes& bytes, auto) {
            has_ending = has_ending || bytes.text.find("<end_story>") != std::string::npos;
        });
        const Marks can_finish =
            leading_unaided_to(graph_, where(graph_, [&](const play::State& state) {
                                   return state.position.phase == Phase::ended ||
                                          (state.position.phase == Phase::sandbox &&
                                           (!has_ending || model_.interactions.empty()));
                               }));
        std::vector<Index> stuck = where(graph_, [&](const play::State& state) {
            const auto menu = state.menu(model_);
            return state.position.is_stop() &&
                   (menu.empty() || std::ranges::any_of(menu, [&](Index choice) {
                        return state.is_available(model_, choice);
                    }));
        });
        std::erase_if(stuck, [&](Index at) { return can_finish[at]; });
        const Marks is_doomed =
            leading_to(graph_, stuck, [&](const auto& step) { return !can_finish[step.from]; });
        for (Index at = 0; at < starts_; ++at) {
            if (is_doomed[at]) {
                note("softlock", {Kind::story, 0});
            }
        }
        for (const StateGraph::Step& step : graph_.steps) {
            if (can_finish[step.from] && is_doomed[step.to]) {
                note("softlock", step.subject);
            }
        }
    }

    void judge_claims() {
        for (Index index = 0; index < model_.invariants.size(); ++index) {
            if (!stops_where(graph_, Condition::negated(model_.invariants[index].holds)).empty()) {
                note("broken-invariant", {Kind::invariant, index});
            }
        }
        for (Index index = 0; index < model_.goals.size(); ++index) {
            const std::vector<Index> met = stops_where(graph_, model_.goals[index].reach);
            const Marks can_reach = leading_unaided_to(graph_, met);
            if (is_new_game_ && met.empty()) {
                note("unreachable-goal", {Kind::goal, index});
            }
            if (!std::ranges::all_of(stops_where(graph_, model_.goals[index].open_while),
                                     [&](Index at) { return can_reach[at]; })) {
                note("lost-goal", {Kind::goal, index});
            }
        }
    }

    void judge_quests() {
        using Test = Condition::Test;
        if (model_.quests.empty()) {
            return;
        }
        // It has the same states first, and then those that passing over a deadline leads to.
        StateGraph patient = graph_;
        truth_.lacks_stuck_quests = !patient.pass_over_deadlines();
        for (Index index = 0; index < model_.quests.size(); ++index) {
            const Condition completed = Condition::about(Test::completed, index);
            if (is_new_game_ && stops_where(graph_, completed).empty()) {
                note("uncompletable-quest", {Kind::quest, index});
            }
            const Marks can_close = leading_unaided_to(
                patient,
                stops_where(patient, Condition::joined(Test::any, completed,
                                                       Condition::about(Test::failed, index))));
            for (const Index at : stops_where(graph_, Condition::about(Test::started, index))) {
                if (graph_.states[at].position.phase == Phase::sandbox && !can_close[at] &&
                    !truth_.lacks_stuck_quests) {
                    note("stuck-quest", {Kind::quest, index});
                }
            }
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
                    note("dead-arm", {Kind::node, node});
                }
            }
            if (!graph_.is_entered[node]) {
                truth_.unreachable_nodes.push_back(model_.nodes[node].id);
            }
        }
        for (Index choice = 0; choice < model_.choices.size(); ++choice) {
            const Index node = model_.choices[choice].node;
            if (!graph_.is_chosen[choice]) {
                truth_.unavailable_choices.push_back(model_.choices[choice].id);
                if (node == none ? graph_.is_sandbox_reached : graph_.is_entered[node]) {
                    note("never-available", {Kind::choice, choice});
                }
            }
        }
    }

    const model::Model& model_;
    const StateGraph& graph_;
    std::size_t starts_;
    bool is_new_game_;
    Truth truth_;
};

} // namespace

std::optional<Truth> search_exhaustively(const LinkedStory& story) {
    const model::Model* const models[] = {&story.model()};
    StateGraph graph(models);
    graph.add({story.model(), 0});
    return graph.explore() ? std::optional(Judge(story.model(), graph, 1, true).judge())
                           : std::nullopt;
}

std::optional<Truth> search_exhaustively(const LinkedStory& story,
                                         std::span<const LinkedStory* const> releases,
                                         const std::vector<bool>& is_origin) {
    constexpr std::size_t most_saves = 2500;
    std::vector<const LinkedStory*> versions(releases.begin(), releases.end());
    versions.push_back(&story);
    std::vector<const model::Model*> models;
    std::ranges::transform(versions, back_inserter(models),
                           [](const LinkedStory* each) { return &each->model(); });
    std::vector<std::string> saves;
    for (std::size_t side = 0;; ++side) {
        const LinkedStory& version = *versions[side];
        StateGraph graph{std::span(models).subspan(side)};
        bool does_load_fail = false;
        for (const std::string& save : saves) {
            if (auto loaded = save::load_state(version, save)) {
                graph.add(std::move(*loaded));
            } else {
                does_load_fail =
                    does_load_fail || loaded.error().cause == ReadError::Cause::migration_failed;
            }
        }
        const std::size_t starts = graph.states.size();
        if (side < releases.size() && is_origin[side]) {
            graph.add({version.model(), 0});
        }
        if (!graph.explore()) {
            return std::nullopt;
        }
        if (side == releases.size()) {
            Truth truth = Judge(story.model(), graph, starts, false).judge();
            if (does_load_fail) {
                truth.faults.insert("load");
            }
            return truth;
        }
        const std::vector<Index> stops =
            where(graph, [](const play::State& state) { return state.position.is_stop(); });
        if (saves.size() + stops.size() > most_saves) {
            return std::nullopt;
        }
        for (const Index at : stops) {
            saves.push_back(save::write_save(version, graph.states[at]));
        }
    }
}

} // namespace plotproof::tests
