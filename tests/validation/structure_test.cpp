#include "tests/support/stories.hpp"

namespace plotproof::tests {
namespace {

template <const Module& M> Strings found() { return outline(structure_findings(scene<M>)); }

constexpr Variable flag{"flag", false, {.read_by_host = true}};
constexpr Variable level{"level", 0, {.read_by_host = true}};

TEST_CASE("a misspelled reference is one finding") {
    static constinit const Module m = {
        .id = "m",
        .variables = {flag},
        .characters = {{.id = "mira"}},
        .items = {{.id = "coin"}},
        .nodes = {{.id = "start",
                   .speaker = "mria",
                   .effects = {give("coins"), set(Variable{"falg", false}, true)},
                   .to = "celar"},
                  {.id = "cellar", .branch = {{.when = flag, .to = "deep"}, {.to = "cellar"}}},
                  {.id = "deep", .to = end_story}}};
    CHECK(found<m>() == Strings(4, "unknown-reference start"));
    CHECK(structure_findings(scene<m>)[0].message ==
          "node 'start' names the unknown character 'mria'; did you mean 'mira'?");
}

TEST_CASE("a misspelled definition is one finding, however many use it") {
    static constinit const Module typo = {
        .id = "m",
        .nodes = {
            {.id = "start", .choices = {{.id = "a", .to = "cellar"}, {.id = "b", .to = "cellar"}}},
            {.id = "celar", .to = end_story}}};
    CHECK(found<typo>() == Strings{"unknown-reference a"});
    static constinit const Module capital = {
        .id = "m", .nodes = {{.id = "start", .to = "cellar"}, {.id = "Cellar", .to = end_story}}};
    CHECK(found<capital>() == Strings{"invalid-id Cellar"});
}

TEST_CASE("an unrelated orphan is still reported beside an unknown reference") {
    static constinit const Module m = {
        .id = "m", .nodes = {{.id = "start", .to = "nowhere"}, {.id = "attic", .to = end_story}}};
    CHECK(found<m>() == Strings{"unknown-reference start", "unreachable-node attic"});
}

TEST_CASE("every kind of reference is checked") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {
            {.id = "start",
             .effects = {set_stage("e1"), move_to("e2"), advance_to("e3"), take("e4", count("e5"))},
             .branch = {{.when = visited("c1") && chosen("c2") && at("c3") && during("c4") &&
                                 on("c5") && at_stage("c6") && started("c7") && completed("c8") &&
                                 failed("c9") && flag && level > 1,
                         .to = end_story}}}}};
    CHECK(found<m>() == Strings(16, "unknown-reference start"));
}

TEST_CASE("a duplicate shows every place") {
    static constinit const Module a = {
        .id = "a",
        .variables = {flag},
        .nodes = {{.id = "start", .effects = {set(flag, true)}, .to = end_story}}};
    static constinit const Module b = {.id = "b",
                                       .variables = {flag},
                                       .nodes = {{.id = "start", .to = following},
                                                 {.id = "next", .to = end_story},
                                                 {.id = "start", .to = end_story}}};
    static constinit const Story both = {.id = "s", .start = "start", .modules = {&a, &b}};
    const auto findings = structure_findings(both);
    REQUIRE(outline(findings) == Strings{"duplicate-id flag", "duplicate-id start"});
    CHECK(findings[0].related.back().note == "listed by module 'b'");
    CHECK(findings[1].related.size() == 2);

    static constinit const Story twice = {
        .id = "s", .start = "start", .periods = {"dawn", "dawn"}, .modules = {&a, &a}};
    CHECK(outline(structure_findings(twice)) == Strings{"duplicate-id a", "duplicate-id dawn"});
}

TEST_CASE("choices and interactions share their IDs, and other kinds do not") {
    static constinit const Module m = {
        .id = "m",
        .interactions = {{.id = "go", .to = "start"}},
        .nodes = {{.id = "start",
                   .choices = {{.id = "go", .to = end_story}, {.id = "start", .to = end_story}}}}};
    CHECK(found<m>() == Strings{"duplicate-id go"});
}

TEST_CASE("keys, cues and old IDs are spelled like IDs") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {{.id = "start", .line = "Hello!", .cues = {""}, .to = end_story}},
        .migrations = {{.id = "1", .ids = {dropped<authoring::ItemId>("Old")}}}};
    CHECK(found<m>() == Strings{"invalid-id 1", "invalid-id start", "invalid-id start"});
}

TEST_CASE("values are checked") {
    static constexpr Variable empty{"empty", 0, {.min = 1, .max = -1}};
    static constinit const Module m = {
        .id = "m",
        .variables = {empty},
        .items = {{.id = "coin", .initial = 2}},
        .nodes = {{.id = "start",
                   .effects = {add(empty, -1)},
                   .choices = {{.id = "a", .effects = {give("coin", 0)}, .to = "dice"},
                               {.id = "b", .effects = {advance_time(-1)}, .to = "dice"},
                               {.id = "c", .automatic = true, .to = "dice"},
                               {.id = "d", .when = has("coin", 0), .to = "dice"}}},
                  {.id = "dice", .random = {{.weight = 0, .to = end_story}}}},
        .allow = {{"dead-end", "start", " "}}};
    CHECK(found<m>() == Strings{"invalid-value a", "invalid-value b", "invalid-value c",
                                "invalid-value coin", "invalid-value d", "invalid-value dice",
                                "invalid-value empty", "invalid-value m"});
}

