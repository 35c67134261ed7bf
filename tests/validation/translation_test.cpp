// How far a translation's selects and tags may differ from those of its source.
#include "engine/support/strings.hpp"
#include "engine/text/po.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

constexpr Variable female{"player.female", false};
constexpr Variable gender{"gender", "male"};
constexpr Variable rank{"rank", "cook"};
constexpr Variable hosted{"hosted", "", {.host = true}};
constexpr Variable typed{"typed", ""};
constexpr Variable crew{"crew", 1};
constinit const Module selecting = {
    .id = "m",
    .variables = {female, gender, rank, hosted, typed, crew},
    .nodes = {{.id = "start",
               .effects = {set(female, true), set(gender, "female"), set(rank, "mate"),
                           set(rank, "captain"), set(hosted, ""), set(crew, 2)},
               .input = typed,
               .to = "bye"},
              {.id = "bye", .to = end_story}}};

constexpr Variable only_french{"only_french", false, {.host = true}};
constinit const Module unaware = {
    .id = "m",
    .variables = {only_french},
    .nodes = {{.id = "start", .to = "bye"}, {.id = "bye", .to = end_story}}};

/// `check --strict` on a story whose first line has this text and this translation.
Run checked(const std::string& original, const std::string& translated,
            const std::string& last_line = "Bye.", const Story& story = scene<selecting>) {
    std::string english;
    text::append_entry(english, {.id = "dialogue.start.line", .text = original});
    text::append_entry(english, {.id = "dialogue.bye.line", .text = last_line});
    std::string translation;
    text::append_entry(translation,
                       {.context = "dialogue.start.line", .id = original, .text = translated});
    text::append_entry(translation,
                       {.context = "dialogue.bye.line", .id = last_line, .text = last_line});
    const Workspace space;
    space.write("plotproof.ini", "text = .\n[rules]\nnever-read = off\nunset-placeholder = off\n");
    space.write("en.po", english);
    space.write("de.po", translation);
    return space.gate(story, {"check", "--strict"});
}

std::string select(std::string_view variable, const Strings& cases) {
    std::string out = concat('{', variable, ", select,");
    for (const std::string& name : cases) {
        append(out, ' ', name, " {as ", name, '}');
    }
    return out + " other {as usual}}";
}

void check_passes(const Run& run) {
    CAPTURE(run.out, run.err);
    CHECK(run.status == 0);
}

void check_finds(const Run& run, const std::string& finding) {
    CHECK(run.status == 1);
    CHECK_THAT(run.out, contains(finding));
}

TEST_CASE("a translation selects on whatever its grammar needs") {
    const auto [original, translated] = GENERATE(table<std::string, std::string>({
        {"Good to see you, neighbour.",
         "Bonjour, {player.female, select, true {voisine} other {voisin}}."},
        {"{player.female, select, true {Madam} other {Sir}}!",
         "{player.female, select, true {Madame} other {Monsieur}} !"},
        {"Hello.", select("gender", {"female"})},
        {"Hello.", select("hosted", {"anything"})},
        {"Come in.", "{crew, plural, one {Komm} other {Kommt}} herein."},
        {"{gender, select, female {She} other {He}} left.", "Hän lähti."},
        {"{gender, select, female {She has left us.} other {He has left us.}}", "Hän lähti."},
        {"{gender, select, female {Ms.} other {Mr.}} Smith", "Smith-san"},
        {"Take the {crew, plural, one {oar} other {oars}}.", "Nimm das Ruderzeug."},
        {"{player.female, select, true {You again.} other {Who are you?}}",
         "{player.female, select, other {Hallo.}}"},
        {"A {rank}.", select("rank", {"mate", "captain"})},
        {select("gender", {"female"}), select("gender", {"male"})},
        {select("gender", {"female"}), select("gender", {"female", "male"})},
        {select("hosted", {"female"}), select("hosted", {"female", "male"})},
        {select("hosted", {"female", "male"}), select("hosted", {})},
        {select("typed", {"Ada"}), select("typed", {"Ada"})},
        {select("player.female", {"true", "false"}), select("player.female", {"true"})},
        {"{hosted, select, female {she} male {he} other {he}}", select("hosted", {"female"})},
        {select("rank", {"mate", "cook"}),
         select("rank", {"mate"}) + select("rank", {"mate", "cook"})},
    }));
    CAPTURE(original, translated);
    check_passes(checked(original, translated));
}

TEST_CASE("a variable that only a translation selects on is in use") {
    check_passes(checked("Hi.", select("only_french", {"true"}), "Bye.", scene<unaware>));
    check_finds(checked("Hi.", "Salut.", "Bye.", scene<unaware>), "[unused-definition]");
}

