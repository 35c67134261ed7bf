#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

#include <plotproof/text.hpp>

namespace plotproof::tests {
namespace {

constexpr Variable coins{"purse.coins", 3, {.read_by_host = true}};
constexpr Variable name{"player.name", "Ada", {.read_by_host = true}};
constexpr Effects greet = {set(coins, 3), set(name, "Ada")};
constinit const Module greeting = {
    .id = "m",
    .variables = {coins, name},
    .nodes = {{.id = "start", .effects = greet, .to = "bye"}, {.id = "bye", .to = end_story}}};
constinit const Module renaming = {
    .id = "m",
    .variables = {coins, name},
    .nodes = {{.id = "start", .effects = greet, .to = "farewell"},
              {.id = "farewell", .to = end_story}},
    .migrations = {{.id = "v2", .ids = {renamed<authoring::NarrativeNodeId>("bye", "farewell")}}}};

constexpr Variable hero{"hero", "Ada"};
constinit const Module renaming_values = {
    .id = "m",
    .variables = {hero},
    .items = {{.id = "rope", .name = "dialogue.bye.line"}},
    .nodes = {{.id = "start", .effects = {set(hero, "Bo"), give("rope")}, .to = "bye"},
              {.id = "bye", .to = end_story}},
    .migrations = {{.id = "v2",
                    .ids = {renamed<authoring::VariableId>("player.name", "hero"),
                            renamed<authoring::ItemId>("cord", "rope")}}}};

std::string source(const std::string& hello) {
    return "msgid \"dialogue.start.line\"\nmsgstr \"" + hello +
           "\"\n\nmsgid \"dialogue.bye.line\"\nmsgstr \"Good bye.\"\n";
}

std::string translation(const std::string& original, const std::string& hello) {
    return "# keep it short\nmsgctxt \"dialogue.start.line\"\nmsgid \"" + original +
           "\"\nmsgstr \"" + hello +
           "\"\n\nmsgctxt \"dialogue.bye.line\"\nmsgid \"Good bye.\"\nmsgstr \"Pa.\"\n";
}

struct Translated : Workspace {
    Translated(const std::string& original, const std::string& translated) {
        write("plotproof.ini", "text = .\nreleases = releases\n");
        write("en.po", source(original));
        write("pl.po", translation(original, translated));
    }

    Run run(std::vector<std::string> arguments) const {
        return gate(scene<greeting>, std::move(arguments));
    }
};

const std::string english_plural = "{purse.coins, plural, one {# coin} other {# coins}}";
const std::string polish_plural =
    "{purse.coins, plural, one {# moneta} few {# monety} many {# monet} other {# monety}}";

TEST_CASE("a faulty message is found at its catalog's line") {
    const auto [original, translated, place, rule] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"Hi {player.name}", "Hej {imie}", "pl.po:2", "placeholder-mismatch"},
            {"Hi {player.name}", "Hej", "pl.po:2", "placeholder-mismatch"},
            {"<i>Hi</i>", "<i>Hej</b>", "pl.po:2", "markup-mismatch"},
            {"[wave]Hi[/wave]", "Hej", "pl.po:2", "markup-mismatch"},
            {"Hi {fix this later}", "Hej", "en.po:1", "unknown-placeholder"},
            {"Hi {player.nmae}", "Hej", "en.po:1", "unknown-placeholder"},
            {"{player.name, plural, other {x}}", "Hej", "en.po:1", "unknown-placeholder"},
            {"Hi {player.name}", "l'{player.name}", "pl.po:2", "invalid-message"},
            {"Hi {player.name}", "Hej {player.name", "pl.po:2", "invalid-message"},
            {english_plural, english_plural, "pl.po:2", "missing-plural"},
        }));
    const Run run = Translated(original, translated).run({"check", "--strict"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out, contains(place + ": ") && contains("[" + rule + "]"));
}

TEST_CASE("sound messages pass") {
    const auto [original, translated] = GENERATE(table<std::string, std::string>({
        {english_plural, polish_plural},
        {"It's day {day}, {player.name}.", "{player.name}, l''an {day}."},
        {"[laughs] 3 < 4 <br> <b>yes</b>", "[śmiech] <b>tak</b>"},
        {"A brace: '{'", "Klamra: '{'"},
    }));
    const Run run = Translated(original, translated).run({"check", "--strict"});
    CAPTURE(run.out);
    CHECK(run.status == 0);
}

TEST_CASE("a mended typo makes a translation stale, and update keeps it") {
    const Translated space("Helo.", "Hej.");
    space.write("en.po", source("Hello."));
    CHECK_THAT(space.run({"check"}).out, contains("[stale-translation]"));
    CHECK_THAT(space.run({"text", "update"}).out, contains("1 marked fuzzy"));
    const std::string updated = space.read("pl.po");
    CHECK_THAT(updated, contains("# keep it short\n#. speaker: (narrator)\n") &&
                            contains("#, fuzzy\n#| msgid \"Helo.\"\n") &&
                            contains("msgid \"Hello.\"\nmsgstr \"Hej.\"\n"));
    CHECK_THAT(space.run({"check"}).out, contains("[stale-translation]"));
    CHECK(space.run({"text", "update"}).out ==
          "en.po: up to date\npl.po: up to date\ntemplate.pot: up to date\n");
    CHECK(space.read("pl.po") == updated);
}

