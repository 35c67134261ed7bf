#pragma once

#include <plotproof/authoring/variables.hpp>

namespace plotproof::authoring {

namespace detail {
inline constexpr int most_cue_values = 6;

constexpr Operand cue_value(Text text) { return {text, 0, Source::text}; }
constexpr Operand cue_value(const Constant& constant) { return Number(constant).operand; }
template <Exactly<int> T> constexpr Operand cue_value(T number) { return Number(number).operand; }
} // namespace detail

/// What the engine hands to the game, for music or portraits. `cue` makes one with values.
struct CueId {
    const char* text;
    int size = 0;
    detail::Operand values[detail::most_cue_values] = {};

    constexpr CueId(const char* spelling) : text(spelling) {}
    template <detail::Exactly<detail::Operand>... T>
    constexpr CueId(const char* spelling, T... given)
        : text(spelling), size(sizeof...(given)), values{given...} {}
};

/// Each value is a text, an int or a Constant.
template <class... T> constexpr CueId cue(const char* id, const T&... values) {
    static_assert(sizeof...(values) <= detail::most_cue_values, "a cue has at most six values");
    return {id, detail::cue_value(values)...};
}

} // namespace plotproof::authoring
