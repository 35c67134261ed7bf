#pragma once

#include "tools/ink/evaluator.hpp"

namespace plotproof::ink {

/// Thrown when the tunnel leaves more to its caller than a return can say.
struct Unshareable {
    const Container* tunnel;
};

/// ink's runtime, run at import time on a state whose variables are unknown.
class Machine {
public:
    enum class Pause : unsigned char {
        /// Other ways may come to this same state.
        junction,
        /// A junction, at which the last frame is a tunnel's and has not begun.
        tunnel_entered,
        /// A shared tunnel has returned.
        tunnel_left,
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

    /// Throws Fork, Draw, Unshareable and Obstacle.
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
    Step run_object(const Instruction& object);
    Step divert(const Instruction& object, std::string_view kind, std::string_view path);
    Step print(const Text& text);
    Step return_from_function();
    Step return_from_tunnel();
    Step leave_shared_tunnel(const Container& tunnel);
    Step call(Place target, Frame::Type type);
    void offer(const Instruction& point, std::string_view target);
    void begin_sequence();
    void count(const Container& container);
    void count_entry(Place from, Place to);
    void jump(Place to);
    /// Counts no container around it.
    void jump_into(const Container& container);
    void move_to(Place to);
    void advance() { ++state_.frame().next.index; }

    const Script& script_;
    State& state_;
    Evaluator evaluator_;
};

} // namespace plotproof::ink