TEST_CASE("update follows a migration's renames, in the style of the file") {
    const Translated space("Hello.", "Hej.");
    space.write("pl.po", windows_style(space.read("pl.po")));
    CHECK(space.gate(scene<renaming>, {"check"}).status == 1);
    CHECK(space.gate(scene<renaming>, {"text", "update"}).status == 0);
    CHECK_THAT(space.read("pl.po"),
               contains("farewell.line\"\r\nmsgid \"Good bye.\"\r\nmsgstr \"Pa.\"\r\n"));
    CHECK(space.gate(scene<renaming>, {"check", "--strict"}).status == 0);
}

TEST_CASE("update follows renames into placeholders, and leaves translations current") {
    const Translated space("player.name: {player.name}, {count.cord}",
                           "{ player.name }, {count.cord}");
    CHECK(space.gate(scene<renaming_values>, {"text", "update"}).status == 0);
    CHECK_THAT(
        space.read("pl.po"),
        contains("msgid \"player.name: {hero}, {count.rope}\"\nmsgstr \"{hero}, {count.rope}\""));
    CHECK_THAT(space.gate(scene<renaming_values>, {"check"}).out, contains("0 errors, 0 warnings"));
}

TEST_CASE("a finding about text says where the gap is, or which name was meant") {
    CHECK_THAT(Translated("{player.nmae}", "").run({"check"}).out,
               contains("did you mean 'player.name'?"));
    const Translated space("", "");
    CHECK_THAT(space.run({"check"}).out, contains("its msgstr is empty at en.po:1"));
    space.write("plotproof.ini", "text = elsewhere");
    CHECK_THAT(space.run({"check"}).out, contains("the text folder has no en.po"));
}

TEST_CASE("update keeps the translation of a removed key, and revives it") {
    const Translated space("Hello.", "Hej.");
    const std::string extra = "\nmsgid \"ui.quit\"\nmsgstr \"Quit\"\n";
    space.write("pl.po",
                space.read("pl.po") + "\nmsgctxt \"ui.quit\"\nmsgid \"Quit\"\nmsgstr \"Koniec\"\n");
    space.run({"text", "update"});
    CHECK_THAT(space.read("pl.po"), contains("#~ msgstr \"Koniec\""));
    space.write("en.po", space.read("en.po") + extra);
    space.run({"text", "update"});
    CHECK_THAT(space.read("pl.po"), contains("\nmsgstr \"Koniec\""));
}

TEST_CASE("update keeps a translation keyed, through a rename and with new keys") {
    const Translated space("Hello.", "Hej.");
    space.write("pl.po", "msgid \"dialogue.bye.line\"\nmsgstr \"Pa.\"\n");
    REQUIRE(space.gate(scene<renaming>, {"text", "update", "--locale", "de"}).status == 0);
    CHECK_THAT(space.read("pl.po"), contains("msgid \"dialogue.farewell.line\"\nmsgstr \"Pa.\""));
    for (const char* name : {"pl.po", "de.po", "template.pot"}) {
        CHECK_THAT(space.read(name), contains("msgid \"dialogue.start.line\"\nmsgstr \"\"") &&
                                         !contains("msgctxt") && !contains("Good bye."));
    }
}

TEST_CASE("update never stamps a keyed entry with the source text, even among bilingual ones") {
    const Translated space("Hello.", "Hej.");
    space.write("pl.po",
                replaced(space.read("pl.po"), "msgctxt \"dialogue.start.line\"\nmsgid \"Hello.\"",
                         "msgid \"dialogue.start.line\""));
    space.run({"text", "update"});
    CHECK_THAT(space.read("pl.po"), !contains("Hello.") && contains("msgid \"Good bye.\""));
    CHECK_THAT(space.read("template.pot"), contains("msgid \"Hello.\"\nmsgstr \"\""));
}

TEST_CASE("the template has the writers' notes, and replaces only its own kind") {
    const Translated space("Hello.", "Hej.");
    space.write("en.po", "# A pun.\n#, fuzzy, max-length:20\n" + source("Hello."));
    CHECK_THAT(space.run({"text", "update"}).out, contains("template.pot: written"));
    const std::string written = space.read("template.pot");
    CHECK_THAT(written, contains("#. A pun.\n#, max-length:20\nmsgctxt \"dialogue.start.line\""));

    space.write("template.pot", windows_style(written));
    CHECK_THAT(space.run({"text", "update"}).out, contains("template.pot: up to date"));
    space.write("template.pot", written + "<<<<<<< ours\n");
    space.run({"text", "update"});
    CHECK(space.read("template.pot") == written);
    space.write("template.pot", source("Mine."));
    CHECK_THAT(space.run({"text", "update"}).out, contains("template.pot: left alone"));
    CHECK(space.read("template.pot") == source("Mine."));
}

