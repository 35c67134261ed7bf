#pragma once

#include <string>
#include <string_view>

namespace plotproof::tools {

/// Spells out control characters and stray bytes, so that users' text cannot drive a terminal or
/// start a line of its own.
std::string printable(std::string_view text);
/// The same, but line ends stay.
std::string printable_lines(std::string_view text);

struct Style {
    enum class Ink : unsigned char { bold, faint, red, green, yellow, cyan };
    bool has_colour = false;

    /// The text made printable and, on a terminal, coloured.
    std::string operator()(Ink ink, std::string_view text) const;
};

} // namespace plotproof::tools