TEST_CASE("a misspelt or dropped case is found") {
    const auto [original, translated,
                finding] = GENERATE(table<std::string, std::string, std::string>({
        {select("gender", {"female"}), select("gender", {"femme"}),
         R"(`femme` that {gender} never takes; it is one of "female", "male" [invalid-message])"},
        {"Hello.", select("gender", {"Female"}), "`Female` that {gender} never takes"},
        {select("gender", {"femal"}), "Hallo.", "en text of 'dialogue.start.line' has a case"},
        {select("hosted", {"female"}), select("hosted", {"femme"}),
         "has `femme` for {hosted}, where the source has `female` [placeholder-mismatch]"},
        {select("typed", {"Ada"}), select("typed", {"Ada"}) + select("typed", {"Adda"}),
         "has `Adda` for {typed}"},
        {select("hosted", {"female", "male"}), select("hosted", {"male"}),
         "has no `female` for {hosted}, which the source has [missing-case]"},
        {select("gender", {"female", "male"}), select("gender", {"male"}), "has no `female`"},
        {select("rank", {"mate"}), select("rank", {"cook"}), "has no `mate` for {rank}"},
        {"Hello.", select("gendre", {"female"}),
         "adds {gendre}; did you mean 'gender'? [placeholder-mismatch]"},
        {"Hello.", select("crew", {"one"}), "[unknown-placeholder]"},
        {"Hello.", "Hallo, {rank}.", "adds {rank}"},
        {"Hello.", "{crew, plural, one {Hallo} other {Hallo, ihr #}}", "adds {crew}"},
        {"{crew, plural, one {an oar} other {# oars}}", "Ruder", "lacks {crew}"},
        {"{gender, select, female {Ms {typed}} other {Sir}}", "Hallo", "lacks {typed} ["},
        {"{player.female, select, true {You again.} other {Who are you?}}", "Wer bist du?",
         "lacks {player.female}"},
        {"Hi.{player.female, select, true { You are late.} other {}}", "Hallo.",
         "lacks {player.female}"},
        {"You have {player.female, select, true {a key} other {no key}}.",
         "Du hast einen Schlüssel.", "has no select on {player.female}"},
    }));
    CAPTURE(original, translated);
    check_finds(checked(original, translated), finding);
}

TEST_CASE("the source's other lines tell the cases of a variable that the game writes") {
    const std::string elsewhere = select("hosted", {"female", "male"});
    check_passes(checked("Hello.", select("hosted", {"female"}), elsewhere));
    check_finds(checked("Hello.", select("hosted", {"femme", "male"}), elsewhere),
                "where the source's other lines have `female` [missing-case]");
}

const std::string bridge = "Hold the <span color='red'>bridge</span> until <i>dawn</i>.";

TEST_CASE("a translation may change in a tag what is prose or makes no difference") {
    const auto [original, translated] = GENERATE(table<std::string, std::string>({
        {bridge, "Tieni il <span color='red'>ponte</span> fino all’<i>alba</i>."},
        {bridge, "<i>a</i> <span color = \"red\">b</span>"},
        {bridge, "<i>a</i> <span color=''red''>b</span>"},
        {"<a href='map' title='The map'>a</a>", "<a title=\"L'atlas « neuf »\" href='map'>b</a>"},
        {"<ref dst='ford' text='the ford'>", "<ref dst='ford' text='die Furt'>"},
        {"[hint=A small boat]a[/hint]", "[hint=Ein Kahn]b[/hint]"},
        {"[url=https://example.com/en/]a[/url]", "[url=https://example.com/de/]b[/url]"},
        {"<size=120%><font=Serif>a</font></size>", "<size=90%><font=\"Noto JP\">b</font></size>"},
        {"[color=#FF0000]a[/color]", "[color=#ff0000]b[/color]"},
        {"[wave amp=5 freq=2]a[/wave]", "[wave freq=2  amp=5]b[/wave]"},
        {"[color=red]a[/color] [color=blue]b[/color]",
         "[color=blue]b[/color] [color=red]a[/color]"},
        {"[color={crew, plural, one {red} other {blue}}]a[/color]",
         "[color={crew, plural, =1 {red} other {blue}}]a[/color]"},
        {"a [wait=1] b [wait=2] <br/> [sighs deeply]", "a [wait=2] b [sighs tief]"},
    }));
    CAPTURE(original, translated);
    check_passes(checked(original, translated));
}

TEST_CASE("a tag whose attributes a translation breaks is found") {
    const auto [original, translated, problem] =
        GENERATE(table<std::string, std::string, std::string>({
            {bridge, "Tieni il <span color=’red’>ponte</span> fino all’<i>alba</i>.",
             "has curly quotes in <span color=’red’>"},
            {"<a title=\"Map\">a</a>", "<a title=„Karte“>b</a>", "has curly quotes"},
            {"<a title=“Map”>a</a>", "b", "en text of 'dialogue.start.line' has curly quotes"},
            {"<a title=\"Map\">a</a>", "<a title=\"Karte”>b</a>", "adds <a title=\"Karte”>"},
            {"<a title='Dawn'>a</a>", "<a title='l'aube'>b</a>", "adds <a title='l'aube'>"},
            {bridge, "<span color='rosso'>a</span> <i>b</i>",
             "lacks <span color='red'> and adds <span color='rosso'>"},
            {bridge, "<span colore='red'>a</span> <i>b</i>", "adds <span colore='red'>"},
            {bridge, "<span color=red>a</span> <i>b</i>", "adds <span color=red>"},
            {bridge, "<span>a</span> <i>b</i>", "adds <span>"},
            {"[url=map]a[/url]", "[url=Karte]a[/url]", "adds [url=Karte]"},
            {"<size=large>a</size>", "<size=groß>a</size>", "adds <size=groß>"},
            {"[color=red]a[/color] [color=blue]b[/color]",
             "[color=red]a[/color] [color=red]b[/color]", "lacks [color=blue]"},
            {"<img src='coin.png'/>", "<img src='Münze.png'/>", "adds <img src='Münze.png'/>"},
            {"a [wait=0.5]", "b [wait=0,5]", "lacks [wait=0.5] and adds [wait=0,5]"},
        }));
    CAPTURE(original, translated);
    const Run run = checked(original, translated);
    check_finds(run, problem);
    CHECK_THAT(run.out, contains("[markup-mismatch]"));
}

} // namespace
} // namespace plotproof::tests