TEST_CASE("a broken catalog exits 2, and update then writes nothing") {
    const Translated space("Hello.", "Hej.");
    space.write("pl.po", "msgid \"a\"\nmsgstr \"open\n");
    const Run run = space.run({"text", "update"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, contains("pl.po:2: "));
    CHECK(space.read("en.po") == source("Hello."));
    CHECK(space.run({"check"}).status == 2);
}

TEST_CASE("an untranslated locale is one finding, and its keys are listed on request") {
    const Translated space("Hello there.", "Hej.");
    space.run({"text", "update", "--locale", "pt-br"});
    const std::string report = space.run({"check"}).out;
    REQUIRE_THAT(report, contains("[missing-text]"));
    CHECK(report.find("[missing-text]") == report.rfind("[missing-text]"));
    CHECK_THAT(space.run({"text", "missing"}).out,
               contains("pt_BR dialogue.start.line\n") && contains("pt_BR dialogue.bye.line\n"));
    CHECK_THAT(space.run({"text", "stats"}).out,
               contains("en          2      4      0        0      100%\n") &&
                   contains("pt_BR       0      0      0        2        0%\n"));
}

TEST_CASE("export keys each catalog by msgid, and its pseudo-locale keeps placeholders") {
    const Translated space("<b>Hi</b> {player.name}", "<b>Hej</b> {player.name}");
    REQUIRE(space.run({"text", "export", "--output", space.path("out")}).status == 0);
    CHECK_THAT(space.read("out/pl.po"),
               contains("msgid \"dialogue.bye.line\"\nmsgstr \"Pa.\"") && !contains("msgctxt"));
    CHECK_THAT(space.read("out/en_XA.po"), contains("⟦<b>Hí</b> {player.name}"));
    CHECK(space.run({"text", "export", "--output", space.path(".")}).status == 2);
}

TEST_CASE("play shows a locale's text, and falls back to the source") {
    const Translated space(english_plural, polish_plural);
    space.write("pl.po", replaced(space.read("pl.po"), "Pa.", ""));
    CHECK_THAT(space.run({"play", "--locale", "pl-PL"}).out,
               contains("3 monety") && contains("Good bye."));
    CHECK_THAT(space.run({"play"}).out, contains("3 coins"));
    CHECK(space.run({"play", "--locale", "fr"}).status == 2);
    CHECK_FALSE(Translator::load(space.path("."), "fr", "en"));
}

TEST_CASE("play takes a locale as the system spells it, and fills gaps from general catalogs") {
    const Translated space("Hello.", "Hej.");
    space.write("es.po", replaced(translation("Hello.", "Hola."), "Pa.", "Adiós."));
    space.write("es_419.po", replaced(translation("Hello.", "Buenas."), "Pa.", ""));
    space.write("es_AR.po", replaced(translation("Hello.", "Che."), "Pa.", "Chau."));
    CHECK_THAT(space.run({"play", "--locale", "es_MX.UTF-8"}).out,
               contains("Buenas.") && contains("Adiós."));
    space.write("en_GB.po", translation("Hello.", "Hullo."));
    CHECK_THAT(space.run({"play", "--locale", "en_AU"}).out, contains("Hullo."));
    CHECK_THAT(space.run({"play", "--locale", "en_US"}).out, contains("Hello."));
}

TEST_CASE("a plural case that ICU could never take in a language is a finding") {
    const auto [locale, message, is_sound] = GENERATE(table<std::string, std::string, bool>({
        {"qaa", english_plural, false},
        {"la", english_plural, false},
        {"tt_RU", english_plural, false},
        {"qaa", "{purse.coins, plural, =1 {# a} other {# b}}", true},
        {"an", english_plural, true},
        {"ja", english_plural, true},
        {"ny", "{purse.coins, selectordinal, one {# a} other {# b}}", false},
        {"de", "{purse.coins, selectordinal, one {#.} other {#.}}", true},
    }));
    const Translated space(english_plural, polish_plural);
    space.write(locale + ".po", translation(english_plural, message));
    const Run run = space.run({"check", "--strict"});
    CAPTURE(locale, run.out);
    CHECK(run.status == (is_sound ? 0 : 1));
    CHECK((is_sound || contains("ICU has no rules for it in " + locale).match(run.out)));
}

TEST_CASE("rewording changes the text's fingerprint alone, and diff counts the words") {
    const Translated space("Hello.", "Hej.");
    REQUIRE(space.run({"release", "1.0"}).status == 0);
    const std::string fingerprint = space.run({"fingerprint"}).out;
    space.write("en.po", source("Hello there, {player.name}."));
    CHECK(space.run({"fingerprint"}).out == fingerprint);
    const Run run = space.run({"diff", "1.0"});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, contains("dialogue.start.line") && contains("3 words"));
}

} // namespace
} // namespace plotproof::tests
