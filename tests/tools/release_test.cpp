#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"
#include "tools/output/diff_report.hpp"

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
      to: gate → door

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
