// All that ink's machine knows at one point, apart from the story's variables.
#pragma once

#include "tools/ink/value.hpp"

#include <functional>

namespace plotproof::ink {

struct Frame {
    enum class Type : unsigned char { flow, tunnel, function };

    Place next;
    Type type = Type::flow;
    bool is_evaluating = false;
    /// Until a function prints something, its line ends are dropped. This is where it began.
    std::optional<std::size_t> blank_from = {};
    /// How many buffers were open when it was called.
    std::size_t buffers = 1;
    /// Those that need no variable of the story.
    std::map<std::string, Value> temporaries = {};
};

using Thread = std::vector<Frame>;

/// A line, a string or a tag that is being put together.
struct Buffer {
    Text text = {};
    std::vector<std::string> tags = {};
    /// A line end that glue may yet take back.
    bool is_ended = false;
    bool is_glued = false;
    /// In ink, glue just before a tag holds until the next choice.
    bool stays_glued = false;

    bool is_blank() const;
    void glue();
    /// Removes trailing blanks and the line end, as a function does when it returns.
    void trim();
};

struct Offer {
    Place point;
    const Container* target = nullptr;
    Test when;
    Text label;
    std::vector<std::string> tags;
    bool is_fallback;
    /// The variable that makes it once-only.
    std::optional<VariableNumber> mark;
    Thread thread;
};

struct State {
    /// The last one runs.
    std::vector<Thread> threads;
    std::vector<Value> stack = {};
    /// The line, and then any strings and tag being built.
    std::vector<Buffer> buffers = {Buffer()};
    std::vector<std::string> choice_tags = {};
    std::vector<Offer> offers = {};
    /// The tests decided on the way here. They are kept for a line, so that it cannot contradict
    /// itself.
    std::map<std::string, Test> facts = {};
    std::optional<std::size_t> draw = {};
    /// Containers just entered. Counting one may fork, so it is a step of its own.
    std::vector<const Container*> uncounted = {};
    enum class Phase : unsigned char {
        running,
        out_of_content,
        done,
        ended
    } phase = Phase::running;

    Frame& frame() { return threads.back().back(); }
    /// Visits whatever may mention a variable.
    void visit(const std::function<void(Sum&)>& sum, const std::function<void(Test&)>& test,
               const std::function<void(Text&)>& text);
    /// Equal for states that go on alike.
    std::string key() const;
};

} // namespace plotproof::ink
