#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace plotproof {

/// Nothing, unless all of the text is one decimal number that fits.
template <class Number> std::optional<Number> parse_whole(std::string_view digits) {
    Number value = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return read.ec == std::errc() && read.ptr == digits.data() + digits.size()
               ? std::optional(value)
               : std::nullopt;
}

inline std::optional<std::uint64_t> parse_count(std::string_view digits) {
    return parse_whole<std::uint64_t>(digits);
}

} // namespace plotproof
