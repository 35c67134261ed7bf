#pragma once

#include <plotproof/read_error.hpp>
#include <plotproof/result.hpp>

#include <optional>
#include <string_view>

namespace plotproof {

inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30U;

Result<std::string, ReadError> read_file(const std::string& path,
                                         std::size_t limit = max_file_bytes);

/// Why the bytes cannot be read as lines of text, if they cannot.
std::optional<ReadError> flaw_in_lines(std::string_view text);

/// Readers see the old file or the new one, never a part. A stream, pipe or device is written to
/// instead. The error names the path and the cause.
Result<void, std::string> replace_file(const std::string& path, std::string_view content);

/// Reads a file and parses it; an error from either step names the file.
template <class Parse>
auto parse_file(const std::string& path, Parse parse, std::size_t limit = max_file_bytes)
    -> decltype(parse(std::string())) {
    auto text = read_file(path, limit);
    if (!text) {
        return text.error();
    }
    auto parsed = parse(std::move(*text));
    if (parsed) {
        return parsed;
    }
    ReadError error = parsed.error();
    error.file = path;
    return error;
}

} // namespace plotproof
