#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"
#include "tools/output/diff_report.hpp"

#include <future>

namespace plotproof::tests {
namespace {

constexpr Variable name{"name", ""};
constinit const Module one = {.id = "m",
                              .variables = {name},
                              .nodes = {{.id = "start", .input = name, .to = "gate"},
                                        {.id = "gate", .to = "last"},
                                        {.id = "last", .to = end_story}}};
constinit const Module renamed_only = {.id = "m",
                                       .variables = {name},
                                       .nodes = {{.id = "start", .input = name, .to = "door"},
                                                 {.id = "door", .to = "last"},
                                                 {.id = "last", .to = end_story}}};
constinit const Module two = {
    .id = "m",
    .variables = {name},
    .nodes = {{.id = "start", .effects = {set(name, "<b>`x`</b>")}, .input = name, .to = "door"},
              {.id = "door", .to = "last"},
              {.id = "last", .cues = {"bell"}, .to = end_story}},
    .migrations = {{.id = "0001", .ids = {renamed<authoring::NarrativeNodeId>("gate", "door")}}}};

struct Released : Workspace {
    Released() {
        write("plotproof.ini", "releases = data/releases");
        REQUIRE(gate(scene<one>, {"release", "z-first"}).status == 0);
    }
};

TEST_CASE("releases are recorded in order, once they pass, and never overwritten") {
    const Released space;
    const std::string first = space.read("data/releases/z-first.json");
    CHECK(space.gate(scene<one>, {"release", "z-first"}).status == 0);
    CHECK_THAT(space.gate(scene<two>, {"release", "z-first"}).err,
               contains("already recorded, with other content"));
    CHECK(space.gate(scene<one>, {"release", "Z-First"}).status == 2);
    CHECK(space.gate(scene<two>, {"release", "../out"}).status == 2);
    CHECK(space.gate(scene<renamed_only>, {"release", "broken"}).status == 1);
    CHECK(space.gate(scene<two>, {"release", "a-second"}).status == 0);
    CHECK(space.read("data/releases/z-first.json") == first);
    CHECK(space.read("data/releases/order.txt") == "z-first\na-second\n");
    CHECK_THAT(Workspace().gate(scene<one>, {"release", "1"}).err,
               contains("add `releases = FOLDER`"));
}

TEST_CASE("a misspelled releases folder is not taken for one that has no releases yet") {
    const Released space;
    const std::string wrong = GENERATE("data/relases", "data/relases/", "dta/releases", "data/old");
    space.write("plotproof.ini", "releases = " + wrong);
    for (const Strings& command : {Strings{"check"}, {"release", "2"}, {"diff", "z-first"}}) {
        const Run run = space.gate(scene<one>, command);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, contains("no folder " + wrong + ", but data/releases holds releases"));
    }
    space.write(wrong + "/order.txt", "");
    CHECK_THAT(space.gate(scene<one>, {"check"}).out, contains("0 releases"));
}

TEST_CASE("JSON files with no order.txt are releases only in a folder that is spelled alike") {
    const Released space;
    std::filesystem::remove(space.path("data/releases/order.txt"));
    space.write("plotproof.ini", "releases = data/relases");
    CHECK(space.gate(scene<one>, {"check"}).status == 2);
    space.write("plotproof.ini", "releases = data/shipped");
    CHECK(space.gate(scene<one>, {"check"}).status == 0);
}

TEST_CASE("check compares with every manifest in the folder, and says so") {
    const Released space;
    space.write("data/releases/order.txt", GENERATE(windows_style("z-first\n\n"), std::string()));
    const Run run = space.gate(scene<renamed_only>, {"check"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out, contains("node 'gate' of release z-first seems to be renamed to 'door'") &&
                            contains("1 release"));
    CHECK_THAT(Workspace().gate(scene<renamed_only>, {"check"}).out,
               contains("releases (not set in plotproof.ini)"));
}

TEST_CASE("the order of releases is never guessed") {
    const Released space;
    REQUIRE(space.gate(scene<two>, {"release", "a-second"}).status == 0);
    const auto [order, cause] = GENERATE(table<std::string, std::string>(
        {{"", "does not list a-second, z-first"},
         {"a-second\n", "does not list z-first"},
         {"z-first\na-second\nz-first\n", "order.txt:3: release z-first is listed twice"}}));
    space.write("data/releases/order.txt", order);
    for (const Strings& command : {Strings{"check"}, {"release", "3"}, {"diff"}}) {
        const Run run = space.gate(scene<two>, command);
        CHECK(run.status == 2);
        CHECK_THAT(run.err, contains(cause));
    }
}

TEST_CASE("releases that are recorded at once are all kept") {
    const Released space;
    const Strings names = {"a", "b", "c", "d", "e", "f"};
    std::vector<std::future<Run>> runs;
    for (const std::string& each : names) {
        runs.push_back(std::async(std::launch::async,
                                  [&] { return space.gate(scene<two>, {"release", each}); }));
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        CHECK(runs[index].get().status == 0);
    }
    const std::string order = space.read("data/releases/order.txt");
    for (const std::string& each : names) {
        CHECK_THAT(order, contains('\n' + each + '\n'));
    }
}

TEST_CASE("diff with no argument compares with the last release, if there is one") {
    const Workspace space;
    space.write("plotproof.ini", "releases = releases");
    const Run none = space.gate(scene<one>, {"diff", "--format=markdown"});
    CHECK(none.status == 0);
    CHECK_THAT(none.out, contains("No release is recorded yet"));
    REQUIRE(space.gate(scene<one>, {"release", "z"}).status == 0);
    REQUIRE(space.gate(scene<two>, {"release", "a"}).status == 0);
    space.write("releases/order.txt", windows_style("z\na # spring\n\n# more to come\n"));
    CHECK(space.gate(scene<two>, {"diff"}).out == "identical: nothing has changed since a\n");
    CHECK(Workspace().gate(scene<two>, {"diff"}).status == 2);
}

constinit const Module quay = {.id = "m",
                               .locations = {{.id = "quay"}},
                               .interactions = {{.id = "talk",
                                                 .when = !at("quay"),
                                                 .effects = {move_to("quay")},
                                                 .to = "start"},
                                                {.id = "leave", .to = end_story}},
                               .nodes = {{.id = "start", .to = "ask"},
                                         {.id = "ask",
                                          .choices = {{.id = "ask.yes", .to = end_conversation},
                                                      {.id = "ask.no", .to = "start"}}}}};
constexpr auto at_pier = at("pier");
constinit const Module pier = {
    .id = "m",
    .locations = {{.id = "pier"}},
    .interactions = {{.id = "chat", .when = !at_pier, .effects = {move_to("pier")}, .to = "start"},
                     {.id = "leave", .to = end_story}},
    .nodes = {{.id = "start", .to = "offer"},
              {.id = "offer",
               .choices = {{.id = "offer.yes", .to = end_conversation},
                           {.id = "offer.no", .to = "start"}}}}};
// As the findings suggest them.
constinit const Module moves = {
    .id = "moves",
    .migrations = {
        {.id = "0001_node.ask",
         .ids = {renamed<authoring::NarrativeNodeId>("ask", "offer"),
                 renamed<authoring::ChoiceId>("ask.no", "offer.no"),
                 renamed<authoring::ChoiceId>("ask.yes", "offer.yes"),
                 renamed<authoring::ChoiceId>("talk", "chat")}},
        {.id = "0001_location.quay", .ids = {renamed<authoring::LocationId>("quay", "pier")}}}};
constinit const Story moved = {.id = "test", .start = "start", .modules = {&pier, &moves}};

TEST_CASE(
    "the migrations suggested for a rename keep every text, and diff shows each rename once") {
    const Workspace space;
    space.write("plotproof.ini", "releases = releases\ntext = text");
    std::string catalog;
    for (const char* key : {"dialogue.start.line", "dialogue.ask.line", "choice.ask.yes",
                            "choice.ask.no", "choice.talk", "choice.leave", "location.quay"}) {
        catalog += std::string("msgid \"") + key + "\"\nmsgstr \"Words of " + key + "\"\n\n";
    }
    space.write("text/en.po", catalog);
    const Run released = space.gate(scene<quay>, {"release", "1"});
    INFO(released.out);
    REQUIRE(released.status == 0);
    CHECK_THAT(
        space.gate(scene<pier>, {"check"}).out,
        contains(
            R"(.ids = {renamed<NarrativeNodeId>("ask", "offer"), renamed<ChoiceId>("ask.no", "offer.no"), )"
            R"(renamed<ChoiceId>("ask.yes", "offer.yes"), renamed<ChoiceId>("talk", "chat")}})") &&
            contains(R"(.ids = {renamed<LocationId>("quay", "pier")}})"));
    REQUIRE(space.gate(moved, {"text", "update"}).status == 0);
    CHECK(space.gate(moved, {"check", "--strict"}).status == 0);
    const std::string changes = space.gate(moved, {"diff"}).out;
    CHECK_THAT(changes, contains("renamed location quay → pier\n") &&
                            contains("renamed interaction talk → chat\n") &&
                            contains("choices[offer.no].id: ask.no → offer.no") &&
                            !contains("at(") && !contains("changed node"));
}

TEST_CASE("a list of releases whose lines end in CR alone is refused, with the cause") {
    const Released space;
    space.write("data/releases/order.txt", "z-first\r");
    CHECK_THAT(space.gate(scene<two>, {"check"}).err,
               contains("order.txt:1: its lines end in CR alone"));
}

TEST_CASE("a missing or damaged release stops the check") {
    const Released space;
    SECTION("missing") { space.write("data/releases/order.txt", "z-first\nlost\n"); }
    SECTION("damaged") { space.write("data/releases/z-first.json", "{"); }
    const Run run = space.gate(scene<one>, {"check"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, contains("error: data/releases/"));
}

constinit const Module toll = {.id = "toll",
                               .items = {{.id = "key"}},
                               .migrations = {{.id = "0001", .effects = {take("key")}}}};
constinit const Story with_toll = {.id = "test", .start = "start", .modules = {&one, &toll}};

TEST_CASE("diff finds a migration that can fault") {
    const Run run = Released().gate(with_toll, {"diff", "z-first"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out, contains("breaking (1)\n  added migration 0001"));
}

TEST_CASE("diff fails when it cannot tell whether a migration faults") {
    const Released space;
    space.write("plotproof.ini", "releases = data/releases\nproof-budget = 10");
    const Run run = space.gate(with_toll, {"diff", "z-first", "--format=json"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out, contains(R"({"breaking":false,"undecided":true)"));
}

TEST_CASE("diff groups changes by impact and ends with a verdict") {
    const Released space;
    const Run run = space.gate(scene<two>, {"diff", "z-first"});
    CHECK(run.status == 0);
    CHECK(run.out == R"(migrated (2)
  added migration 0001
  renamed node gate → door

compatible (1)
  changed node start
      effects: (none) → set(name, "<b>`x`</b>")

text (1)
  changed node last
      cues: (none) → bell

compatible: 4 changes; none takes away what saves of z-first hold
)");
    CHECK_THAT(space.gate(scene<two>, {"diff", "z-first", "--format", "markdown"}).out,
               contains(R"(- `` effects: (none) → set(name, "<b>`x`</b>") ``)"));
    const Run breaking = space.gate(scene<renamed_only>, {"diff", "z-first", "--format", "json"});
    CHECK(breaking.status == 1);
    CHECK_THAT(breaking.out, contains(R"({"breaking":true)") &&
                                 contains(R"("id":"gate","change":"removed","impact":"breaking")"));
    CHECK(space.plotproof({"diff", "z-first", "data/releases/z-first.json"}).out ==
          "identical: nothing has changed since z-first\n");
    CHECK_THAT(space.plotproof({"diff", "z-first", "2"}).err, contains("the releases are z-first"));
}

TEST_CASE("Markdown for 10,000 changes fits a pull request's comment") {
    validation::Comparison comparison;
    const std::string id(200, 'n');
    for (int i = 0; i < 10'000; ++i) {
        const std::vector<FieldChange> fields(i < 8 ? 500 : 1,
                                              {"when", std::string(900, 'a'), "b"});
        comparison.changes.push_back({{Kind::node, id, Change::How::renamed, id, fields},
                                      static_cast<validation::Impact>(i % 4)});
        comparison.findings.push_back({{}, id, id});
    }
    const std::string text = tools::comparison_as_markdown(comparison, "1.0");
    CHECK(text.size() < 65'536);
    CHECK_THAT(text, contains("<b>text</b> (2500)") && contains(" more\n"));
}

} // namespace
} // namespace plotproof::tests
