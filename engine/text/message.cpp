#include "engine/text/message.hpp"

#include "engine/support/strings.hpp"
#include "engine/text/locale.hpp"
#include "engine/text/segments.hpp"

#include <unicode/messagepattern.h>
#include <unicode/msgfmt.h>
#include <unicode/plurrule.h>
#include <unicode/udata.h>
#include <unicode/ures.h>

#include <memory>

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

/// Whether what follows a placeholder's name asks for one of ICU's rule-based formats.
bool names_spelling(std::string_view syntax) {
    if (!syntax.starts_with(',') || !syntax.ends_with('}')) {
        return false;
    }
    const std::string type =
        ascii_lowercase(trimmed(syntax.substr(1, syntax.find_first_of(",}", 1) - 1)));
    return type == "spellout" || type == "ordinal" || type == "duration";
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
                spells_numbers = spells_numbers || names_spelling(segment.text);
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
    bool spells_numbers = false;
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

/// Where it has none, ICU silently takes that of the machine's locale.
bool has_data(const char* package, const icu::Locale& locale) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUResourceBundlePointer bundle(ures_open(package, locale.getName(), &status));
    return U_SUCCESS(status) != 0 && status != U_USING_DEFAULT_WARNING;
}

/// Turns each plural's case that the locale takes into "=N", so that any locale takes it too.
icu::UnicodeString with_cases_fixed(icu::UnicodeString text, const icu::Locale& locale,
                                    std::span<const icu::Formattable> arguments) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::MessagePattern pattern(text, nullptr, status);
    std::map<std::int32_t, std::pair<std::int32_t, std::int32_t>, std::greater<>> edits;
    for (std::int32_t start = 0; U_SUCCESS(status) != 0 && start < pattern.countParts(); ++start) {
        const UMessagePatternArgType type = pattern.getPart(start).getArgType();
        if (pattern.getPartType(start) != UMSGPAT_PART_TYPE_ARG_START ||
            !UMSGPAT_ARG_TYPE_HAS_PLURAL_STYLE(type)) {
            continue;
        }
        const auto argument = static_cast<std::size_t>(pattern.getPart(start + 1).getValue());
        const std::unique_ptr<icu::PluralRules> rules(icu::PluralRules::forLocale(
            locale, type == UMSGPAT_ARG_TYPE_PLURAL ? UPLURAL_TYPE_CARDINAL : UPLURAL_TYPE_ORDINAL,
            status));
        if (!rules || argument >= arguments.size()) {
            break;
        }
        const std::int32_t number = arguments[argument].getLong(status);
        const icu::UnicodeString category =
            rules->select(number - pattern.getPluralOffset(start + 2));
        const icu::MessagePattern::Part* taken = nullptr;
        bool is_listed = false;
        for (std::int32_t index = start + 2; index < pattern.getLimitPartIndex(start);
             index = pattern.getLimitPartIndex(index) + 1) {
            const icu::MessagePattern::Part& part = pattern.getPart(index);
            if (part.getType() == UMSGPAT_PART_TYPE_ARG_SELECTOR) {
                is_listed =
                    is_listed || pattern.getNumericValue(pattern.getPart(index + 1)) == number;
                taken = taken == nullptr && pattern.partSubstringMatches(part, category) != 0
                            ? &part
                            : taken;
            }
        }
        if (taken != nullptr && !is_listed && category != u"other") {
            edits[taken->getIndex()] = {taken->getLength(), number};
        }
    }
    for (const auto& [at, edit] : edits) {
        text.replace(at, edit.first, from_utf8(concat(" =", edit.second)));
    }
    return text;
}

struct PieceReader {
    using Op = compiled_text::Op;

    const Numbered& numbered;
    const icu::MessagePattern& pattern;

    std::string between(std::int32_t part, std::int32_t later) const {
        return utf8(numbered.pattern.tempSubStringBetween(pattern.getPart(part).getLimit(),
                                                          pattern.getPatternIndex(later)));
    }

