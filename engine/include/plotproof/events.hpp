// What happened during a command, in order. Together the events tell every change of state.
#pragma once

#include <plotproof/id.hpp>
#include <plotproof/value.hpp>

#include <span>
#include <vector>

namespace plotproof {

/// `period` and `weekday` are empty in a story that has none.
struct Time {
    std::int32_t day;
    std::optional<IdView<Kind::period>> period;
    std::optional<IdView<Kind::weekday>> weekday;

    bool operator==(const Time&) const = default;
};

/// For each of a list of cues, the texts and numbers that it was given.
using CueValues = std::span<const std::vector<NarrativeValue>>;

namespace event {

// The first event of each command is the command itself.
struct Advanced {};
struct Chose {
    IdView<Kind::choice> choice;
};
struct Answered {
    NarrativeValue value;
};
struct HostWrote {
    IdView<Kind::variable> variable;
    NarrativeValue value;
};
struct RolledBack {
    std::size_t stops;
};

/// Silent nodes are entered too, and this is how their cues reach the host.
struct NodeEntered {
    IdView<Kind::node> node;
    std::span<const std::string_view> cues;
    CueValues cue_values = {};
};
/// A choice is now marked as chosen, by the player or because it is automatic.
struct ChoiceTaken {
    IdView<Kind::choice> choice;
    std::span<const std::string_view> cues;
    CueValues cue_values = {};
};
/// Arms are counted from 0.
struct ArmDrawn {
    IdView<Kind::node> node;
    std::size_t arm;
};
struct Called {
    IdView<Kind::node> caller;
};
/// The call is over, by a return or because the conversation or story ended.
struct Returned {
    IdView<Kind::node> caller;
};
struct VariableChanged {
    IdView<Kind::variable> variable;
    NarrativeValue before;
    NarrativeValue after;
};
struct ItemChanged {
    IdView<Kind::item> item;
    std::int32_t before;
    std::int32_t after;
};
struct StageReached {
    IdView<Kind::quest> quest;
    IdView<Kind::stage> stage;
    Outcome outcome;
};
struct Moved {
    IdView<Kind::location> location;
};
struct TimePassed {
    Time now;
};
struct SandboxEntered {};
struct StoryEnded {};

} // namespace event

using Event = std::variant<event::Advanced, event::Chose, event::Answered, event::HostWrote,
                           event::RolledBack, event::NodeEntered, event::ChoiceTaken,
                           event::ArmDrawn, event::Called, event::Returned, event::VariableChanged,
                           event::ItemChanged, event::StageReached, event::Moved, event::TimePassed,
                           event::SandboxEntered, event::StoryEnded>;

} // namespace plotproof
