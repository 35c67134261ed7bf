#pragma once

#if __cplusplus < 202002L && !(defined(_MSVC_LANG) && _MSVC_LANG >= 202002L)
#error "Plotproof needs C++20 or later; build with -std=c++20, or cpp_std=c++20 in Meson"
#endif

namespace plotproof {

/// What an ID names. IDs are unique within their kind; interactions are choices.
enum class Kind : unsigned char {
    node,
    choice,
    variable,
    character,
    location,
    item,
    quest,
    stage,
    period,
    weekday,
    invariant,
    goal,
    migration,
    constant,
    module,
    story,
    key,
    cue,
    locale,
    walkthrough,
};

enum class NarrativeValueType : unsigned char { boolean, integer, text };

/// What reaching a stage means for its quest.
enum class Outcome : unsigned char { none, completed, failed };

} // namespace plotproof
