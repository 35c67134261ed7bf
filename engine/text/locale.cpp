#include "engine/text/locale.hpp"

#include "engine/support/strings.hpp"

#include <unicode/localematcher.h>
#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/uscript.h>

#include <algorithm>
#include <set>

namespace plotproof::text {
namespace {

std::string modifier_of(const std::string& name) {
    const std::size_t at = name.find('@');
    return at != std::string::npos ? ascii_lowercase(name.substr(at + 1)) : "";
}

icu::Locale locale_of(const std::string& name) { return {icu_name(name).c_str()}; }

/// The position of the nearest, or -1. Of equally near ones, ICU takes the first.
std::int32_t nearest(const icu::Locale& wanted, std::span<const std::string> offered) {
    UErrorCode status = U_ZERO_ERROR;
    // No further than a region: by default, ICU would give Danes the Norwegian text.
    return icu::LocaleMatcher::Builder()
        .setSupportedLocalesViaConverter(offered.begin(), offered.end(), locale_of)
        .setNoDefaultLocale()
        .setMaxDistance(icu::Locale::getUS(), icu::Locale::getUK())
        .build(status)
        .getBestMatchResult(wanted, status)
        .getSupportedIndex();
}

} // namespace

std::optional<std::string> canonical_locale(const std::string& name) {
    if (ascii_lowercase(name).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-@") !=
        std::string::npos) {
        return std::nullopt;
    }
    // gettext's "sr@latin" is kept as it is; ICU would misread the modifier.
    const std::size_t modifier = std::min(name.find('@'), name.size());
    const icu::Locale locale(name.substr(0, modifier).c_str());
    const std::string_view language = locale.getLanguage();
    bool is_known = language.size() == 3 && language >= "qaa" && language <= "qtz";
    for (const char* const* known = icu::Locale::getISOLanguages(); *known != nullptr; ++known) {
        is_known = is_known || language == *known;
    }
    return is_known ? std::optional(locale.getName() + ascii_lowercase(name.substr(modifier)))
                    : std::nullopt;
}

std::string icu_name(const std::string& name) {
    const icu::Locale locale(name.substr(0, name.find_first_of(".@")).c_str());
    if (locale.isBogus() != 0) {
        return "";
    }
    std::string result = locale.getBaseName();
    const std::int32_t script = u_getPropertyValueEnum(UCHAR_SCRIPT, modifier_of(name).c_str());
    if (script != UCHAR_INVALID_CODE && *locale.getScript() == '\0') {
        result.insert(std::string_view(locale.getLanguage()).size(),
                      concat('_', uscript_getShortName(static_cast<UScriptCode>(script))));
    }
    return result;
}

std::vector<std::string> fallback_order(const std::string& wanted,
                                        std::span<const std::string> offered) {
    const icu::Locale locale = locale_of(wanted);
    // ca-valencia is gettext's ca@valencia.
    const std::string modifier =
        *locale.getVariant() != '\0' ? ascii_lowercase(locale.getVariant()) : modifier_of(wanted);
    std::vector<std::string> left(offered.begin(), offered.end());
    // ICU ignores variants, so en@pirate would serve any English player.
    std::erase_if(left, [&](const std::string& name) {
        const icu::Locale each = locale_of(name);
        return (*each.getVariant() != '\0' &&
                std::string_view(each.getVariant()) != locale.getVariant()) ||
               (!modifier_of(name).empty() && modifier_of(name) != modifier &&
                *each.getScript() == '\0');
    });
    // To ICU, pt is as near to pt_BR as pt_BR is. The player's own name goes first, then its parts.
    std::ranges::stable_sort(left, std::greater(), [&](const std::string& name) {
        const std::string own = icu_name(name) + '_';
        return std::pair(modifier_of(name) == modifier,
                         concat(locale.getName(), '_').starts_with(own) ? own.size() : 0);
    });
    std::vector<std::string> order;
    for (std::int32_t best = 0; (best = nearest(locale, left)) >= 0;) {
        const auto name = left.begin() + best;
        const std::string region = locale_of(*name).getCountry();
        constexpr std::size_t country_letters = 2; // Wider regions, like 419, have three digits.
        if (order.empty() || region.size() != country_letters || region == locale.getCountry()) {
            order.push_back(*name);
        }
        left.erase(name);
    }
    // As in gettext, the bare language serves even in another script.
    if (std::ranges::find(left, locale.getLanguage()) != left.end()) {
        order.emplace_back(locale.getLanguage());
    }
    return order;
}

std::vector<std::string> fallback_chain(const std::string& wanted,
                                        std::span<const std::string> offered) {
    std::vector<std::string> chain = fallback_order(wanted, offered);
    if (!chain.empty()) {
        chain.erase(std::ranges::find(chain, offered.front()), chain.end());
        chain.push_back(offered.front());
    }
    return chain;
}

std::vector<std::string> likely_locales(std::span<const std::string> offered) {
    std::set<std::string> names(offered.begin(), offered.end());
    for (const char* const* known = icu::Locale::getISOLanguages(); *known != nullptr; ++known) {
        names.insert(*known);
    }
    std::int32_t count = 0;
    const icu::Locale* available = icu::Locale::getAvailableLocales(count);
    for (const icu::Locale& locale : std::span(available, static_cast<std::size_t>(count))) {
        const std::string language = locale.getLanguage();
        const std::string region =
            *locale.getCountry() != '\0' ? concat('_', locale.getCountry()) : "";
        icu::Locale likely = locale;
        UErrorCode status = U_ZERO_ERROR;
        likely.addLikelySubtags(status);
        names.insert({locale.getName(), language + region,
                      concat(language, '_', likely.getScript(), region)});
        if (const std::int32_t script = u_getPropertyValueEnum(UCHAR_SCRIPT, locale.getScript());
            script != UCHAR_INVALID_CODE) {
            names.insert(
                concat(language, region, '@',
                       ascii_lowercase(uscript_getName(static_cast<UScriptCode>(script)))));
        }
    }
    std::vector<std::string> sorted(names.begin(), names.end());
    std::ranges::stable_sort(sorted, {}, [](const std::string& name) {
        return std::pair(!modifier_of(name).empty(), name.size());
    });
    return sorted;
}

} // namespace plotproof::text
