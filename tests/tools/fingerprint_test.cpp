#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

constexpr Variable affinity{"affinity", 0};
constinit const Module before = {
    .id = "m",
    .variables = {affinity},
    .characters = {{.id = "bram"}},
    .nodes = {{.id = "start",
               .choices = {{.id = "ask", .when = affinity >= 2, .to = end_story},
                           {.id = "bye", .to = end_story},
                           {.id = "cut", .to = end_story}}}}};
constinit const Module after = {
    .id = "m",
    .variables = {affinity},
    .characters = {{.id = "mira"}},
    .nodes = {{.id = "start",
               .speaker = "mira",
               .choices = {{.id = "new", .effects = {add(affinity, 1)}, .to = "start"},
                           {.id = "bye", .to = end_story},
                           {.id = "ask", .when = affinity >= 3, .to = end_story}}}}};

TEST_CASE("a manifest is written, compared, and diffed in the author's terms") {
    const Workspace space;
    const Run written = space.gate(scene<before>, {"fingerprint", "--output", "old.json"});
    CHECK(written.out.size() == 33);
    space.write("old.json", windows_style(space.read("old.json")));
    CHECK(space.gate(scene<before>, {"fingerprint", "--check", "old.json"}).out == written.out);
    CHECK(space.gate(scene<after>, {"fingerprint", "--check", "old.json"}).status == 1);

    const std::string changes = space.gate(scene<after>, {"diff", "old.json"}).out;
    for (const char* line :
         {"removed character bram", "added character mira", "changed node start",
          "speaker: (none) → mira", "choices[ask].when: affinity >= 2 → affinity >= 3",
          "choices[cut]: removed {to: end_story}",
          "choices[new]: added {effects: add(affinity, 1); to: start}",
          "choices.order: ask, bye, cut → new, bye, ask"}) {
        CHECK_THAT(changes, contains(line));
    }
    space.gate(scene<after>, {"fingerprint", "--output", "new.json"});
    CHECK(space.plotproof({"diff", "old.json", "new.json"}).out == changes);
}

TEST_CASE("a damaged manifest exits 2 with its cause") {
    const Workspace space;
    space.gate(scene<before>, {"fingerprint", "--output", "m.json"});
    const std::string good = space.read("m.json");
    const std::size_t second = good.find('\n') + 1;
    const std::string line = good.substr(second, good.find('\n', second) + 1 - second);
    const std::pair<std::string, std::string> cases[] = {
        {good.substr(0, good.size() / 2), "truncated"},
        {"", "m.json:1: the file is empty"},
        {replaced(good, ">= 2", ">= 3"), "m.json:3: node 'start' does not match its fingerprint"},
        {replaced(good, line, ""), "the story's fingerprint does not match"},
        {replaced(good, line, line + line), "m.json:3: character 'bram' is listed twice"},
        {replaced(good, line, "<<<<<<< HEAD\n" + line),
         "m.json:2: holds an unresolved merge conflict"},
        {replaced(good, "\"format\":1", R"("format":2,"novelty":1)"), "from a newer Plotproof"},
        {replaced(good, "{}", std::string(5000, '[')), "nested deeper"},
        {replaced(good, "affinity >= 2", std::string(5000, '(')), "levels of nesting"},
        {"[1]", "not a Plotproof manifest"},
    };
    for (const auto& [text, message] : cases) {
        space.write("m.json", text);
        const Run run = space.gate(scene<before>, {"fingerprint", "--check", "m.json"});
        CHECK(run.status == 2);
        CHECK_THAT(run.err, contains(message));
    }
    CHECK_THAT(space.gate(scene<before>, {"diff", "absent.json"}).err, contains("absent.json"));
}

TEST_CASE("content with defects has no fingerprint, and the old manifest stays") {
    static constinit const Module broken = {.id = "m", .nodes = {{.id = "start"}}};
    const Workspace space;
    space.write("m.json", "old");
    const Run run = space.gate(scene<broken>, {"fingerprint", "--output", "m.json"});
    CHECK(run.status == 1);
    CHECK_THAT(run.err, contains("[missing-exit]"));
    CHECK(space.read("m.json") == "old");
}

} // namespace
} // namespace plotproof::tests
