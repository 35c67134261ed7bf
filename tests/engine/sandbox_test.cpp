// Sums, conditional effects, cooldowns, guarded draws, constants and cues with values.
#include "fingerprints/manifest.hpp"
#include "tests/support/playing.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

#include <set>

namespace plotproof::tests {
namespace {

constexpr Variable cash{"cash", -7};
constexpr Variable result{"result", 0};
constexpr Variable rich{"rich", false};
constexpr Variable met{"met", false, {.read_by_host = true}};
constexpr Constant fare{"fare", 150};
constexpr Effects pay_fare = {subtract(cash, fare), give("ticket")};

constinit const Module lane =
    {.id = "lane",
     .variables = {cash, result, rich, met},
     .characters = {{.id = "mira", .present = !rich}},
     .items = {{.id = "ticket", .limit = 9}},
     .quests = {{.id = "job", .stages = {{.id = "job.open"}}, .repeatable = true}},
     .interactions =
         {{.id = "halve", .effects = {set(result, cash / 2)}, .to = end_conversation},
          {.id = "rest", .effects = {set(result, cash % 4)}, .to = end_conversation},
          {.id = "wide",
           .effects = {set(result, (cash * 2'000'000'000 - day) / 1'000'000'000)},
           .to = end_conversation},
          {.id = "mix",
           .when = 10 - cash > day % 7,
           .effects = {set(result, 2 * (day - cash) + fare - day), set(rich, result >= 165),
                       set(met, rich)},
           .to = end_conversation},
          {.id = "greet",
           .effects = {only_if(!met, set(met, true), add(result, 1)), effects_of(pay_fare)},
           .to = end_conversation},
          {.id = "nap", .cues = {cue("yawn", 3)}, .shown = always, .cooldown = 2, .to = "hello"},
          {.id = "sleep", .effects = {advance_time()}, .to = end_conversation},
          {.id = "roll", .to = "dice"}},
     .nodes = {{.id = "hello",
                .speaker = "mira",
                .cues = {"rain", cue("show", "mi\"ra", -2, fare)},
                .to = end_conversation,
                .expects = day >= 1},
               {.id = "dice",
                .random = {{.weight = 1000, .when = rich, .to = "hello"},
                           {.when = met, .effects = {set(result, 1)}, .to = end_conversation},
                           {.when = met, .effects = {set(result, 2)}, .to = end_conversation}}}},
     .constants = {fare}};

Playthrough new_lane(std::uint64_t seed = 0) {
    return *Playthrough::start(*Registry::link(sandbox<lane>), seed);
}

int result_of(Playthrough& game, const char* choice) {
    REQUIRE(game.choose(choice));
    return game.view()
        .variable("result")
        .value_or(NarrativeValue::integer(0))
        .as_integer()
        .value_or(0);
}

TEST_CASE("division truncates, and a sum is worked out in 64 bits") {
    Playthrough game = new_lane();
    CHECK(result_of(game, "halve") == -3);
    CHECK(result_of(game, "rest") == -3);
    CHECK(result_of(game, "wide") == -14);
    CHECK(result_of(game, "mix") == 165);
    CHECK(game.view().variable("met") == NarrativeValue::boolean(true));
}

TEST_CASE("only_if tests once, and a joined list runs either way") {
    Playthrough game = new_lane();
    CHECK(result_of(game, "greet") == 1);
    CHECK(result_of(game, "greet") == 1);
    CHECK(game.view().count("ticket") == 2);
    CHECK(game.view().variable("cash") == NarrativeValue::integer(-307));
    CHECK(game.view().constant("fare") == 150);
}

TEST_CASE("a cooldown counts days, through saves and rollback") {
    Playthrough game = new_lane();
    REQUIRE(game.choose("nap"));
    REQUIRE(game.advance());
    CHECK(game.view().days_left("nap") == 2);
    CHECK(!game.choose("nap"));
    REQUIRE(game.choose("sleep"));

    const Registry registry = *Registry::link(sandbox<lane>);
    const std::string save = game.save();
    CHECK(Playthrough::load(registry, save)->view().days_left("nap") == 1);
    const auto forged = Playthrough::load(registry, replaced(save, R"("nap":1)", R"("nap":3)"));
    CHECK(forged.error().cause == ReadError::Cause::out_of_range);

    REQUIRE(game.choose("sleep"));
    CHECK(game.save().find("cooldowns") == std::string::npos);
    REQUIRE(game.choose("nap"));
    REQUIRE(game.roll_back(2));
    CHECK(game.save() == save);
}

TEST_CASE("a draw is among the arms that apply, and is a dead end if none does") {
    std::set<int> results;
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        Playthrough game = new_lane(seed);
        CHECK(game.choose("roll").error().cause == Refusal::Cause::dead_end);
        REQUIRE(game.choose("greet"));
        results.insert(result_of(game, "roll"));
        CHECK(game.view().stop() == Stop::sandbox);
    }
    CHECK(results == std::set{1, 2});
}

TEST_CASE("a cue's values reach the game in events and in the view") {
    Playthrough game = new_lane();
    const auto events = game.choose("nap");
    const std::vector shown = {NarrativeValue::text("mi\"ra"), NarrativeValue::integer(-2),
                               NarrativeValue::integer(150)};
    std::vector<std::vector<NarrativeValue>> sent;
    for (const Event& happened : *events) {
        std::visit(
            [&](const auto& each) {
                if constexpr (requires { each.cue_values; }) {
                    sent.insert(sent.end(), each.cue_values.begin(), each.cue_values.end());
                }
            },
            happened);
    }
    CHECK(sent == decltype(sent){{NarrativeValue::integer(3)}, {}, shown});
    CHECK(game.view().cues()[1] == "show");
    CHECK(game.view().cue_values()[1] == shown);
}

TEST_CASE("a sum or effect that the engine cannot hold is reported at its definition") {
    constexpr static auto many = met && rich && cash > 1 && cash > 2 && cash > 3 && cash > 4 &&
                                 day > 5 && day > 6 && day > 7;
    static constinit const Module m = {
        .id = "m",
        .variables = {cash, rich, met},
        .interactions = {
            {.id = "square", .when = cash * cash > 1, .to = end_story},
            {.id = "zero", .effects = {set(cash, cash / 0)}, .to = end_story},
            {.id = "long", .effects = {only_if(met, set(rich, many && met))}, .to = end_story},
            {.id = "named",
             .effects = {only_if(met, set(rich, many)), set(met, true)},
             .to = end_story}}};
    CHECK(outline(structure_findings(sandbox<m>)) ==
          Strings{"invalid-value long", "invalid-value square", "invalid-value zero"});
}

TEST_CASE("a walkthrough can name a constant") {
    const Workspace workspace;
    workspace.write("walk.txt", "choose greet\nexpect cash == -7 - fare && !(fare < 150)\n");
    CHECK(workspace.gate(sandbox<lane>, {"replay", workspace.path("walk.txt")}).status == 0);
}

TEST_CASE("the sandbox constructs keep their bytes in a manifest") {
    const std::string pinned = read_source("tests/fixtures/manifest_format_1_sandbox.json");
    CHECK(write_manifest(linked(sandbox<lane>)->model()) == pinned);
    const Workspace workspace;
    workspace.write("story.json", pinned);
    CHECK(workspace.gate(sandbox<lane>, {"fingerprint", "--check", workspace.path("story.json")})
              .status == 0);
}

} // namespace
} // namespace plotproof::tests
