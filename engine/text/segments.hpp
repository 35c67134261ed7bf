// Where in an ICU message its prose and its placeholders' names lie. ICU judges the syntax; this
// exists because ICU allows no dots in a name, and so cannot be asked where those are.
#pragma once

#include <string_view>
#include <vector>

namespace plotproof::text {

struct Segment {
    enum class Role : unsigned char {
        prose,
        /// Prose between apostrophes, in which braces mean nothing.
        quoted,
        name,
        syntax,
    };
    Role role;
    std::string_view text;
    /// Whether it is read out when every plural and select takes its `other`.
    bool is_usual = true;
};

/// Put together, the segments are the message.
std::vector<Segment> segments_of(std::string_view message);

} // namespace plotproof::text
