#pragma once

#include "engine/support/speller.hpp"
#include "engine/text/message.hpp"
#include "validation/text/faults.hpp"
#include "validation/text/markup.hpp"
#include "validation/text/text_values.hpp"

#include <map>

namespace plotproof::validation {

/// What translations of a message must agree with.
struct MessageShape {
    std::vector<text::Placeholder> placeholders = {};
    Markup markup = {};
    bool is_sound = true;
};

/// Checks the messages of one locale.
class MessageChecker {
public:
    MessageChecker(const model::Model& model, const std::string& locale,
                   const std::set<std::string>& paired_tags, const TextVariables& text_variables)
        : model_(model), locale_(locale), plurals_(locale), paired_tags_(paired_tags),
          text_variables_(text_variables) {}

    /// `source` is null for the source locale's own messages.
    MessageShape check(std::string_view message, const MessageShape* source,
                       std::vector<MessageFault>& faults) const;
    /// The variable, constant or item, or the story for the day.
    std::optional<model::Ref> resolve(std::string_view name) const;

private:
    std::string nearest_name(std::string_view wrong) const;
    bool check_names(std::string_view message, bool is_source,
                     std::vector<MessageFault>& faults) const;
    void check_use(const text::Placeholder& placeholder, std::vector<MessageFault>& faults) const;
    bool check_case(const text::Placeholder& placeholder, const std::string& name,
                    NarrativeValueType type, std::vector<MessageFault>& faults) const;
    void compare_names(const MessageShape& source, const MessageShape& shape,
                       std::vector<MessageFault>& faults) const;

    const model::Model& model_;
    std::string locale_;
    text::PluralCategories plurals_;
    const std::set<std::string>& paired_tags_;
    const TextVariables& text_variables_;
    /// Each is made when the first name of its kind is misspelled.
    mutable std::map<Kind, Speller> spellers_;
};

/// Whether the message has nothing to check.
inline bool is_plain(std::string_view message) {
    constexpr std::size_t absent = std::string_view::npos;
    return message.find('{') == absent && message.find('<') == absent &&
           message.find('[') == absent;
}

} // namespace plotproof::validation
