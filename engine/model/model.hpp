#pragma once

#include "engine/model/definitions.hpp"
#include "engine/support/name_index.hpp"

#include <plotproof/key_view.hpp>

#include <array>

namespace plotproof::model {

/// One definition of any kind. The story itself is {Kind::story, 0}.
struct Ref {
    Kind kind;
    Index index;

    auto operator<=>(const Ref&) const = default;
};

/// Linked definitions. Tables are in bytewise ID order, except periods and weekdays, which keep
/// their authored order. Where linking found defects, a reference may be `none` and an ID may
/// stand twice; only the structure rules look at such a model.
struct Model : Definitions {
    std::vector<Index> interactions;
    std::vector<Index> automatic_interactions;
    /// The choices that have a cooldown.
    std::vector<Index> cooling;
    std::array<NameIndex, std::size(tabled_kinds)> indexes;

    Index find(Kind kind, std::string_view id) const { return index_of(kind).find(id); }
    std::span<const std::string_view> ids(Kind kind) const { return index_of(kind).names(); }
    std::string_view id(Kind kind, Index index) const { return ids(kind)[index]; }
    Index count(Kind kind) const { return static_cast<Index>(ids(kind).size()); }
    const NameIndex& index_of(Kind kind) const { return indexes[static_cast<std::size_t>(kind)]; }

    const Named& named(Ref ref) const;
    Subject subject(Ref ref) const;
    /// The key of a definition's line, label, name or journal entry.
    KeyView key(Ref ref) const;
    NarrativeValue default_value(Index variable) const;
    NarrativeVariableDefinition variable_definition(Index variable) const;
};

/// The kinds whose definitions have a key.
inline constexpr Kind labelled_kinds[] = {Kind::node,     Kind::choice, Kind::character,
                                          Kind::location, Kind::item,   Kind::quest,
                                          Kind::stage,    Kind::period, Kind::weekday};

KeyView default_key(Kind kind, std::string_view id);

} // namespace plotproof::model
