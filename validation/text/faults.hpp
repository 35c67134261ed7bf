#pragma once

#include "validation/common/finding.hpp"

namespace plotproof::validation {

struct TextFault {
    /// Each is reported under the rule of its name.
    enum class Type : unsigned char {
        missing_text,
        invalid_message,
        unknown_placeholder,
        placeholder_mismatch,
        markup_mismatch,
        duplicate_text,
        missing_plural,
        missing_case,
        stale_translation,
        unused_text,
        text_too_long,
    };
    Type type;
    /// Without its help, which the rule has.
    Finding finding;
};

struct MessageFault {
    TextFault::Type type;
    /// Follows "the de text of 'KEY' ".
    std::string problem;
};

} // namespace plotproof::validation
