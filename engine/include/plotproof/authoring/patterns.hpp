// Content that is written once and used with parameters. A function cannot return a list, as it
// would dangle, but a variable template can hold one:
//
//     template <IdText id, int price> constexpr Choice buy = {.id = id, .when = money >= price,
//     ...};
#pragma once

#include <plotproof/authoring/ids.hpp>

namespace plotproof::authoring {

/// An ID as a template argument. It remembers where it was written, so that findings point there.
template <int Size> struct IdText {
    static constexpr int longest_path = 511;

    char text[Size] = {};
    char file[longest_path + 1] = {};
    int line;

    constexpr IdText(const char (&spelling)[Size], const char* in_file = __builtin_FILE(),
                     int on_line = __builtin_LINE())
        : line(on_line) {
        for (int index = 0; index < Size; ++index) {
            text[index] = spelling[index];
        }
        for (int index = 0; index < longest_path && in_file[index] != 0; ++index) {
            file[index] = in_file[index];
        }
    }

    template <Kind K> constexpr operator Id<K>() const { return text; }
    template <Kind K> constexpr operator Defined<K>() const { return {text, file, line}; }
    constexpr operator const char*() const { return text; }
};

namespace detail {
template <int First, int Second>
constexpr auto dotted(const IdText<First>& stem, const IdText<Second>& ending) {
    char text[First + Second] = {};
    for (int index = 0; index < First + Second; ++index) {
        text[index] = index < First - 1 ? stem.text[index]
                      : index < First   ? '.'
                                        : ending.text[index - First];
    }
    return IdText<First + Second>(text, stem.file, stem.line);
}
} // namespace detail

/// "STEM.ENDING", at the place of the stem.
template <IdText Stem, IdText Ending> inline constexpr auto id_of = detail::dotted(Stem, Ending);

} // namespace plotproof::authoring
