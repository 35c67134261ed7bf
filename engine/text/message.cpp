#include "engine/text/message.hpp"

#include "engine/support/strings.hpp"
#include "engine/text/segments.hpp"

#include <unicode/messagepattern.h>
#include <unicode/msgfmt.h>

namespace plotproof::text {
namespace {

using Use = Placeholder::Use;

constexpr std::size_t most_braces = 2000;
constexpr std::size_t deepest = 32;

icu::UnicodeString from_utf8(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
}

std::string utf8(const icu::UnicodeString& text) {
    std::string out;
    return text.toUTF8String(out);
}

/// The one place where names meet ICU: the Nth name becomes argument number N.
struct Numbered {
    explicit Numbered(std::string_view message) {
        std::string text;
        std::size_t depth = 0;
        for (const Segment& segment : segments_of(message)) {
            if (segment.role == Segment::Role::syntax) {
                depth = segment.text.ends_with('{') ? depth + 1 : depth - 1;
                is_too_large = is_too_large || depth > deepest;
            }
            if (segment.role != Segment::Role::name || trimmed(segment.text).empty()) {
                text += segment.text;
                continue;
            }
            append(text, names.size());
            names.push_back(trimmed(segment.text));
        }
        is_too_large = is_too_large || names.size() > most_braces;
        pattern = from_utf8(text);
    }

    std::vector<std::string_view> names;
    icu::UnicodeString pattern;
    bool is_too_large = false;
};

std::string explain(UErrorCode status) {
    switch (status) {
    case U_UNMATCHED_BRACES: return "a brace is not closed; write '{' for a plain one";
    case U_DEFAULT_KEYWORD_MISSING: return "a plural or select has no `other` case";
    case U_PATTERN_SYNTAX_ERROR:
        return "a placeholder is malformed; write {name}, or {name, plural, one {…} other {…}}";
    default: return concat("ICU refuses it (", u_errorName(status), ')');
    }
}

std::optional<Use> use_of(UMessagePatternArgType type, const std::string& simple_type) {
    switch (type) {
    case UMSGPAT_ARG_TYPE_NONE: return Use::plain;
    case UMSGPAT_ARG_TYPE_PLURAL: return Use::plural;
    case UMSGPAT_ARG_TYPE_SELECTORDINAL: return Use::ordinal;
    case UMSGPAT_ARG_TYPE_SELECT: return Use::select;
    case UMSGPAT_ARG_TYPE_CHOICE: return std::nullopt;
    default: return simple_type == "date" || simple_type == "time" ? Use::date : Use::number;
    }
}

} // namespace

Result<std::vector<Placeholder>, std::string> parse_message(std::string_view message) {
    std::vector<Placeholder> found;
    if (message.find('{') == std::string_view::npos) {
        return found;
    }
    const Numbered numbered(message);
    if (numbered.is_too_large) {
        return concat("it has more than ", most_braces, " placeholders, or braces more than ",
                      deepest, " deep");
    }
    UErrorCode status = U_ZERO_ERROR;
    const icu::MessagePattern pattern(numbered.pattern, nullptr, status);
    std::vector<std::size_t> open;
    bool has_format = false;
    for (std::int32_t index = 0; U_SUCCESS(status) != 0 && index < pattern.countParts(); ++index) {
        const icu::MessagePattern::Part& part = pattern.getPart(index);
        if (part.getType() == UMSGPAT_PART_TYPE_ARG_START) {
            const bool is_simple = part.getArgType() == UMSGPAT_ARG_TYPE_SIMPLE;
            const auto use = use_of(
                part.getArgType(),
                is_simple ? ascii_lowercase(utf8(pattern.getSubstring(pattern.getPart(index + 2))))
                          : "");
            const icu::MessagePattern::Part& name = pattern.getPart(index + 1);
            if (!use || name.getType() != UMSGPAT_PART_TYPE_ARG_NUMBER ||
                static_cast<std::size_t>(name.getValue()) >= numbered.names.size()) {
                return use ? explain(U_PATTERN_SYNTAX_ERROR) : "`choice` is obsolete; use `plural`";
            }
            has_format = has_format || is_simple;
            open.push_back(found.size());
            found.push_back({std::string(numbered.names[static_cast<std::size_t>(name.getValue())]),
                             *use,
                             {},
                             *use == Use::plural || *use == Use::ordinal
                                 ? pattern.getPluralOffset(index + 2)
                                 : 0});
        } else if (part.getType() == UMSGPAT_PART_TYPE_ARG_SELECTOR) {
            found[open.back()].cases.push_back(utf8(pattern.getSubstring(part)));
        } else if (part.getType() == UMSGPAT_PART_TYPE_ARG_LIMIT) {
            open.pop_back();
        }
    }
    if (has_format) {
        // Only the formatter knows which types and styles there are.
        const icu::MessageFormat format(numbered.pattern, icu::Locale::getEnglish(), status);
    }
    if (U_FAILURE(status) != 0) {
        return explain(status);
    }
    return found;
}

std::optional<std::string>
format_message(std::string_view message, const std::string& locale,
               const std::function<std::optional<NarrativeValue>(std::string_view)>& value) {
    if (message.find_first_of("{'") == std::string_view::npos) {
        return std::string(message);
    }
    const Numbered numbered(message);
    std::vector<icu::Formattable> arguments;
    for (const std::string_view name : numbered.names) {
        const std::optional<NarrativeValue> given = value(name);
        if (!given || numbered.is_too_large) {
            return std::nullopt;
        }
        if (const auto number = given->as_integer()) {
            arguments.emplace_back(*number);
        } else {
            arguments.emplace_back(from_utf8(
                given->as_text().value_or(given->as_boolean() == true ? "true" : "false")));
        }
    }
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString out;
    icu::FieldPosition ignored(icu::FieldPosition::DONT_CARE);
    icu::MessageFormat(numbered.pattern, icu::Locale(locale.substr(0, locale.find('@')).c_str()),
                       status)
        .format(arguments.data(), static_cast<std::int32_t>(arguments.size()), out, ignored,
                status);
    return U_SUCCESS(status) != 0 ? std::optional(utf8(out)) : std::nullopt;
}

} // namespace plotproof::text
