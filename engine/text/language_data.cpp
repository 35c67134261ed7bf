#include "engine/text/language_data.hpp"

#include "engine/support/numbers.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/locale.hpp"
#include "engine/text/message.hpp"

#include <unicode/resbund.h>
#include <unicode/ures.h>

#include <algorithm>

namespace plotproof::text {
namespace {

using compiled_text::NumberFormat;
using compiled_text::PluralCondition;

std::vector<std::string_view> split(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
        parts.push_back(trimmed(text.substr(0, at)));
        text.remove_prefix(at + separator.size());
    }
    parts.push_back(trimmed(text));
    return parts;
}

/// Such as "i % 10 != 2..4,9".
PluralCondition::Relation relation_of(std::string_view text) {
    const std::size_t sign = text.find_first_of("!=");
    const std::vector<std::string_view> left = split(text.substr(0, sign), "%");
    PluralCondition::Relation relation{
        left.size() > 1 ? parse_whole<std::uint64_t>(left[1]).value_or(0) : 0, text[sign] == '!'};
    for (const std::string_view range : split(text.substr(text.find('=') + 1), ",")) {
        const std::vector<std::string_view> ends = split(range, "..");
        relation.ranges.push_back({parse_whole<std::uint64_t>(ends.front()).value_or(0),
                                   parse_whole<std::uint64_t>(ends.back()).value_or(0)});
    }
    // The other operands are about fractions and exponents. They are 0, as any number modulo 1 is.
    relation.modulus = left[0] == "n" || left[0] == "i" ? relation.modulus : 1;
    return relation;
}

/// Reads the digits and affixes off how 0 to 9 and -1 are written.
bool learn_digits(NumberFormat& format, const std::function<std::string(std::int32_t)>& written) {
    const std::string one = written(1);
    const std::string two = written(2);
    std::size_t start = 0;
    for (std::size_t size = 0; (size = utf8_character_length(one.substr(start))) > 0 &&
                               one.compare(start, size, two, start, size) == 0;) {
        start += size;
    }
    const std::size_t size = utf8_character_length(one.substr(start));
    for (std::size_t digit = 0; digit < format.digits.size(); ++digit) {
        const std::string whole = written(static_cast<std::int32_t>(digit));
        const std::string rest = whole.substr(std::min(start, whole.size()));
        format.digits[digit] = rest.substr(0, utf8_character_length(rest));
    }
    const std::string negative = written(-1);
    const std::size_t at = negative.find(format.digits[1]);
    if (size == 0 || at == std::string::npos) {
        return false;
    }
    format.affixes = {one.substr(0, start), one.substr(start + size), negative.substr(0, at),
                      negative.substr(at + size)};
    return true;
}

void learn_groups(NumberFormat& format, const std::function<std::string(std::int32_t)>& written) {
    const std::string all = written(1'234'567'890);
    std::size_t at = format.affixes[0].size();
    for (std::size_t place = 1; place <= 10; ++place) {
        const std::size_t next = all.find(format.digits[place % 10], at);
        if (next == std::string::npos) {
            return;
        }
        if (next > at) {
            format.separator = all.substr(at, next - at);
            format.other_groups =
                format.last_group > 0 ? format.last_group - (11 - place) : 11 - place;
            format.last_group = 11 - place;
        }
        at = next + format.digits[place % 10].size();
    }
    format.least_grouped = 1;
    for (std::int32_t number = 1;
         format.last_group > 0 && number <= 100'000'000 &&
         written(number).find(format.separator + format.digits[0]) == std::string::npos;
         number *= 10) {
        ++format.least_grouped;
    }
}

} // namespace

std::optional<NumberFormat> number_format_of(const std::string& locale, std::string_view style) {
    const auto written = [&](std::int32_t number) {
        return format_message(concat("{n", style, '}'), locale,
                              [&](std::string_view) { return NarrativeValue::integer(number); })
            .value_or("");
    };
    NumberFormat format;
    if (!learn_digits(format, written)) {
        return std::nullopt;
    }
    learn_groups(format, written);
    // These meet every plural category, should an affix vary by that, and every length.
    std::vector<std::int32_t> probes = {0,  2,  3,  4,   5,   6,   7,         8,        11,
                                        20, 21, 22, 101, 102, 111, INT32_MAX, INT32_MIN};
    for (std::int32_t power = 1; power < 1'000'000'000;) {
        power *= 10;
        probes.insert(probes.end(), {power, 1 - power, power + power / 9});
    }
    return std::ranges::all_of(probes,
                               [&](std::int32_t number) {
                                   std::string own;
                                   format.append(own, number);
                                   return own == written(number);
                               })
               ? std::optional(format)
               : std::nullopt;
}

std::vector<PluralCondition> plural_rules_of(const std::string& locale, bool is_ordinal) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUResourceBundlePointer data(ures_openDirect(nullptr, "plurals", &status));
    const icu::ResourceBundle plurals(data.getAlias(), status);
    const icu::ResourceBundle sets =
        plurals.get(is_ordinal ? "locales_ordinals" : "locales", status);
    std::string set;
    for (std::string name = icu_name(locale); set.empty() && !name.empty();
         name.resize(name.rfind('_') != std::string::npos ? name.rfind('_') : 0)) {
        UErrorCode unlisted = status;
        sets.getStringEx(name.c_str(), unlisted).toUTF8String(set);
    }
    std::vector<PluralCondition> conditions;
    const icu::ResourceBundle rules = plurals.get("rules", status).get(set.c_str(), status);
    for (std::int32_t index = 0; U_SUCCESS(status) != 0 && index < rules.getSize(); ++index) {
        const icu::ResourceBundle rule = rules.get(index, status);
        std::string text;
        rule.getString(status).toUTF8String(text);
        for (const std::string_view alternative : split(split(text, "@").front(), " or ")) {
            if (!alternative.empty()) {
                conditions.push_back({rule.getKey()});
                std::ranges::transform(split(alternative, " and "),
                                       back_inserter(conditions.back().relations), relation_of);
            }
        }
    }
    return conditions;
}

} // namespace plotproof::text
