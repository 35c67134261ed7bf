#pragma once

#include "tools/ink/evaluator.hpp"

namespace plotproof::ink {

/// ink's runtime, run at import time on a state whose variables are unknown.
class Machine {
public:
    enum class Pause : unsigned char {
        /// Other ways may come to this same state.
        junction,
        line_ended,
        /// A line end was taken back.
        line_rejoined,
        /// Take the line, and run on.
        line_complete,
        /// The state's offers are to be shown; none of them is a fallback.
        menu,
        story_ended,
    };

    Machine(const Script& script, Variables& variables, State& state, std::vector<Effect>& effects)
        : script_(script), state_(state), evaluator_(state, variables, effects) {}

    /// Throws Fork, Draw and Obstacle.
    Pause run();
    /// Goes on from one of the state's offers.
    void choose(std::size_t offer);

private:
    using Step = std::optional<Pause>;

    Step step();
    Step stop();
    Step count_next_visit();
    Step leave_container();
    Step run_command(std::string_view command);
    Step run_text_command(std::string_view command);
    Step run_object(const json::Value& object);
    Step print(const Text& text);
    Step return_from_function();
    Step return_from_tunnel();
    Step call(Place target, Frame::Type type);
    void offer(const json::Value& point, std::string_view target);
    void begin_sequence();
    void count_entry(Place from, Place to);
    void jump(Place to);
    /// A target that was a value.
    void jump_into(const Container& container);
    void advance() { ++state_.frame().next.index; }

    const Script& script_;
    State& state_;
    Evaluator evaluator_;
};

} // namespace plotproof::ink
