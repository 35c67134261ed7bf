#pragma once

#include <cstddef>
#include <string>

namespace plotproof {

/// Why a snapshot, save or manifest was refused.
struct ReadError {
    enum class Cause : unsigned char {
        unreadable,
        too_large,
        too_deep,
        bad_utf8,
        truncated,
        malformed,
        duplicate_key,
        unknown_field,
        missing_field,
        wrong_type,
        out_of_range,
        unknown_id,
        newer_format,
        newer_release,
        other_story,
        inconsistent,
        migration_failed,
    };
    Cause cause;
    std::string message;
    /// Counted from 1; 0 when no one line is to blame.
    std::size_t line = 0;
    std::string file = {};
};

/// "FILE:LINE: MESSAGE", with the parts that are known.
std::string describe(const ReadError& error);

} // namespace plotproof
