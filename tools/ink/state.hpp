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
    /// Until a function prints something, its line ends are dropped and its blanks wait here.
    std::optional<std::string> blanks = {};
    /// How many buffers were open when it was called.
    std::size_t buffers = 1;
    /// Those that need no variable of the story.
    std::map<std::string, Value> temporaries = {};
    /// For a thread's first frame: the tunnel that it runs, if all callers share it. The engine
    /// then knows where to return to.
    const Container* shared_tunnel = nullptr;
    /// Whether the variables of its temporaries still hold what the last call left in them.
    bool is_new = false;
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
    Test when = {};
    Text label = {};
    std::vector<std::string> tags = {};
    bool is_fallback = false;
    /// `when` already says so.
    bool is_once_only = false;
    Thread thread = {};

    /// Equal for offers that differ in `when` at most.
    std::string key() const;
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
    /// While CHOICE_COUNT() is worked out: how many offers it has looked at.
    std::optional<std::size_t> counted_offers = {};
    /// Containers just entered. Counting one may fork, so it is a step of its own.
    std::vector<const Container*> uncounted = {};
    enum class Phase : unsigned char {
        running,
        out_of_content,
        done,
        ended
    } phase = Phase::running;

    Frame& frame() { return threads.back().back(); }
    /// Whether there is one thread, and no text, glue or offer waits.
    bool is_between_lines() const;
    void forget_facts_about(VariableNumber variable);
    /// Visits whatever may mention a variable.
    void visit(const std::function<void(Sum&)>& sum, const std::function<void(Test&)>& test,
               const std::function<void(Text&)>& text);
    bool mentions(const std::function<bool(VariableNumber)>& is_meant);
    /// Equal for states that go on alike.
    std::string key() const;
    /// Equal for states that go on alike until their menu.
    std::string key_without_offers() const;
    /// Sorts before the places that this state is on its way to, but for diverts.
    std::vector<std::size_t> position() const;
};

/// One list for two states' offers: it is the first where `is_first` holds, and else the second.
std::vector<Offer> merged(const std::vector<Offer>& first, const std::vector<Offer>& second,
                          const Test& is_first);

} // namespace plotproof::ink
