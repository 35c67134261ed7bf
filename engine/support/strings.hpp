#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace plotproof {

template <class... Parts> void append(std::string& out, const Parts&... parts) {
    const auto add = [&out]<class Part>(const Part& part) {
        if constexpr (std::integral<Part> && !std::same_as<Part, char>) {
            out += std::to_string(part);
        } else {
            out += part;
        }
    };
    (add(parts), ...);
}

/// Joins texts and integers.
template <class... Parts> std::string concat(const Parts&... parts) {
    std::string out;
    append(out, parts...);
    return out;
}

template <class Range> std::string join(const Range& parts, std::string_view separator) {
    std::string out;
    std::string_view gap;
    for (const auto& part : parts) {
        append(out, gap, part);
        gap = separator;
    }
    return out;
}

/// "1 node", "2 nodes".
inline std::string counted(std::size_t count, std::string_view noun) {
    return concat(count, ' ', noun, count == 1 ? "" : "s");
}

/// In double quotes, with a backslash before each quote and backslash.
std::string in_quotes(std::string_view text);
std::string_view trimmed(std::string_view text);
/// At most `bytes` of it, in whole characters, and "…" if that is not all.
std::string shortened(std::string_view text, std::size_t bytes);
std::string ascii_lowercase(std::string_view text);
std::string_view without_bom(std::string_view text);
/// Removes the first line from `text` and returns it without its LF or CRLF.
std::string_view take_line(std::string_view& text);
/// Trimmed, and cut at one of `marks` that starts the line or follows a space, outside quotes.
std::string_view without_comment(std::string_view line, std::string_view marks);
/// The length of the well-formed character that `text` starts with, or 0.
std::size_t utf8_character_length(std::string_view text);
bool is_utf8(std::string_view text);

} // namespace plotproof
