// Whether a message's tags pair up, and whether a translation's are those of its source.
#pragma once

#include "engine/text/catalog.hpp"

#include <set>

namespace plotproof::validation {

/// What a translation's tags must agree with. It points into the message.
struct Markup {
    struct Opening {
        std::string name;
        /// The attributes, less whatever a translator may change.
        std::string settings;
        std::string_view whole;
    };
    /// The names of the tags that are opened and closed, sorted.
    std::vector<std::string> pairs;
    /// The tags that are closed later, or that give a value.
    std::vector<Opening> openings;
};

/// The usual tags of game engines, and whatever the catalog closes somewhere.
std::set<std::string> paired_tags_of(const text::Catalog& source);

/// `paired_tags` are those that must be closed; others, like [sighs], may stand alone. The error
/// says what is wrong.
Result<Markup, std::string> read_markup(std::string_view message,
                                        const std::set<std::string>& paired_tags);

/// Empty if they agree. With `may_repeat`, it does not matter how often a tag stands.
std::string markup_difference(const Markup& source, const Markup& translation, bool may_repeat);

} // namespace plotproof::validation
