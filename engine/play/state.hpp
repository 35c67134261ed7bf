#pragma once

#include "engine/model/model.hpp"

#include <unordered_map>

namespace plotproof::play {

using model::Index;
using model::Model;
using model::none;

struct Position {
    /// Play stops at the first three, and passes through the others.
    enum class Phase : unsigned char { waiting, sandbox, ended, entering, leaving, arriving };
    Phase phase = Phase::arriving;
    /// For `waiting`, `entering` and `leaving`.
    Index node = none;

    bool is_stop() const { return phase <= Phase::ended; }
    auto operator<=>(const Position&) const = default;
};

/// Gives each text a number, so that all variables hold integers and undoing copies no text.
class TextPool {
public:
    std::int32_t intern(std::string_view text);
    const std::string& text(std::int32_t number) const {
        return texts_[static_cast<std::size_t>(number)];
    }

private:
    std::vector<std::string> texts_;
    std::unordered_map<std::string, std::int32_t> numbers_;
};

/// The parts of the state whose size does not depend on the story.
struct Bearings {
    Position position;
    Index location = none;
    Index period = none;
    Index weekday = none;
    std::int32_t day = 1;
    std::uint64_t generator = 0;
};

struct State : Bearings {
    /// Before the start node is entered.
    State(const Model& model, std::uint64_t seed);

    std::vector<std::int32_t> variables;
    std::vector<std::int32_t> items;
    /// Each quest's stage, or none.
    std::vector<Index> stages;
    std::vector<bool> visited;
    std::vector<bool> chosen;
    /// For each choice, the days until it is available again. Empty in a story with no cooldown.
    std::vector<std::int32_t> days_left;
    /// The calling nodes, outermost first.
    std::vector<Index> calls;
    TextPool texts;

    NarrativeValue value_of(const Model& model, Index variable) const;
    NarrativeValue decode(NarrativeValueType type, std::int32_t held) const;
    std::int32_t encode(const NarrativeValue& value);

    std::int64_t evaluate(const model::Number& number) const;
    bool holds(const Model& model, const model::Condition& condition) const;
    bool is_available(const Model& model, Index choice) const;
    /// The choices of the current menu or sandbox, available or not.
    std::span<const Index> menu(const Model& model) const;
};

} // namespace plotproof::play
