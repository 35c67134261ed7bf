#include "engine/text/locale.hpp"
#include "engine/text/message.hpp"
#include "tests/support/catch.hpp"

#include <unicode/locid.h>

namespace plotproof::tests {
namespace {

/// Stands in for LANG, which ICU reads only once.
class MachineLocale {
public:
    explicit MachineLocale(const char* name) { icu::Locale::setDefault(name, status_); }
    ~MachineLocale() { icu::Locale::setDefault(before_, status_); }

private:
    icu::Locale before_;
    UErrorCode status_ = U_ZERO_ERROR;
};

std::string formatted(std::string_view message, const std::string& locale, std::int32_t number) {
    return text::format_message(message, locale,
                                [&](std::string_view) { return NarrativeValue::integer(number); })
        .value_or("(refused)");
}

TEST_CASE("locale names are read in either spelling") {
    CHECK(text::canonical_locale(GENERATE("pt-BR", "pt_BR", "PT-br")) == "pt_BR");
    CHECK_FALSE(text::canonical_locale("template"));
}

TEST_CASE("a player gets the nearest catalog, and then the more general ones") {
    const auto [wanted, offered, order] = GENERATE(table<std::string, Strings, Strings>({
        {"zh_TW", {"zh", "zh_Hant"}, {"zh_Hant", "zh"}},
        {"zh_HK", {"zh_CN", "zh_TW"}, {"zh_TW"}},
        {"zh-Hans-SG", {"zh_CN", "zh_TW"}, {"zh_CN"}},
        {"zh_TW", {"zh_CN"}, {}},
        {"es_MX", {"es", "es_419", "es_AR"}, {"es_419", "es"}},
        {"es_MX", {"es", "es_419", "es_AR", "es_MX"}, {"es_MX", "es_419", "es"}},
        {"es_ES", {"es_419", "es"}, {"es", "es_419"}},
        {"pt_BR.UTF-8", {"pt", "pt_BR", "pt_PT"}, {"pt_BR", "pt"}},
        {"pt_AO", {"pt", "pt_BR", "pt_PT"}, {"pt_PT", "pt"}},
        {"pt", {"pt_BR", "pt"}, {"pt"}},
        {"pt", {"en", "pt_BR"}, {"pt_BR"}},
        {"de_DE.ISO-8859-15@euro", {"de", "de_DE"}, {"de_DE", "de"}},
        {"de-AT-u-co-phonebk", {"de_CH", "de"}, {"de"}},
        {"sr_RS.UTF-8@latin", {"sr", "sr@latin"}, {"sr@latin", "sr"}},
        {"sr_RS@latin", {"sr", "sr_Latn"}, {"sr_Latn", "sr"}},
        {"sr-Latn", {"sr", "sr@latin"}, {"sr@latin", "sr"}},
        {"ca_ES@valencia", {"ca", "ca@valencia"}, {"ca@valencia", "ca"}},
        {"ca-ES-valencia", {"ca", "ca@valencia"}, {"ca@valencia", "ca"}},
        {"en_US", {"en@pirate", "en_XA", "en"}, {"en"}},
        {"iw_IL", {"he"}, {"he"}},
        {"no_NO", {"nb"}, {"nb"}},
        {"qaa", {"qaa", "qab"}, {"qaa"}},
        {"da", {"en", "nb"}, {}},
        {"uk", {"en", "ru"}, {}},
        {"", {"de", "en"}, {}},
        {"no such thing", {"de", "en"}, {}},
    }));
    CAPTURE(wanted, offered);
    CHECK(text::fallback_order(wanted, offered) == order);
}

TEST_CASE("no language's numbers follow the machine's locale") {
    const auto in_every_language = [](const char* machine) {
        const MachineLocale guard(machine);
        Strings texts;
        for (const char* const* name = icu::Locale::getISOLanguages(); *name != nullptr; ++name) {
            for (const char* message : {"{n} {n, plural, other {#}} {n, number, percent}",
                                        "{n, number, ::compact-long unit/meter}",
                                        "{n, number, ::currency/EUR}", "{n, spellout}"}) {
                texts.push_back(*name + formatted(message, *name, 12345));
            }
        }
        return texts;
    };
    const Strings german = in_every_language("de_DE");
    const Strings arabic = in_every_language("ar_EG");
    for (std::size_t index = 0; index < german.size(); ++index) {
        CHECK(german[index] == arabic[index]);
    }
    const MachineLocale guard("fr_FR");
    CHECK(formatted("{n}", "qaa", 12345) == "12,345");
    CHECK(formatted("{n} {n, spellout}", "de", 1000) == "1.000 ein\u00ADtausend");
    CHECK(formatted("{n, spellout}", "sr@latin", 1) == "jedan");
}

TEST_CASE("a language keeps its plural rules where ICU lacks its numbers") {
    const auto [message, number, expected] = GENERATE(table<std::string, int, std::string>({
        {"{n, plural, one {# a} other {# b}}", 1, "1 a"},
        {"{n, plural, one {# a} other {# b}}", 1000, "1,000 b"},
        {"{n, plural, one {a} =1 {exact} other {b}}", 1, "exact"},
        {"{n, plural, offset:1 one {# a} other {# b}}", 2, "1 a"},
        {"{n, plural, one {{n, plural, one {a} other {b}}} other {c}}", 1, "a"},
        {"{n, plural, one {a}", 1, "(refused)"},
    }));
    CHECK(formatted(message, "an", number) == expected);
}

} // namespace
} // namespace plotproof::tests