    std::vector<Piece> message_at(std::int32_t start) const {
        std::vector<Piece> pieces;
        for (std::int32_t index = start; index < pattern.getLimitPartIndex(start);) {
            const std::string prose = between(index, index + 1);
            if (!prose.empty() && (pieces.empty() || pieces.back().op != Op::prose)) {
                pieces.push_back({Op::prose});
            }
            if (!prose.empty()) {
                pieces.back().text += prose;
            }
            if (pattern.getPartType(++index) == UMSGPAT_PART_TYPE_REPLACE_NUMBER) {
                pieces.push_back({Op::pound});
            } else if (pattern.getPartType(index) == UMSGPAT_PART_TYPE_ARG_START) {
                pieces.push_back(placeholder_at(index));
                index = pattern.getLimitPartIndex(index);
            }
        }
        return pieces;
    }

    Piece placeholder_at(std::int32_t start) const {
        const std::int32_t limit = pattern.getLimitPartIndex(start);
        Piece piece{
            Op::value,
            std::string(
                numbered.names[static_cast<std::size_t>(pattern.getPart(start + 1).getValue())])};
        switch (pattern.getPart(start).getArgType()) {
        case UMSGPAT_ARG_TYPE_NONE: return piece;
        case UMSGPAT_ARG_TYPE_SIMPLE: return {Op::number, piece.text, between(start + 1, limit)};
        case UMSGPAT_ARG_TYPE_SELECT: piece.op = Op::select; break;
        case UMSGPAT_ARG_TYPE_PLURAL: piece.op = Op::plural; break;
        default: piece.op = Op::ordinal;
        }
        piece.offset = pattern.getPluralOffset(start + 2);
        for (std::int32_t index = start + 2; index < limit; ++index) {
            const icu::MessagePattern::Part& part = pattern.getPart(index);
            if (part.getType() == UMSGPAT_PART_TYPE_ARG_SELECTOR) {
                piece.cases.push_back({utf8(pattern.getSubstring(part)), {}, {}});
            } else if (part.getType() == UMSGPAT_PART_TYPE_MSG_START) {
                piece.cases.back().pieces = message_at(index);
                index = pattern.getLimitPartIndex(index);
            } else if (!piece.cases.empty()) {
                piece.cases.back().exact = pattern.getNumericValue(part);
            }
        }
        return piece;
    }
};

} // namespace

Result<std::vector<Piece>, std::string> parse_pieces(std::string_view message) {
    if (message.find_first_of("{'") == std::string_view::npos) {
        return std::vector<Piece>(message.empty() ? 0 : 1,
                                  {compiled_text::Op::prose, std::string(message)});
    }
    if (const auto checked = parse_message(message); !checked) {
        return checked.error();
    }
    const Numbered numbered(message);
    UErrorCode status = U_ZERO_ERROR;
    const icu::MessagePattern pattern(numbered.pattern, nullptr, status);
    if (U_FAILURE(status) != 0) {
        return explain(status);
    }
    return PieceReader{numbered, pattern}.message_at(0);
}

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
                                 : 0,
                             is_simple || *use == Use::plain,
                             open.size() > 1});
        } else if (part.getType() == UMSGPAT_PART_TYPE_ARG_SELECTOR) {
            found[open.back()].cases.push_back({utf8(pattern.getSubstring(part)), ""});
        } else if (part.getType() == UMSGPAT_PART_TYPE_MSG_START && !open.empty()) {
            numbered.pattern
                .tempSubStringBetween(part.getLimit(),
                                      pattern.getPatternIndex(pattern.getLimitPartIndex(index)))
                .toUTF8String(found[open.back()].cases.back().text);
        } else if (part.getType() == UMSGPAT_PART_TYPE_REPLACE_NUMBER) {
            found[open.back()].is_printed = true;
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

std::optional<std::string> format_message(std::string_view message, const std::string& locale,
                                          const ValueOf& value) {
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
    const icu::Locale own(icu_name(locale).c_str());
    const bool is_known = has_data(nullptr, own) &&
                          (!numbered.spells_numbers || has_data(U_ICUDATA_ALIAS "-rbnf", own));
    // A format has one locale for numbers and plurals, and ICU may know a language's plurals alone.
    icu::MessageFormat(is_known ? numbered.pattern
                                : with_cases_fixed(numbered.pattern, own, arguments),
                       is_known ? own : icu::Locale::getRoot(), status)
        .format(arguments.data(), static_cast<std::int32_t>(arguments.size()), out, ignored,
                status);
    return U_SUCCESS(status) != 0 ? std::optional(utf8(out)) : std::nullopt;
}

} // namespace plotproof::text
