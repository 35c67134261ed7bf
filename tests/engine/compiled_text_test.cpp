// The formatter that games ship is held to ICU's.
#include "engine/canonical/fingerprint.hpp"
#include "engine/compiled_text/book.hpp"
#include "engine/support/strings.hpp"
#include "engine/text/compiler.hpp"
#include "engine/text/language_data.hpp"
#include "engine/text/locale.hpp"
#include "engine/text/message.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

#include <plotproof/playthrough.hpp>

#include <unicode/plurrule.h>

#include <set>

namespace plotproof::tests {
namespace {

using compiled_text::Book;

/// Each message's key is its position.
text::Catalog catalog_of(const std::string& locale, const Strings& messages) {
    std::string file;
    for (std::size_t index = 0; index < messages.size(); ++index) {
        text::append_entry(file, {.id = concat(index), .text = messages[index]});
    }
    return {locale, *text::read_po(file)};
}

std::string compiled_from(const std::string& locale, const Strings& messages) {
    const text::Catalog catalogs[] = {catalog_of(locale, messages)};
    const auto compiled = text::compile(catalogs);
    INFO((compiled ? "" : compiled.error().front().message));
    REQUIRE(compiled);
    return *compiled;
}

text::ValueOf sample_values(std::int32_t number) {
    return [number](std::string_view name) {
        return name == "n"      ? std::optional(NarrativeValue::integer(number))
               : name == "flag" ? std::optional(NarrativeValue::boolean(number % 2 == 0))
               : name == "who"
                   ? std::optional(NarrativeValue::text(number % 3 == 0 ? "ada" : "É{#}'"))
                   : std::nullopt;
    };
}

Strings icu_locales() {
    std::int32_t count = 0;
    const icu::Locale* all = icu::Locale::getAvailableLocales(count);
    Strings names = {"la", "qaa", "an", "sr@latin", "no", "sh", "iw", "pt_XX"};
    std::ranges::transform(std::span(all, static_cast<std::size_t>(count)), back_inserter(names),
                           [](const auto& each) { return each.getName(); });
    return names;
}

TEST_CASE("numbers are written as ICU writes them in every locale") {
    Dice dice(1);
    for (const std::string& locale : icu_locales()) {
        CAPTURE(locale);
        const auto format = text::number_format_of(locale, "");
        REQUIRE(format);
        for (std::int32_t most = 999'999'999; most > 0; most /= 10) {
            const std::int32_t number = dice.between(-most, most);
            std::string own;
            format.value_or(compiled_text::NumberFormat()).append(own, number);
            REQUIRE(own == text::format_message("{n}", locale, sample_values(number)));
        }
    }
}

TEST_CASE("plural categories are ICU's in every locale") {
    std::vector<std::int32_t> numbers = {INT32_MAX, INT32_MIN + 1};
    for (std::int32_t small = 0; small <= 220; ++small) {
        numbers.insert(numbers.end(),
                       {small, -small, 100 * small, 1000 * small, 100'000 * small, 1000 + small});
    }
    for (const std::string& locale : icu_locales()) {
        const compiled_text::Language written{
            locale,
            {},
            {text::plural_rules_of(locale, false), text::plural_rules_of(locale, true)}};
        const auto language = compiled_text::Language::from_bytes(written.to_bytes());
        for (const bool is_ordinal : {false, true}) {
            UErrorCode status = U_ZERO_ERROR;
            const std::unique_ptr<icu::PluralRules> rules(icu::PluralRules::forLocale(
                text::icu_name(locale).c_str(),
                is_ordinal ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL, status));
            const auto wrong = std::ranges::find_if(numbers, [&](std::int32_t number) {
                std::string category;
                return rules->select(number).toUTF8String(category) !=
                       language.category(number, is_ordinal);
            });
            CAPTURE(locale, is_ordinal, wrong != numbers.end() ? *wrong : 0);
            REQUIRE(wrong == numbers.end());
        }
    }
}

std::string random_message(Dice& dice, int depth) {
    constexpr const char* plain[] = {"a",
                                     " é ",
                                     "''",
                                     "'{'",
                                     "it's",
                                     "#",
                                     "'#'",
                                     "<i>",
                                     "{n}",
                                     "{ who }",
                                     "{flag}",
                                     "{n, number}",
                                     "{n,number,integer}",
                                     "{n, number, ::group-off}",
                                     "{n, number, ::percent}",
                                     "{n, number, ::sign-always}"};
    constexpr const char* heads[] = {"n, plural,", "n, plural, offset:2", "n, selectordinal,",
                                     "who, select,", "flag, select,"};
    constexpr const char* counts[] = {"one", "two", "few", "many", "zero",
                                      "=0",  "=3",  "=-1", "=2.0", "=1.5"};
    constexpr const char* words[] = {"ada", "true", "false", "one"};
    std::string out;
    for (int parts = dice.between(depth == 0 ? 1 : 0, 3); parts > 0; --parts) {
        if (depth == 3 || dice.percent(60)) {
            append(out, dice.pick(plain), ' ');
            continue;
        }
        const std::string_view head = dice.pick(heads);
        append(out, '{', head);
        const int cases = dice.between(1, 4);
        for (int index = 0, other = dice.between(1, cases) - 1; index < cases; ++index) {
            append(out, ' ',
                   index == other   ? "other"
                   : head[0] == 'n' ? dice.pick(counts)
                                    : dice.pick(words));
            append(out, " {", random_message(dice, depth + 1), '}');
        }
        out += '}';
    }
    return out;
}

TEST_CASE("compiled messages read as ICU formats them") {
    Dice dice(2);
    for (const char* locale :
         {"en", "pl", "ar_EG", "hi", "es", "de_CH", "cy", "fa", "ja", "an", "la"}) {
        Strings messages = {"{who, plural, other {#}}", "{n, select, other {x}}", "{nobody}"};
        std::generate_n(back_inserter(messages), 60, [&] { return random_message(dice, 0); });
        const auto book = *Book::read(compiled_from(locale, messages));
        for (std::size_t index = 0; index < messages.size(); ++index) {
            for (const std::int32_t number : {-1, 0, 1, 2, 3, 4, 23, 1234, 1'000'000, INT32_MAX}) {
                CAPTURE(locale, messages[index], number);
                REQUIRE(book->text(concat(index), book->routes.chain_for(locale),
                                   sample_values(number), Markup::plain)
                            .value_or("none") ==
                        text::format_message(messages[index], locale, sample_values(number))
                            .value_or("none"));
            }
        }
    }
}

TEST_CASE("a player gets the catalogs that ICU would pick") {
    const Strings offered = {"en",    "es", "es_419",   "pt", "pt_PT", "zh_CN",
                             "zh_TW", "sr", "sr@latin", "nb", "de_DE"};
    std::vector<text::Catalog> catalogs;
    std::ranges::transform(offered, back_inserter(catalogs),
                           [](const auto& each) { return catalog_of(each, {each}); });
    const auto book = *Book::read(*text::compile(catalogs));
    Strings players = icu_locales();
    players.insert(players.end(), {"pt-BR", "zh_HK.UTF-8", "zh-Hant-TW", "sr_RS.UTF-8@latin",
                                   "de_AT@euro", "es-Latn-MX", "C", ""});
    for (const std::string& player : players) {
        Strings chain;
        for (const std::size_t language : book->routes.chain_for(player)) {
            chain.push_back(offered[language]);
        }
        const Strings expected = text::fallback_chain(player, offered);
        CAPTURE(player);
        CHECK(chain == (expected.empty() ? Strings{"en"} : expected));
    }
}

constexpr Variable typed_name{"who", "[b]<i>&"};
constinit const Module naming = {
    .id = "m", .variables = {typed_name}, .nodes = {{.id = "start", .to = end_story}}};

TEST_CASE("a value stays text in any markup, and a missing line falls back") {
    const text::Catalog catalogs[] = {catalog_of("en", {"<i>{who}</i> <x>", "Day {day}"}),
                                      catalog_of("de", {"", "Tag {day}"})};
    const CompiledText german = CompiledText::load(*text::compile(catalogs))->for_player("de-CH");
    const Playthrough game = *Playthrough::start(*Registry::link(scene<naming>), 0);
    CHECK(german.locale() == "de");
    CHECK(german.text("1", game.view()) == "Tag 1");
    CHECK(german.text("2", game.view()) == "2");
    CHECK(german.text("0", game.view()) == "<i>[b]<i>&</i> <x>");
    CHECK(german.text("0", game.view(), Markup::bbcode) == "[i][lb]b[rb]<i>&[/i] <x>");
    CHECK(german.text("0", game.view(), Markup::html) == "<i>[b]&lt;i&gt;&amp;</i> <x>");
}

TEST_CASE("damaged text is refused, and forged text reads nothing but itself") {
    const std::string whole =
        compiled_from("pl", {"{n, plural, one {# {who}} other {{n, number}}}"});
    compiled_text::Reader head(std::string_view(whole).substr(compiled_text::magic.size() + 1));
    head.string();
    const std::string body(head.rest());
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(damaged[at] ^ 0x42);
        REQUIRE(!CompiledText::load(damaged));
        REQUIRE(!CompiledText::load(whole.substr(0, at)));
    }
    std::set<std::string> outcomes;
    for (std::size_t at = 0; at < 3 * body.size(); ++at) {
        std::string forged = body;
        forged[at / 3] = "\x00\x7f\xff"[at % 3];
        std::string file = concat(compiled_text::magic, '\1');
        compiled_text::put_string(file, Fingerprint::of(forged).hex());
        const auto book = Book::read(file + forged);
        outcomes.insert(book ? (*book)
                                   ->text("0", (*book)->routes.chain_for("pl"), sample_values(3),
                                          Markup::bbcode)
                                   .value_or("none")
                             : "refused");
    }
    CHECK(std::ranges::includes(outcomes, std::set<std::string>{"3", "none", "refused"}));
}

TEST_CASE("text compile refuses, at its line, a message that needs ICU") {
    const Workspace space;
    space.write("plotproof.ini", "text = .\n");
    const Strings arguments = {"text", "compile", "--output", space.path("story.text")};
    for (const char* style : {"spellout", "date", "number, percent", "number, ::compact-short",
                              "number, 00", "ordinal"}) {
        CAPTURE(style);
        space.write("en.po", concat("msgid \"a\"\nmsgstr \"A\"\n\nmsgid \"b\"\nmsgstr \"{day, ",
                                    style, "}\"\n"));
        const Run run = space.gate(scene<naming>, arguments);
        CHECK(run.status == 1);
        CHECK_THAT(run.out, contains("en.po:4: error: the text of 'b'"));
    }
    space.write("en.po", "msgid \"a\"\nmsgstr \"A\"\n");
    REQUIRE(space.gate(scene<naming>, arguments).status == 0);
    CHECK(CompiledText::load(space.read("story.text"))->locale() == "en");
}

} // namespace
} // namespace plotproof::tests
