#pragma once

#include <plotproof/events.hpp>
#include <plotproof/variables.hpp>

namespace plotproof {

namespace play {
struct Session;
}

/// What play waits for.
enum class Stop : unsigned char { line, menu, input, sandbox, ended };

struct Offer {
    IdView<Kind::choice> choice;
    KeyView label;
    std::span<const std::string_view> cues;
    /// False for a choice that is only `shown`.
    bool is_enabled;
    CueValues cue_values = {};
    /// Until its cooldown is over.
    std::int32_t days_left = 0;
};

struct Speaker {
    IdView<Kind::character> character;
    KeyView name;
};

struct Place {
    IdView<Kind::location> location;
    KeyView name;
};

struct Holding {
    IdView<Kind::item> item;
    KeyView name;
    std::int32_t count;
};

struct JournalEntry {
    IdView<Kind::quest> quest;
    KeyView name;
    IdView<Kind::stage> stage;
    KeyView journal;
    Outcome outcome;
};

/// A read-only window on a playthrough, valid as long as that is. Each part is worked out when it
/// is asked for, so a game pays only for what it shows.
class View {
public:
    Stop stop() const;
    /// Empty in the sandbox and after the end.
    std::optional<IdView<Kind::node>> node() const;
    std::optional<Speaker> speaker() const;
    std::optional<KeyView> line() const;
    std::span<const std::string_view> cues() const;
    CueValues cue_values() const;
    /// A menu in authored order, or the sandbox's interactions in ID order.
    std::vector<Offer> choices() const;
    /// The variable that an `input` waits for.
    std::optional<NarrativeVariableDefinition> input() const;

    std::optional<Place> location() const;
    Time time() const;
    /// The items held, in ID order.
    std::vector<Holding> inventory() const;
    /// The quests started, in ID order.
    std::vector<JournalEntry> journal() const;

    /// Empty when there is no such definition.
    std::optional<NarrativeValue> variable(IdView<Kind::variable> id) const;
    std::optional<std::int32_t> count(IdView<Kind::item> id) const;
    std::optional<std::int32_t> constant(IdView<Kind::constant> id) const;
    /// Until the choice's cooldown is over; 0 if it has none.
    std::optional<std::int32_t> days_left(IdView<Kind::choice> id) const;
    NarrativeVariablesSnapshot variables() const;
    bool has_visited(IdView<Kind::node> id) const;
    bool has_chosen(IdView<Kind::choice> id) const;

private:
    friend class Playthrough;

    explicit View(const play::Session& session) : session_(&session) {}

    const play::Session* session_;
};

/// "at node 'ID'", "in the sandbox" or "over".
std::string whereabouts(const View& view);

} // namespace plotproof
