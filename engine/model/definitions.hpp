// A story's definitions, one table for each kind. Text is borrowed from the compiled content or
// from `storage`; a null key means the default key.
#pragma once

#include "engine/model/logic.hpp"

#include <plotproof/defect.hpp>
#include <plotproof/variables.hpp>

#include <memory>
#include <tuple>

namespace plotproof::model {

struct Named {
    std::string_view id;
    SourcePlace place = {};
};

/// A location, period or weekday.
struct Labelled : Named {
    const char* key = nullptr;
};

struct Character : Labelled {
    Condition present = {};
};

/// Logic holds its value as a literal.
struct Constant : Named {
    std::int32_t value = 0;
    /// Whether logic names it. A manifest does not say.
    bool is_used = false;
};

struct Cues {
    std::vector<std::string_view> ids = {};
    /// For each of them.
    std::vector<std::vector<NarrativeValue>> values = {};
};

struct Variable : Named {
    NarrativeValueType type = NarrativeValueType::boolean;
    std::int32_t initial = 0;
    const char* initial_text = nullptr;
    IntegerRange range = {};
    bool clamped = false;
    bool host = false;
    /// The module that lists it: the variable's own place may be a shared header.
    Named listed_in = {};
    bool read_by_host = false;
};

struct Item : Labelled {
    std::int32_t initial = 0;
    std::int32_t limit = 1;
    bool clamped = false;
};

struct Stage : Labelled {
    Index quest = none;
    Outcome outcome = Outcome::none;
};

struct Quest : Labelled {
    bool repeatable = false;
    /// Filled by the linker, in ID order.
    std::vector<Index> stages = {};
};

struct Choice : Labelled {
    /// The node whose menu holds it; none for an interaction.
    Index node = none;
    bool once = false;
    bool automatic = false;
    Cues cues = {};
    Condition when = {};
    Condition shown = Condition::never();
    Effects effects = {};
    Target to = {};
    /// In days; 0 for none.
    std::int32_t cooldown = 0;
    /// Where it was listed, among all choices.
    Index order = 0;
};

struct Menu {
    /// Filled by the linker, in authored order.
    std::vector<Index> choices;
};
struct Branch {
    struct Arm {
        Condition when;
        Effects effects;
        Target to;
    };
    std::vector<Arm> arms;
};
struct Random {
    struct Arm {
        std::int32_t weight;
        Effects effects;
        Target to;
        Condition when = {};
    };
    std::vector<Arm> arms;
};
struct Jump {
    Target to;
};
struct Input {
    Index variable;
    /// The type that the author's constant has. A manifest does not say.
    std::optional<NarrativeValueType> type;
    Target to;
};
struct Call {
    Index callee;
    Target to;
};
using Exit = std::variant<Jump, Menu, Branch, Random, Input, Call>;

struct Node : Labelled {
    Index speaker = none;
    bool has_line = true;
    /// Holds a second exit of the node with this ID, so that its references are checked too.
    bool is_surplus_exit = false;
    Cues cues = {};
    Effects effects = {};
    Exit exit = {};
    /// Empty where that is `always`, as it mostly is.
    Box<Condition> expects = {};
    /// Where it was listed, among all nodes.
    Index order = 0;

    bool has_line_by_default() const {
        return !std::holds_alternative<Branch>(exit) && !std::holds_alternative<Random>(exit);
    }
    bool is_stop() const {
        return has_line || std::holds_alternative<Menu>(exit) ||
               std::holds_alternative<Input>(exit);
    }
};

struct Invariant : Named {
    Condition holds = {};
};

struct Goal : Named {
    Condition reach = {};
    Condition open_while = Condition::never();
};

struct IdChange {
    enum class Fate : unsigned char { renamed, dropped, redirected };
    Kind kind;
    std::string_view old_id;
    Fate fate;
    std::string_view new_id;

    bool operator==(const IdChange&) const = default;
    bool operator<(const IdChange& other) const {
        return std::tie(kind, old_id, fate, new_id) <
               std::tie(other.kind, other.old_id, other.fate, other.new_id);
    }
};

struct Migration : Named {
    /// Sorted by the linker.
    std::vector<IdChange> ids = {};
    Condition when = {};
    Effects effects = {};
};

struct Allowance {
    std::string_view rule;
    std::string_view subject;
    std::string_view reason;
    /// Empty for none.
    std::string_view release;
    Named module;
    SourcePlace place;
};

struct Definitions {
    Named story;
    Index start = none;
    Index start_location = none;
    std::vector<Named> modules;
    std::vector<Labelled> periods;
    std::vector<Labelled> weekdays;
    std::vector<Variable> variables;
    std::vector<Character> characters;
    std::vector<Labelled> locations;
    std::vector<Item> items;
    std::vector<Quest> quests;
    std::vector<Stage> stages;
    std::vector<Choice> choices;
    std::vector<Node> nodes;
    std::vector<Invariant> invariants;
    std::vector<Goal> goals;
    std::vector<Migration> migrations;
    std::vector<Constant> constants;
    std::vector<Allowance> allowances;
    std::vector<std::shared_ptr<const std::string>> storage;
};

inline constexpr Kind tabled_kinds[] = {
    Kind::node,      Kind::choice, Kind::variable,  Kind::character, Kind::location,
    Kind::item,      Kind::quest,  Kind::stage,     Kind::period,    Kind::weekday,
    Kind::invariant, Kind::goal,   Kind::migration, Kind::constant,  Kind::module};

/// Calls `use` with the table of one of the `tabled_kinds`.
template <class D, class Use> decltype(auto) with_table(D& definitions, Kind kind, Use use) {
    switch (kind) {
    case Kind::node: return use(definitions.nodes);
    case Kind::choice: return use(definitions.choices);
    case Kind::variable: return use(definitions.variables);
    case Kind::character: return use(definitions.characters);
    case Kind::location: return use(definitions.locations);
    case Kind::item: return use(definitions.items);
    case Kind::quest: return use(definitions.quests);
    case Kind::stage: return use(definitions.stages);
    case Kind::period: return use(definitions.periods);
    case Kind::weekday: return use(definitions.weekdays);
    case Kind::invariant: return use(definitions.invariants);
    case Kind::goal: return use(definitions.goals);
    case Kind::migration: return use(definitions.migrations);
    case Kind::constant: return use(definitions.constants);
    default: return use(definitions.modules);
    }
}

} // namespace plotproof::model
