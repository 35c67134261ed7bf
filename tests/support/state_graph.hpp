#pragma once

#include "engine/api/linked_story.hpp"
#include "engine/play/stepper.hpp"
#include "validation/proof/proof.hpp"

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
        proof::Fault::Type type;
        model::Ref subject;
    };

    /// States that differ only in history that neither this nor a `later` release tests count as
    /// one.
    explicit StateGraph(const model::Model& model, const model::Model* later = nullptr);

    Index add(play::State state);
    /// Returns false if there are too many states.
    bool explore();

    std::vector<play::State> states;
    std::vector<Step> steps;
    std::vector<Fault> faults;
    std::vector<bool> is_entered;
    std::vector<bool> is_chosen;
    std::set<std::pair<Index, std::size_t>> arms_taken;
    bool is_sandbox_reached = false;

private:
    void expand(Index at);
    void expand_stop(Index at);
    void take(Index at, model::Ref subject, std::size_t arm,
              const std::function<bool(play::Stepper&, play::State&)>& act);
    std::vector<NarrativeValue> values_of(Index variable) const;

    const model::Model& model_;
    std::vector<bool> is_visit_read_;
    std::vector<bool> is_choice_read_;
    std::map<std::vector<std::int64_t>, Index> numbers_;
};

} // namespace plotproof::tests
