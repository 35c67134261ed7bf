#include "tests/support/playing.hpp"
#include "tests/support/random_patch.hpp"
#include "tests/support/stories.hpp"

#include <algorithm>

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;
using Type = NarrativeValueType;
using validation::Release;

Script released() {
    Script s;
    s.start = "menu";
    s.location = "quay";
    s.locations = {"quay", "inn", "moon"};
    s.periods = {"am", "pm"};
    s.variables = {{"trust", Type::integer, 0, {0, 9}, true}, {"flag"}};
    s.items = {{"coin", 0, 9, true}};
    s.quests = {
        {"job", {{"open", Outcome::none}, {"done", Outcome::completed}, {"unset", Outcome::none}}}};
    s.nodes = {{"menu",
                Exit::menu,
                {{.id = "reward",
                  .effects = {"give(coin)", "set_stage(done)"},
                  .to = "marker",
                  .once = true},
                 {.id = "chat",
                  .effects = {"add(trust, 1)", "move_to(inn)", "advance_time()", "set_stage(open)"},
                  .to = "caller"},
                 {.id = "bye", .when = "visited(marker)", .to = "<end_story>"}}},
               {"marker", Exit::jump, {{.to = "relay"}}, false},
               {"relay", Exit::jump, {{.to = "menu"}}, false},
               {"caller", Exit::call, {{.to = "menu"}}, false, {}, "aside"},
               {"aside", Exit::jump, {{.to = "<return_to_caller>"}}},
               {"orphan", Exit::jump, {{.to = "menu"}}}};
    s.migrations = {{"m1", {"renamed<ItemId>(gold, coin)"}, "trust > 8", {"give(coin)"}}};
    return s;
}

validation::Findings breaks(std::span<const Release> releases, const Script& script) {
    const auto story = script.link();
    REQUIRE(story);
    auto findings =
        validation::check(
            {.story = story, .releases = releases, .proof_budget = proof::default_budget})
            .findings;
    std::erase_if(findings, [](const validation::Finding& finding) {
        return finding.rule != "breaks-saves";
    });
    return findings;
}

validation::Findings breaks(const Script& script) {
    return breaks(std::vector{Release{"1.0", Manifest::of(released().link())}}, script);
}

TEST_CASE("a renamed ID that saves hold is recognised, and its migration mends it") {
    const auto [id, type] = GENERATE(table<std::string, std::string>({{"menu", "NarrativeNodeId"},
                                                                      {"caller", "NarrativeNodeId"},
                                                                      {"aside", "NarrativeNodeId"},
                                                                      {"marker", "NarrativeNodeId"},
                                                                      {"reward", "ChoiceId"},
                                                                      {"trust", "VariableId"},
                                                                      {"flag", "VariableId"},
                                                                      {"job", "QuestId"},
                                                                      {"open", "StageId"},
                                                                      {"quay", "LocationId"},
                                                                      {"inn", "LocationId"},
                                                                      {"pm", "PeriodId"}}));
    Script script = released();
    script.rename(id, "something.else");
    const auto findings = breaks(script);
    REQUIRE(outline(findings) == Strings{"breaks-saves " + id});
    CHECK_THAT(findings[0].help,
               contains("renamed<" + type + ">(\"" + id + "\", \"something.else\")"));
    script.migrations.push_back({"m2", {"renamed<" + type + ">(" + id + ", something.else)"}});
    CHECK(breaks(script).empty());
}

