#include "engine/canonical/canonical.hpp"
#include "fingerprints/manifest.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

constexpr Variable flag{"flag", true};
constexpr Variable level{"level", 1, {.min = -3, .max = 3, .clamped = true}};
constexpr Variable name{"name", "é \"x\"\n", {.host = true}};
constexpr Variable awkward{"day", 0};

constinit const Module everything =
    {.id = "everything",
     .variables = {flag, level, name, awkward},
     .characters = {{.id = "mira", .name = "cast.mira"}},
     .locations = {{.id = "quay"}},
     .items = {{.id = "coin", .initial = 1, .limit = 9, .clamped = true}},
     .quests = {{.id = "job",
                 .stages = {{.id = "job.open", .journal = "note"},
                            {.id = "job.done", .outcome = Outcome::completed}}}},
     .interactions = {{.id = "wait",
                       .cues = {"tick"},
                       .when = !(at("quay") || during("night")) && on("monday"),
                       .shown = always,
                       .once = true,
                       .automatic = true,
                       .effects = {advance_time(), advance_time(level), advance_to("dawn")},
                       .to = end_conversation}},
     .nodes =
         {{.id = "start",
           .speaker = "mira",
           .cues = {"b", "a"},
           .effects = {set(flag, false), set(name, "a\\b"), set(level, day), add(level, -1),
                       subtract(awkward, count("coin"))},
           .choices =
               {{.id = "z", .label = "label.z", .when = 2 <= level || name != "", .to = following},
                {.id = "a",
                 .when = has("coin") && !has("coin", 3) && !(awkward > level),
                 .effects = {give("coin"), take("coin", 2), move_to("quay"), set_stage("job.open")},
                 .to = "dice"}}},
          {.id = "fork",
           .line = "dialogue.fork.line",
           .branch = {{.when = visited("start") && chosen("z"), .to = "ask"}, {.to = end_story}}},
          {.id = "dice", .random = {{.weight = 2, .to = "sub"}, {.to = "ask"}}},
          {.id = "ask", .input = name, .to = end_story},
          {.id = "sub", .line = silent, .call = "back", .to = end_story},
          {.id = "back", .to = return_to_caller}},
     .invariants = {{.id = "law", .holds = !failed("job") || never}},
     .goals = {{.id = "aim",
                .reach = completed("job"),
                .open_while = started("job") && at_stage("job.open")}},
     .migrations = {{.id = "0001",
                     .ids = {renamed<authoring::ItemId>("gold", "coin"),
                             dropped<authoring::VariableId>("old"), redirected("cut", "start")},
                     .when = flag,
                     .effects = {give("coin")}}}};
constinit const Story golden = {.id = "golden",
                                .start = "start",
                                .location = "quay",
                                .periods = {"night", "dawn"},
                                .weekdays = {"monday"},
                                .modules = {&everything}};

TEST_CASE("fingerprints are XXH3-128 as xxhsum spells it") {
    CHECK(Fingerprint::of("abc").hex() == "06b05ab6733a618578af5f94892f3950");
}

TEST_CASE("the canonical form of every construct is pinned") {
    const std::string pinned = read_source("tests/fixtures/manifest_format_1.json");
    CHECK(write_manifest(linked(golden)->model()) == pinned);
    CHECK(write_manifest(read_manifest(pinned)->model()) == pinned);
}

TEST_CASE("spelling out a default changes no fingerprint") {
    constexpr static Variable plain{"n", 0};
    constexpr static Variable spelled{"n", 0, {.min = -2147483647 - 1, .max = 2147483647}};
    static constinit const Module terse = {
        .id = "terse",
        .variables = {plain},
        .items = {{.id = "coin"}},
        .nodes = {{.id = "start",
                   .choices = {{.id = "go",
                                .when = plain > 0 && (has("coin") && plain < 9),
                                .effects = {give("coin")},
                                .to = following}}},
                  {.id = "dice", .random = {{.to = end_story}}}}};
    static constinit const Module wordy = {
        .id = "wordy",
        .variables = {spelled},
        .items = {{.id = "coin", .name = "item.coin", .initial = 0, .limit = 1}},
        .nodes = {{.id = "dice", .line = silent, .random = {{.weight = 1, .to = end_story}}},
                  {.id = "start",
                   .line = "dialogue.start.line",
                   .choices = {{.id = "go",
                                .label = "choice.go",
                                .when = 9 > spelled && !!(spelled > 0) && count("coin") >= 1,
                                .shown = never,
                                .once = false,
                                .effects = {give("coin", 1)},
                                .to = "dice"}}}},
        .allow = {{"dead-end", "start", "It is meant."}}};
    CHECK(write_manifest(linked(scene<terse>)->model()) ==
          write_manifest(linked(scene<wordy>)->model()));
}

} // namespace
} // namespace plotproof::tests
