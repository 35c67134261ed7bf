// What ICU knows about languages: plural categories and word boundaries.
#include "engine/support/strings.hpp"
#include "engine/text/locale.hpp"
#include "engine/text/message.hpp"
#include "engine/text/segments.hpp"
#include "engine/text/tags.hpp"

#include <unicode/brkiter.h>
#include <unicode/plurrule.h>
#include <unicode/ures.h>

#include <algorithm>
#include <memory>

namespace plotproof::text {
namespace {

constexpr std::string_view category_names[] = {"zero", "one", "two", "few", "many", "other"};

/// Scripts from U+0E00 on may write no spaces between words; U+2000 to U+2FFF is punctuation.
bool may_lack_spaces(std::string_view word) {
    return std::ranges::any_of(
        word, [](char c) { return static_cast<unsigned char>(c) >= 0xE0 && c != '\xE2'; });
}

std::size_t count_by_dictionary(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    thread_local const std::unique_ptr<icu::BreakIterator> words(
        icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    const icu::UnicodeString units =
        icu::UnicodeString::fromUTF8({text.data(), static_cast<std::int32_t>(text.size())});
    words->setText(units);
    std::size_t count = 0;
    while (words->next() != icu::BreakIterator::DONE) {
        count += words->getRuleStatus() >= UBRK_WORD_NONE_LIMIT ? 1U : 0U;
    }
    return count;
}

bool has_letters(std::string_view word) {
    return std::ranges::any_of(word, [](char c) {
        const auto byte = static_cast<unsigned char>(c);
        return byte > 0xC2 ? byte != 0xE2 : byte < 0x80 && (std::isalnum(byte) != 0 || c == '#');
    });
}

/// PluralRules gives a language that it lacks the rules of Japanese, and lists no ordinals'
/// locales.
bool has_plural_rules(const icu::Locale& locale, UPluralType type) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUResourceBundlePointer table(ures_openDirect(nullptr, "plurals", &status));
    for (const char* key :
         {type == UPLURAL_TYPE_CARDINAL ? "locales" : "locales_ordinals", locale.getLanguage()}) {
        ures_getByKey(table.getAlias(), key, table.getAlias(), &status);
    }
    return U_SUCCESS(status) != 0;
}

UPluralType type_of(const Placeholder& placeholder) {
    return placeholder.use == Placeholder::Use::ordinal ? UPLURAL_TYPE_ORDINAL
                                                        : UPLURAL_TYPE_CARDINAL;
}

} // namespace

PluralCategories::PluralCategories(const std::string& locale) {
    const icu::Locale language(icu_name(locale).c_str());
    for (const UPluralType type : {UPLURAL_TYPE_CARDINAL, UPLURAL_TYPE_ORDINAL}) {
        UErrorCode status = U_ZERO_ERROR;
        const std::unique_ptr<icu::PluralRules> rules(
            icu::PluralRules::forLocale(language, type, status));
        has_rules_[type] = has_plural_rules(language, type);
        for (const std::string_view name : category_names) {
            if (!rules || rules->isKeyword(icu::UnicodeString::fromUTF8(name.data())) == 0) {
                continue;
            }
            // A category is finite if no number from 20 on falls in it.
            std::vector<double>& numbers = categories_[type][std::string(name)];
            for (const std::int32_t first : {0, 1'000'000}) {
                for (std::int32_t number = first; number < first + 220; ++number) {
                    if (rules->select(number) == icu::UnicodeString::fromUTF8(name.data())) {
                        numbers.push_back(number);
                    }
                }
            }
            numbers.resize(!numbers.empty() && numbers.back() < 20 ? numbers.size() : 0);
        }
    }
}

bool PluralCategories::is_category(std::string_view word) {
    return std::ranges::find(category_names, word) != std::end(category_names);
}

std::vector<std::string_view> PluralCategories::lacking(const Placeholder& placeholder) const {
    const auto has = [&](const std::string& name) {
        return std::ranges::find(placeholder.cases, name, &Placeholder::Case::name) !=
               placeholder.cases.end();
    };
    const auto is_listed = [&](double number) {
        return has(concat('=', static_cast<std::int64_t>(number + placeholder.offset)));
    };
    std::vector<std::string_view> names;
    for (const auto& [name, numbers] : categories_[type_of(placeholder)]) {
        if (!has(name) && (numbers.empty() || !std::ranges::all_of(numbers, is_listed))) {
            names.emplace_back(name);
        }
    }
    return names;
}

bool PluralCategories::has_rules_for(const Placeholder& placeholder) const {
    return has_rules_[type_of(placeholder)];
}

std::size_t count_words(std::string_view message) {
    std::string spoken;
    const std::vector<Segment> segments = segments_of(message);
    for (std::size_t index = 0; index < segments.size(); ++index) {
        const Segment& segment = segments[index];
        const bool is_printed =
            index + 1 < segments.size() && segments[index + 1].text.ends_with('}');
        if (segment.is_usual && segment.role != Segment::Role::syntax) {
            spoken += segment.role != Segment::Role::name ? segment.text : is_printed ? "#" : "";
        }
    }
    for (const Tag& tag : tags_in(spoken)) {
        // Released manifests count a tag that closes itself as words.
        if (tag.form != Tag::Form::self_closing) {
            std::fill_n(spoken.begin() + (tag.whole.data() - spoken.data()), tag.whole.size(), '.');
        }
    }
    std::size_t count = 0;
    for (std::string_view rest = trimmed(spoken); !rest.empty();) {
        const std::string_view word = rest.substr(
            0, static_cast<std::size_t>(
                   std::ranges::find_if(rest,
                                        [](char c) { return c == ' ' || c == '\n' || c == '\t'; }) -
                   rest.begin()));
        count += may_lack_spaces(word) ? count_by_dictionary(word) : has_letters(word) ? 1U : 0U;
        rest = trimmed(rest.substr(word.size()));
    }
    return count;
}

} // namespace plotproof::text