TEST_CASE("changes that no save can notice pass") {
    Script script = released();
    SECTION("IDs that saves do not hold, or whose marks nothing tests") {
        script.rename(GENERATE("relay", "orphan", "chat", "moon", "unset"), "other");
    }
    SECTION("a choice inserted ahead of the others") {
        script.nodes[0].ways.insert(script.nodes[0].ways.begin(),
                                    {.id = "new", .to = "menu", .once = true});
    }
    SECTION("a once-only choice replaced by an unrelated one") {
        script.nodes[0].ways[0] = {.id = "ask", .to = "relay", .once = true};
    }
    SECTION("a wider range") { script.variables[0].range.max = 99; }
    SECTION("a released migration that follows a later rename") {
        script.rename("coin", "cash");
        script.migrations[0].ids = {
            GENERATE("renamed<ItemId>(gold, coin)", "renamed<ItemId>(gold, cash)")};
        script.migrations.push_back({"m2", {"renamed<ItemId>(coin, cash)"}});
    }
    SECTION("a released migration that follows a later drop") {
        script.items.clear();
        script.nodes[0].ways[0].effects.clear();
        script.migrations = {{"m1", {"renamed<ItemId>(gold, coin)"}},
                             {"m2", {"dropped<ItemId>(coin)"}}};
    }
    CHECK(breaks(script).empty());
}

TEST_CASE("other changes that break saves") {
    Script script = released();
    std::string subject;
    SECTION("a changed type") { script.variables[1] = {subject = "flag", Type::text}; }
    SECTION("a narrowed limit") { script.items[0] = {subject = "coin", 0, 5, true}; }
    SECTION("a narrowed range that a migration mends only in part") {
        subject = "trust";
        script.variables[0].range.max = 5;
        script.migrations.push_back({"m2", {}, "trust > 5", {"set(trust, 5)"}});
        CHECK(breaks(script).empty());
        script.migrations.back().when =
            GENERATE("trust > 6", "trust > 5 && trust != 7", "trust > 5 && flag");
    }
    SECTION("a caller that no longer calls") {
        script.nodes[3] = {subject = "caller", Exit::jump, {{.to = "menu"}}};
    }
    SECTION("a stop dropped and not redirected") {
        script.rename(subject = "aside", "other");
        script.migrations.push_back({"m2", {"dropped<NarrativeNodeId>(aside)"}});
    }
    SECTION("a stage moved to another quest") {
        script.quests[0].stages.erase(script.quests[0].stages.begin());
        script.quests.push_back({"other", {{subject = "open", Outcome::none}}});
    }
    SECTION("a released migration removed or altered") {
        subject = "m1";
        switch (GENERATE(0, 1, 2, 3)) {
        case 0: script.migrations.clear(); break;
        case 1: script.migrations[0].ids = {"dropped<ItemId>(gold)"}; break;
        case 2: script.migrations[0].when = "trust > 7"; break;
        default: script.migrations[0].effects.clear();
        }
    }
    CHECK(outline(breaks(script)) == Strings{"breaks-saves " + subject});
}

/// Adds the saves of some random play from each game.
void play_on(Dice& dice, Playthrough game, Strings& saves) {
    for (int step = 0; step < 12; ++step) {
        if (std::ranges::find(saves, game.save()) == saves.end()) {
            saves.push_back(game.save());
        }
        if (const auto outcome = play_at_random(dice, game);
            !outcome && outcome.error().cause == Refusal::Cause::endless_loop) {
            return;
        }
    }
}

TEST_CASE("if the gate passes, every old save loads, also one carried through each release") {
    int passed = 0;
    for (unsigned seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Script script = random_story(dice);
        std::vector<Release> releases;
        Strings saves;
        for (; releases.size() < 4 && breaks(releases, script).empty();
             script = random_patch(dice, script)) {
            passed += releases.empty() ? 0 : 1;
            releases.push_back({"r", Manifest::of(script.link())});
            const Registry registry = LinkedStory::as_registry(releases.back().manifest.story);
            for (const std::string& save : Strings(saves)) {
                const auto game = Playthrough::load(registry, save);
                // Running on may meet a fault that a new game has too, and that is reported as
                // such.
                if (!game && game.error().message.find("cannot go on") == std::string::npos &&
                    releases.size() == 2) {
                    FAIL(game.error().message);
                }
                if (!game && game.error().cause != ReadError::Cause::migration_failed) {
                    FAIL(game.error().message);
                }
                if (game && dice.percent(15)) {
                    play_on(dice, *game, saves);
                }
            }
            if (const auto game = Playthrough::start(registry, seed)) {
                play_on(dice, *game, saves);
            }
        }
    }
    CHECK(passed > 300);
}

} // namespace
} // namespace plotproof::tests
