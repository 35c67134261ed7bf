#pragma once

#include <plotproof/kind.hpp>

namespace plotproof::authoring {

namespace detail {
/// Lets a static_assert wait until its overload is chosen.
template <class...> inline constexpr bool refused = false;
} // namespace detail

/// A reference to a definition, as the author spelled it.
template <Kind K> struct Id {
    const char* text;

    Id() = default;
    constexpr Id(const char* spelling) : text(spelling) {}
    template <Kind Other> constexpr Id(Id<Other> other) : text(other.text) {
        static_assert(detail::refused<Id<Other>>, "this ID is of another kind than is needed here");
    }

    /// Only a node's ID can be a Target.
    constexpr operator const char*() const
        requires(K == Kind::node)
    {
        return text;
    }
};

using NarrativeNodeId = Id<Kind::node>;
using ChoiceId = Id<Kind::choice>;
using CharacterId = Id<Kind::character>;
using ItemId = Id<Kind::item>;
using QuestId = Id<Kind::quest>;
using StageId = Id<Kind::stage>;
using LocationId = Id<Kind::location>;
using PeriodId = Id<Kind::period>;
using WeekdayId = Id<Kind::weekday>;
using VariableId = Id<Kind::variable>;
using LocalizationKey = Id<Kind::key>;

/// An ID where it is defined. It remembers the place, so that findings can point there.
template <Kind K> struct Defined {
    const char* text;
    const char* file;
    int line;

    constexpr Defined(const char* spelling, const char* in_file = __builtin_FILE(),
                      int on_line = __builtin_LINE())
        : text(spelling), file(in_file), line(on_line) {}
    template <Kind Given>
    constexpr Defined(Id<Given> id, const char* in_file = __builtin_FILE(),
                      int on_line = __builtin_LINE())
        : text(Id<K>(id).text), file(in_file), line(on_line) {}
};

/// For a parameter of a function that makes a node or a choice, so that it has the caller's place.
using NewNodeId = Defined<Kind::node>;
using NewChoiceId = Defined<Kind::choice>;

/// Where play goes next: a node's ID, or one of the four constants below. It is a bare pointer
/// because a constructor call for every `to` slows the compiler measurably.
using Target = const char*;

namespace detail {
/// Spelled as a control character, which no ID can hold.
enum class Special : char { following = 1, end_conversation, return_to_caller, end_story };

struct SpecialTarget {
    char spelling[2];

    constexpr SpecialTarget(Special which) : spelling{static_cast<char>(which), 0} {}
    constexpr operator Target() const { return spelling; }
};
} // namespace detail

inline constexpr detail::SpecialTarget following = detail::Special::following;
inline constexpr detail::SpecialTarget end_conversation = detail::Special::end_conversation;
inline constexpr detail::SpecialTarget return_to_caller = detail::Special::return_to_caller;
inline constexpr detail::SpecialTarget end_story = detail::Special::end_story;

/// A node's line: left out for the default key, another key, or `silent`.
struct Line {
    struct Silence {};
    const char* key;
    bool is_silent;

    Line() = default;
    constexpr Line(const char* spelling) : key(spelling), is_silent(false) {}
    constexpr Line(Silence /*tag*/) : key(nullptr), is_silent(true) {}
    template <Kind Given>
    constexpr Line(Id<Given> id) : key(LocalizationKey(id).text), is_silent(false) {}
};

inline constexpr Line silent = Line::Silence{};

} // namespace plotproof::authoring