TEST_CASE("exits are checked, and a surplus exit still leads somewhere") {
    static constinit const Module m = {
        .id = "m",
        .variables = {level},
        .interactions = {{.id = "i", .to = following}},
        .nodes = {{.id = "start",
                   .choices = {{.id = "a"}, {.id = "b", .to = "ask"}},
                   .branch = {{.to = "arms"}},
                   .to = "both"},
                  {.id = "ask", .input = level},
                  {.id = "arms", .random = {{}, {}}},
                  {.id = "both", .input = level, .call = "back", .to = end_story},
                  {.id = "back", .to = return_to_caller}}};
    CHECK(found<m>() == Strings{"conflicting-exits both", "conflicting-exits start",
                                "missing-exit a", "missing-exit arms", "missing-exit ask",
                                "missing-exit i"});
}

TEST_CASE("calls that nest, repeat or leave the conversation are no recursion") {
    static constinit const Module m = {
        .id = "m",
        .interactions = {{.id = "again", .to = "start"}},
        .nodes = {{.id = "start", .call = "outer", .to = following},
                  {.id = "twice", .call = "outer", .to = "start"},
                  {.id = "outer", .call = "inner", .to = return_to_caller},
                  {.id = "inner",
                   .choices = {{.id = "back", .to = return_to_caller},
                               {.id = "out", .to = end_conversation}}}}};
    CHECK(found<m>().empty());
}

TEST_CASE("recursion through a second call is found") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {{.id = "start", .call = "a", .to = end_story},
                  {.id = "a", .call = "b", .to = return_to_caller},
                  {.id = "b",
                   .choices = {{.id = "back", .to = return_to_caller}, {.id = "on", .to = "a"}}}}};
    CHECK(found<m>() == Strings{"recursive-call a"});
}

TEST_CASE("a return is stray only where edges reach it without a call") {
    static constinit const Module m = {
        .id = "m",
        .interactions = {{.id = "i", .to = return_to_caller}},
        .nodes = {
            {.id = "start",
             .choices = {{.id = "back", .to = return_to_caller}, {.id = "on", .to = "caller"}}},
            {.id = "caller", .call = "last", .to = "after"},
            {.id = "last", .to = end_story},
            {.id = "after", .to = return_to_caller}}};
    CHECK(found<m>() == Strings{"stray-return back", "stray-return i", "unreachable-node after"});
}

TEST_CASE("rename chains are followed in migration order") {
    using authoring::NarrativeNodeId;
    static constinit const Module sound = {
        .id = "m",
        .nodes = {{.id = "start", .to = end_story}, {.id = "landing", .to = end_story}},
        .migrations = {
            {.id = "2",
             .ids = {renamed<NarrativeNodeId>("c", "start"), renamed<NarrativeNodeId>("b", "c"),
                     dropped<NarrativeNodeId>("y")}},
            {.id = "1",
             .ids = {renamed<NarrativeNodeId>("a", "b"), renamed<NarrativeNodeId>("x", "y"),
                     redirected("cut", "landing")}}}};
    CHECK(found<sound>().empty());
    static constinit const Module broken = {
        .id = "m",
        .nodes = {{.id = "start", .to = end_story}},
        .migrations = {
            {.id = "1", .ids = {renamed<NarrativeNodeId>("b", "start")}},
            {.id = "2", .ids = {renamed<NarrativeNodeId>("a", "b")}},
            {.id = "3", .ids = {dropped<NarrativeNodeId>("start")}},
            {.id = "4", .ids = {renamed<NarrativeNodeId>("p", "p")}},
            {.id = "5",
             .ids = {dropped<NarrativeNodeId>("q"), renamed<NarrativeNodeId>("q", "start")}}}};
    CHECK(found<broken>() == Strings{"invalid-migration 2", "invalid-migration 3",
                                     "invalid-migration 4", "invalid-migration 5"});
}

TEST_CASE("a cut-off region is reported once, at its first node") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {{.id = "start", .to = end_story},
                  {.id = "tail", .to = end_story},
                  {.id = "ring.z", .to = following},
                  {.id = "ring.a", .random = {{.to = "ring.z"}, {.to = "tail"}}}}};
    CHECK(found<m>() == Strings{"unreachable-node ring.z"});
}

TEST_CASE("inputs, the host and migrations write variables too") {
    static constexpr Variable hosted{"hosted", false, {.host = true}};
    static constinit const Module m = {.id = "m",
                                       .variables = {flag, level, hosted},
                                       .nodes = {{.id = "start", .input = level, .to = end_story}},
                                       .goals = {{.id = "g", .reach = flag && hosted && level > 1}},
                                       .migrations = {{.id = "1", .effects = {set(flag, true)}}}};
    CHECK(found<m>().empty());
}

TEST_CASE("what the engine refuses cannot be allowed") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {{.id = "start"}},
        .allow = {{"missing-exit", "start", "Later."}, {"no-such-rule", "start", "Typo."}}};
    CHECK(found<m>() == Strings{"missing-exit start", "unused-allowance m", "unused-allowance m"});
}

} // namespace
} // namespace plotproof::tests
