#include "validation/text/length.hpp"

#include "engine/support/numbers.hpp"
#include "engine/text/message.hpp"
#include "engine/text/tags.hpp"

#include <unicode/brkiter.h>

#include <algorithm>

namespace plotproof::validation {
namespace {

using Values = std::map<std::string, NarrativeValue, std::less<>>;

std::string without_markup(std::string_view prose, const std::set<std::string>& paired_tags) {
    std::string plain;
    const char* from = prose.data();
    for (const text::Tag& tag : text::tags_in(prose)) {
        if (paired_tags.contains(tag.name) || tag.form != text::Tag::Form::opening ||
            tag.attributes.find('=') != std::string_view::npos) {
            plain.append(std::exchange(from, tag.whole.data() + tag.whole.size()),
                         tag.whole.data());
        }
    }
    return plain.append(from, prose.data() + prose.size());
}

/// As a reader counts them: a letter with its accents is one.
std::size_t characters_in(std::string_view prose) {
    UErrorCode status = U_ZERO_ERROR;
    thread_local const std::unique_ptr<icu::BreakIterator> breaks(
        icu::BreakIterator::createCharacterInstance(icu::Locale::getRoot(), status));
    const auto wide =
        icu::UnicodeString::fromUTF8({prose.data(), static_cast<std::int32_t>(prose.size())});
    std::size_t count = 0;
    for (breaks->setText(wide); breaks->next() != icu::BreakIterator::DONE;) {
        ++count;
    }
    return count;
}

NarrativeValue default_of(std::string_view name, const model::Model& model) {
    if (const model::Index variable = model.find(Kind::variable, name); variable != model::none) {
        return model.default_value(variable);
    }
    const model::Index constant = model.find(Kind::constant, name);
    return NarrativeValue::integer(constant != model::none ? model.constants[constant].value : 1);
}

/// Values that lead into each of the placeholder's cases.
std::vector<NarrativeValue> values_to_try(const text::Placeholder& placeholder,
                                          const model::Model& model) {
    std::vector<NarrativeValue> values;
    if (placeholder.cases.empty() || model.find(Kind::constant, placeholder.name) != model::none) {
        return values;
    }
    const bool is_select = placeholder.use == text::Placeholder::Use::select;
    for (const text::Placeholder::Case& each : placeholder.cases) {
        values.push_back(is_select
                             ? NarrativeValue::text(each.name)
                             : NarrativeValue::integer(
                                   parse_whole<std::int32_t>(each.name.substr(1)).value_or(0)));
    }
    // Between them, these have every plural category that is in everyday use.
    for (const int number : is_select ? std::vector<int>() : std::vector{1, 2, 3, 5, 11, 21}) {
        values.push_back(NarrativeValue::integer(number));
    }
    return values;
}

} // namespace

std::optional<std::size_t> length_beyond(std::size_t limit, std::string_view message,
                                         const std::string& locale, const model::Model& model,
                                         const std::set<std::string>& paired_tags) {
    const auto placeholders = text::parse_message(message);
    if (!placeholders || (placeholders->empty() && message.size() <= limit)) {
        return std::nullopt;
    }
    const auto length_with = [&](const Values& values) {
        const auto prose = text::format_message(message, locale, [&](std::string_view name) {
            const auto given = values.find(name);
            return std::optional(given != values.end() ? given->second : default_of(name, model));
        });
        return characters_in(without_markup(prose.value_or(""), paired_tags));
    };
    // Each placeholder in turn keeps the value that makes the message longest.
    Values longest;
    std::size_t most = length_with(longest);
    for (const text::Placeholder& placeholder : *placeholders) {
        for (const NarrativeValue& value : values_to_try(placeholder, model)) {
            Values trial = longest;
            trial.insert_or_assign(placeholder.name, value);
            if (const std::size_t length = length_with(trial); length > most) {
                most = length;
                longest = std::move(trial);
            }
        }
    }
    return most > limit ? std::optional(most) : std::nullopt;
}

} // namespace plotproof::validation
