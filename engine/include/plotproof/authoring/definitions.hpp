// The aggregates that a story is written in. Every optional field has an initializer, so that
// leaving it out draws no warning.
#pragma once

#include <plotproof/authoring/conditions.hpp>
#include <plotproof/authoring/cues.hpp>
#include <plotproof/authoring/effects.hpp>
#include <plotproof/authoring/patterns.hpp>

namespace plotproof::authoring {

using plotproof::Outcome;

template <class T> using List = std::initializer_list<T>;

/// A menu's choice, or an interaction of the sandbox.
struct Choice {
    Defined<Kind::choice> id;
    LocalizationKey label = {};
    List<CueId> cues = {};
    const detail::FormulaStart& when = detail::holds;
    const detail::FormulaStart& shown = detail::fails;
    bool once = false;
    /// In days.
    int cooldown = 0;
    bool automatic = false;
    Effects effects = {};
    Target to = {};
};

struct BranchArm {
    const detail::FormulaStart& when = detail::holds;
    Effects effects = {};
    Target to = {};
};

struct RandomArm {
    int weight = 1;
    const detail::FormulaStart& when = detail::holds;
    Effects effects = {};
    Target to = {};
};

struct Node {
    Defined<Kind::node> id;
    CharacterId speaker = {};
    Line line = {};
    List<CueId> cues = {};
    Effects effects = {};
    List<Choice> choices = {};
    List<BranchArm> branch = {};
    List<RandomArm> random = {};
    Input input = {};
    NarrativeNodeId call = {};
    Target to = {};
    const detail::FormulaStart& expects = detail::holds;
};

struct Character {
    Defined<Kind::character> id;
    LocalizationKey name = {};
    const detail::FormulaStart& present = detail::holds;
};

struct Location {
    Defined<Kind::location> id;
    LocalizationKey name = {};
};

struct Item {
    Defined<Kind::item> id;
    LocalizationKey name = {};
    int initial = 0;
    int limit = 1;
    bool clamped = false;
};

struct Stage {
    Defined<Kind::stage> id;
    LocalizationKey journal = {};
    Outcome outcome = Outcome::none;
};

struct Quest {
    Defined<Kind::quest> id;
    LocalizationKey name = {};
    List<Stage> stages = {};
    bool repeatable = false;
};

struct Invariant {
    Defined<Kind::invariant> id;
    const detail::FormulaStart& holds;
};

struct Goal {
    Defined<Kind::goal> id;
    const detail::FormulaStart& reach;
    const detail::FormulaStart& open_while = detail::fails;
};

/// What became of an ID that old saves hold.
struct IdChange {
    enum class Fate : unsigned char { renamed, dropped, redirected };
    Fate fate;
    Kind kind;
    const char* old_id;
    const char* new_id;
};

namespace detail {
template <Kind K> constexpr IdChange id_change(IdChange::Fate fate, Id<K> old_id, Id<K> new_id) {
    static_assert(K < Kind::invariant, "saves hold no IDs of this kind");
    return {fate, K, old_id.text, new_id.text};
}
} // namespace detail

template <class IdType> constexpr IdChange renamed(IdType old_id, IdType new_id) {
    return detail::id_change(IdChange::Fate::renamed, old_id, new_id);
}
template <class IdType> constexpr IdChange dropped(IdType old_id) {
    return detail::id_change(IdChange::Fate::dropped, old_id, IdType{});
}
constexpr IdChange redirected(NarrativeNodeId old_node, NarrativeNodeId node) {
    return detail::id_change(IdChange::Fate::redirected, old_node, node);
}

struct Migration {
    Defined<Kind::migration> id;
    List<IdChange> ids = {};
    const detail::FormulaStart& when = detail::holds;
    Effects effects = {};
};

/// Silences one rule for one subject. The reason is required.
struct Allowance {
    Defined<Kind::key> rule;
    const char* subject;
    const char* reason;
    /// For a rule about old saves: the release whose saves it gives up.
    const char* release = nullptr;
};

struct Module {
    Defined<Kind::module> id;
    List<AnyVariable> variables = {};
    List<Character> characters = {};
    List<Location> locations = {};
    List<Item> items = {};
    List<Quest> quests = {};
    List<Choice> interactions = {};
    List<Node> nodes = {};
    List<Invariant> invariants = {};
    List<Goal> goals = {};
    List<Migration> migrations = {};
    List<Allowance> allow = {};
    List<Constant> constants = {};
};

struct Story {
    Defined<Kind::story> id;
    NarrativeNodeId start = {};
    LocationId location = {};
    List<Defined<Kind::period>> periods = {};
    List<Defined<Kind::weekday>> weekdays = {};
    List<const Module*> modules = {};
};

} // namespace plotproof::authoring
