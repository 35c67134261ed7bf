#pragma once

#include "engine/support/speller.hpp"
#include "engine/text/message.hpp"
#include "validation/text/review.hpp"

#include <map>

namespace plotproof::validation {

struct MessageFault {
    TextFault::Type type;
    std::string problem;
};

/// What translations of a message must agree with.
struct MessageShape {
    std::set<std::string> placeholders = {};
    /// The markup that is opened and closed, sorted.
    std::vector<std::string> tags = {};
    bool has_cases = false;
    bool is_sound = true;
};

/// Checks the messages of one locale.
class MessageChecker {
public:
    /// `paired_tags` are those that must be closed; others, like [sighs], may stand alone.
    MessageChecker(const model::Model& model, const std::string& locale,
                   const std::set<std::string>& paired_tags)
        : model_(model), locale_(locale), plurals_(locale), paired_tags_(paired_tags) {}

    /// `source` is null for the source locale's own messages.
    MessageShape check(std::string_view message, const MessageShape* source,
                       std::vector<MessageFault>& faults) const;
    /// The variable or item, or the story for the day.
    std::optional<model::Ref> resolve(std::string_view name) const;

private:
    std::string nearest_name(std::string_view wrong) const;
    bool check_names(std::string_view message, bool is_source,
                     std::vector<MessageFault>& faults) const;
    void check_use(const text::Placeholder& placeholder, std::vector<MessageFault>& faults) const;
    void check_markup(std::string_view message, MessageShape& shape,
                      std::vector<MessageFault>& faults) const;

    const model::Model& model_;
    std::string locale_;
    text::PluralCategories plurals_;
    const std::set<std::string>& paired_tags_;
    /// Each is made when the first name of its kind is misspelled.
    mutable std::map<Kind, Speller> spellers_;
};

/// Whether the message has nothing to check.
inline bool is_plain(std::string_view message) {
    constexpr std::size_t absent = std::string_view::npos;
    return message.find('{') == absent && message.find('<') == absent &&
           message.find('[') == absent;
}

/// The usual tags of game engines, and whatever the catalog closes somewhere.
std::set<std::string> paired_tags_of(const text::Catalog& source);

} // namespace plotproof::validation
