#pragma once

#include "engine/link/linked_story.hpp"
#include "engine/play/stepper.hpp"

#include <functional>
#include <map>
#include <set>

namespace plotproof::tests {

/// Every state that the engine can come to, one step at a time.
class StateGraph {
public:
    using Index = model::Index;
    struct Step {
        Index from;
        Index to;
        /// The choice, node or host variable; the story where there is no decision.
        model::Ref subject;
    };
    struct Fault {
        Index at;
        std::string_view rule;
        model::Ref subject;
    };

    /// Of the first model. States count as one if they differ only in history that none of the
    /// models tests, or in a day that lies beyond all that they name.
    explicit StateGraph(std::span<const model::Model* const> models);

    Index add(play::State state);
    /// Returns false if there are too many states.
    bool explore();
    /// Adds the steps that pass over automatic interactions whose conversations can end the story,
    /// and explores again.
    bool pass_over_deadlines();

    std::vector<play::State> states;
    std::vector<Step> steps;
    std::vector<Fault> faults;
    /// Faults after which the engine plays on.
    std::vector<Fault> breaches;
    std::vector<bool> is_entered;
    std::vector<bool> is_chosen;
    std::set<std::pair<Index, std::size_t>> arms_taken;
    bool is_sandbox_reached = false;

private:
    void expand(Index at);
    void note_entering(Index at);
    void pass_over(Index at);
    void expand_stop(Index at);
    void take(Index at, model::Ref subject, std::size_t arm,
              const std::function<bool(play::Stepper&, play::State&)>& act);
    std::vector<NarrativeValue> values_of(Index variable) const;

    const model::Model& model_;
    int last_day_ = 2;
    int cycle_ = 1;
    Index explored_ = 0;
    std::set<Index> deadlines_;
    std::vector<bool> is_visit_read_;
    std::vector<bool> is_choice_read_;
    std::map<std::vector<std::int64_t>, Index> numbers_;
};

} // namespace plotproof::tests
