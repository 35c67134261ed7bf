// Walkthrough files: see docs/playing.md.
#pragma once

#include <plotproof/events.hpp>
#include <plotproof/read_error.hpp>

#include <vector>

namespace plotproof::tools {

struct Step {
    enum class Verb : unsigned char {
        seed,
        load,
        release,
        update,
        advance,
        choose,
        answer,
        host,
        draw,
        expect
    };
    Verb verb;
    /// The rest of the line.
    std::string argument = {};
    std::size_t line = 0;
};

using Walkthrough = std::vector<Step>;

Result<Walkthrough, ReadError> read_walkthrough(const std::string& text);
std::string describe(const Step& step);
std::string write_walkthrough(const Walkthrough& steps);

/// Writes down a game's events. Advancing is noted only where a walkthrough would not do it anyway.
class Recorder {
public:
    struct Mark {
        std::size_t steps;
        std::size_t unnoted_lines;
    };

    void note(std::span<const Event> events);
    /// A step that happens at the current line, not at the next decision.
    void note_here(Step step);
    void note(Step step);
    /// Makes the walkthrough end at the current line.
    void stop_here();

    const Walkthrough& steps() const { return steps_; }
    Mark mark() const { return {steps_.size(), unnoted_lines_}; }
    void return_to(Mark mark);

private:
    Walkthrough steps_;
    std::size_t unnoted_lines_ = 0;
};

/// Splits off the first word.
std::pair<std::string_view, std::string_view> first_word(std::string_view text);
/// As people type values: true, -3, Ada or "Ada". The error says what was expected.
Result<NarrativeValue, std::string> parse_value(std::string_view text, NarrativeValueType type);

} // namespace plotproof::tools
