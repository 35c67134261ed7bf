#pragma once

#include "engine/link/linked_story.hpp"
#include "engine/play/stepper.hpp"

namespace plotproof::play {

/// The generator's draws, except those that were forced.
class ForcedDraws final : public Draws {
public:
    void assign(const Model& model, std::span<const ForcedDraw> draws);
    std::size_t decide(Index node, std::size_t fair) override;

private:
    /// Sorted by node; the next draw of each node comes last.
    std::vector<std::pair<Index, std::size_t>> pending_;
};

/// What a Playthrough holds.
struct Session {
    /// A stop that can be returned to.
    struct Mark {
        Bearings bearings;
        std::size_t journal_size;
    };

    std::shared_ptr<const LinkedStory> story;
    State state;
    Journal journal = {};
    std::vector<Mark> marks = {};
    /// How many of the last marks count. Older ones are forgotten in batches.
    std::size_t history = 0;
    std::size_t history_limit = Playthrough::usual_history;
    ForcedDraws draws = {};
    std::vector<Event> events = {};

    static const Session& inside(const Playthrough& playthrough) { return *playthrough.session_; }

    const Model& model() const { return story->model(); }
    Stepper stepper() { return {model(), state, journal, draws}; }
    /// Adds the events of the journal from this position on.
    void tell(std::size_t from);
    void remember(const Mark& mark);
    void return_to(const Mark& mark);
};

} // namespace plotproof::play
