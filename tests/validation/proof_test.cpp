// Faults that real games have shipped, each beside a mended twin, and what the oracle cannot reach.
#include "content/story.hpp"
#include "engine/play/stepper.hpp"
#include "engine/support/strings.hpp"
#include "tests/support/script.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;
using Type = NarrativeValueType;

constexpr const char* win = "<end_story>";

/// A report's IDs point into its story.
struct Proved : validation::Report {
    std::shared_ptr<const LinkedStory> story;
};

Proved proved(const Script& script, std::span<const validation::Release> releases = {}) {
    const auto story = script.link();
    REQUIRE(story);
    return {validation::check({.story = story, .releases = releases, .proof_budget = 20'000'000}),
            story};
}

Strings found(const Script& script, std::span<const validation::Release> releases = {}) {
    return outline(proved(script, releases).findings);
}

Script::Variable counter(const char* id, IntegerRange range = {}) {
    return {id, Type::integer, 0, range};
}

TEST_CASE("a menu that one way in leaves empty") {
    Script s;
    s.start = "s";
    s.variables = {{"p"}};
    s.nodes = {{"s",
                Exit::menu,
                {{.id = "a", .effects = {"set(p, true)"}, .to = "h"}, {.id = "b", .to = "h"}}},
               {"h", Exit::menu, {{.id = "x", .when = "p"}, {.id = "y", .when = "p"}}}};
    const auto findings = proved(s).findings;
    REQUIRE(outline(findings) == Strings{"dead-end h"});
    CHECK(findings[0].witness.value().actions.at(0).id == "b");
    s.nodes[1].ways[1].when = "!p";
    CHECK(found(s).empty());
}

TEST_CASE("backing out of a scene that cannot be entered again") {
    Script s;
    s.variables = {{"met"}};
    s.interactions = {
        {"visit", "!met", {"set(met, true)"}, "t"}, {"parley", "!met", {}, win}, {"wait"}};
    s.nodes = {{"t", Exit::menu, {{.id = "attack", .to = win}, {.id = "back_out"}}}};
    CHECK(found(s) == Strings{"softlock back_out"});
    s.nodes[0].ways[1].effects = {"set(met, false)"};
    CHECK(found(s).empty());
}

TEST_CASE("a conversation that goes round with no way out") {
    Script s;
    s.start = "s";
    s.nodes = {{"s", Exit::menu, {{.id = "ask", .to = "a"}, {.id = "bye"}}},
               {"a", Exit::menu, {{.id = "more", .to = "b"}}},
               {"b", Exit::menu, {{.id = "again", .to = "a"}}}};
    CHECK(found(s) == Strings{"softlock ask"});
    s.nodes[2].ways.push_back({.id = "enough"});
    CHECK(found(s).empty());
}

TEST_CASE("a guard that contradicts itself, and an arm that an earlier one shadows") {
    Script s;
    s.variables = {counter("stage", {0, 99}), {"early"}, {"late"}};
    s.interactions = {{"first", "!early", {"set(early, true)", "set(stage, 20)"}},
                      {"second", "early", {"set(late, true)", "set(stage, 30)"}},
                      {"x", "early && stage == 20 && stage == 30"},
                      {.id = "talk", .to = "fork"}};
    s.nodes = {{"fork", Exit::branch, {{.when = "early"}, {.when = "late"}, {}}, false}};
    const auto report = proved(s);
    REQUIRE(outline(report.findings) == Strings{"dead-arm fork", "never-available x"});
    CHECK(report.findings[0].message ==
          "node 'fork' never takes arm 2: an earlier arm holds whenever it does");
    CHECK(report.findings[1].message ==
          "choice 'x' is never available: `stage == 20 && stage == 30` never hold together there");
    CHECK(report.proof.value().unavailable_choices == std::vector<std::string_view>{"x"});
    s.interactions[2].when = "stage == 20 || stage == 30";
    std::swap(s.nodes[0].ways[0], s.nodes[0].ways[1]);
    CHECK(found(s).empty());
}

TEST_CASE("a quest whose last stage nothing sets") {
    Script s;
    s.quests = {{"q", {{"open", Outcome::none}, {"done", Outcome::completed}}}};
    s.interactions = {{"begin", "!started(q)", {"set_stage(open)"}}, {"finish", "started(q)"}};
    CHECK(found(s) == Strings{"uncompletable-quest q"});
    s.interactions[1].effects = {"set_stage(done)"};
    CHECK(found(s).empty());
}

TEST_CASE("a remainder of days may be negative, and of any size") {
    for (const char* when :
         {"(day - 30) % 7 == -3", "(day - 30) % 2000000000 == -3", "(0 - day) % 3 == -1"}) {
        Script s;
        s.interactions = {{"sleep", "always", {"advance_time()"}}, {"market", when}};
        CHECK(found(s).empty());
    }
}

TEST_CASE("a gain is endless only if it is free and pays for something") {
    Script s;
    s.variables = {{"n", NarrativeValueType::integer, 0, {0, 99}, true}};
    s.interactions = {{"gain", "always", {"set(n, n + 5)"}},
                      {"buy", "n >= 50", {"set(n, n - 50)"}}};
    CHECK(found(s) == Strings{"endless-gain gain"});
    s.interactions[0] = {"gain", "always", {}, "bet"};
    s.nodes = {{"bet",
                Script::Node::Exit::random,
                {{.effects = {"add(n, 5)"}}, {.effects = {"subtract(n, 5)"}}}}};
    CHECK(found(s).empty());
    s.nodes.clear();
    s.interactions = {{"insult", "n < 200", {"add(n, 1)"}},
                      {"apologize", "always", {"subtract(n, 2)"}}};
    CHECK(found(s).empty());
}

TEST_CASE("a counter that is taken down by more than it was put up") {
    Script s;
    s.variables = {counter("n", {0, 5}), {"on"}};
    s.interactions = {{"start", "!on", {"set(on, true)", "add(n, 1)"}},
                      {"finish", "on && n > 0", {"set(on, false)", "subtract(n, 2)"}}};
    CHECK(found(s) == Strings{"out-of-range finish"});
    s.interactions[1].effects[1] = "subtract(n, 1)";
    CHECK(found(s).empty());
}

TEST_CASE("a reward that can be claimed for ever is a fault only in a purse with a limit") {
    Script s;
    s.periods = {"am", "pm"};
    s.variables = {counter("money"), {"agreed"}};
    s.interactions = {{"agree", "!chosen(agree)", {"set(agreed, true)"}},
                      {"claim", "agreed && during(am)", {"add(money, 20)", "advance_time()"}},
                      {"wait", "always", {"advance_time()"}},
                      {"buy", "money >= 500", {"subtract(money, 500)"}, win},
                      {"leave", "always", {}, win}};
    CHECK(found(s).empty());
    s.variables[0].range = {0, 999};
    const auto report = proved(s);
    REQUIRE(outline(report.findings) == Strings{"out-of-range claim"});
    CHECK(report.findings[0].witness.value().is_refused);
    s.interactions[1].effects.emplace_back("set(agreed, false)");
    s.interactions[3] = {"buy", "money >= 20", {"subtract(money, 20)"}, win};
    CHECK(found(s).empty());
}

TEST_CASE("integers with no range need no help while play keeps them small") {
    Script s;
    s.variables = {counter("a"), counter("b"), counter("score")};
    s.interactions = {{"up", "a < 40", {"add(a, 3)"}},
                      {"down", "a > -7", {"subtract(a, 2)"}},
                      {"copy", "b != a", {"set(b, a)"}},
                      {"sum", "!chosen(sum)", {"add(score, b)", "add(score, a)"}},
                      {"high", "score > 83"},
                      {"higher", "score > 84"}};
    CHECK(found(s) == Strings{"never-available higher"});
}

TEST_CASE("an input or the host may give any number at all") {
    Script s;
    s.start = "ask";
    s.variables = {counter("guess"), counter("dlc")};
    s.variables[1].host = true;
    s.nodes = {{"ask", Exit::input, {{.to = "use"}}, true, {}, "guess"},
               {"use",
                Exit::menu,
                {{"exact", "guess == 1234567 && dlc == -5", {}, win},
                 {"more", "always", {"add(guess, 1)"}, win}}}};
    CHECK(found(s).empty());
    s.variables[0].range.max = INT32_MAX - 1;
    CHECK(found(s) == Strings{"out-of-range more"});
    s.nodes[1].ways[1].effects.clear();
    CHECK(found(s).empty());
}

TEST_CASE("the day goes on for ever") {
    Script s;
    s.periods = {"am", "pm"};
    s.weekdays = {"w1", "w2", "w3"};
    s.interactions = {{"wait", "always", {"advance_time()"}},
                      {"sail", "day >= 1000 && on(w2) && during(pm)", {}, win}};
    CHECK(found(s).empty());
    s.interactions[1].when = "day <= 30";
    CHECK(found(s) == Strings{"softlock wait"});
}

TEST_CASE("once a day, by remembering the day") {
    Script s;
    s.variables = {counter("last_gift"), {"liking", Type::integer, 0, {0, 3}, true}};
    s.interactions = {{"sleep", "always", {"advance_time()"}},
                      {"gift", "day > last_gift", {"set(last_gift, day)", "add(liking, 1)"}},
                      {"wed", "liking == 3", {}, win}};
    CHECK(found(s).empty());
    s.interactions.push_back({"rush", "liking == 3 && day <= 2"});
    CHECK(found(s) == Strings{"never-available rush"});

    s.interactions[1] = {
        "gift", "last_gift <= day", {"set(last_gift, day)", "add(last_gift, 3)", "add(liking, 1)"}};
    s.interactions[3].when = "liking == 3 && day <= 7";
    CHECK(found(s).empty());
    s.interactions[3].when = "liking == 3 && day <= 6";
    CHECK(found(s) == Strings{"never-available rush"});
    s.interactions.pop_back();
    s.interactions[1].when = "liking == 0 || last_gift == day";
    CHECK(found(s) == Strings{"softlock sleep"});
}

TEST_CASE("a new prerequisite strands the saves that have passed its scene") {
    Script s;
    s.start = "intro";
    s.nodes = {{"intro", Exit::jump, {{}}}};
    s.interactions = {{"wait"}, {.id = "leave", .to = win}};
    const std::vector<validation::Release> releases = {{"1.0", Manifest::of(s.link())}};
    s.variables = {{"briefed"}};
    s.nodes[0].effects = {"set(briefed, true)"};
    s.interactions[1].when = "briefed";
    CHECK(found(s).empty());
    CHECK(found(s, releases) == Strings{"stranded-save test"});
    SECTION("a migration mends it, by a mark that the old release never read") {
        s.migrations = {{"1", {}, "visited(intro)", {"set(briefed, true)"}}};
        CHECK(found(s, releases).empty());
    }
    SECTION("so does a way to catch up, which is then not reported as unused") {
        s.interactions.push_back({"catch_up", "!briefed", {"set(briefed, true)"}});
        CHECK(found(s) == Strings{"never-available catch_up"});
        CHECK(found(s, releases).empty());
    }
    SECTION("a migration that faults breaks saves") {
        s.items = {{"key"}};
        s.migrations = {{"1", {}, "always", {"take(key)"}}};
        CHECK(found(s, releases) == Strings{"breaks-saves 1"});
    }
}

constexpr Variable burned{"burned", false};
constinit const Module bridge = {
    .id = "m",
    .variables = {burned},
    .interactions = {{.id = "burn", .to = "fire"},
                     {.id = "cross", .when = !burned, .to = end_story}},
    .nodes = {{.id = "fire",
               .random = {{.to = end_conversation},
                          {.effects = {set(burned, true)}, .to = end_conversation}}}}};
constinit const Module meant = {.id = "meant",
                                .allow = {{"softlock", "fire", "Arson has its price."},
                                          {"proof-incomplete", "test", "Too slow."}}};
constinit const Story allowed = {.id = "test", .modules = {&bridge, &meant}};

TEST_CASE("a witness is printed, and written for replay and play") {
    const Workspace space;
    const Run run = space.gate(sandbox<bridge>, {"check", "--witnesses", "out"});
    CHECK_THAT(run.out, contains("node 'fire' can pass a point of no return: after it, no ending "
                                 "can be reached (cross) [softlock]") &&
                            contains("    choose burn\n    draw fire 2  <- the point of no "
                                     "return\n    => play is in the sandbox\n"));
    CHECK_THAT(space.gate(sandbox<bridge>, {"check", "--format=json"}).out,
               contains(R"("witness":["choose burn","draw fire 2"])"));
    CHECK(space.gate(sandbox<bridge>, {"replay", "out/softlock.fire.txt"}).status == 0);
    CHECK_THAT(
        space.gate(sandbox<bridge>, {"play", "--from", "out/softlock.fire.txt"}, ":state\n").out,
        contains("burned = true"));
}

TEST_CASE("an intended lockout can be allowed; an allowed incomplete proof stays incomplete") {
    const Workspace space;
    CHECK(space.gate(allowed, {"check"}).status == 0);
    space.write("plotproof.ini", "releases = r\nproof-budget = 200");
    const Run run = space.gate(allowed, {"check", "--format=json"});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, contains(R"("status":"incomplete")"));
    const Run release = space.gate(allowed, {"release", "1"});
    CHECK(release.status == 0);
    CHECK_THAT(release.out, contains("that the proof left open") && contains("recorded release 1"));
}

/// Three stats and a purse, all of which the best ending asks for when the days are up.
Script school(int days) {
    const auto stat = [](const char* id, int most) {
        return Script::Variable{id, Type::integer, 0, {0, most}, true};
    };
    Script s;
    s.periods = {"morning", "noon", "evening"};
    s.variables = {stat("wit", 100), stat("grit", 100), stat("money", 9999), stat("energy", 10)};
    s.quests = {{"club", {{"joined", Outcome::none}, {"led", Outcome::completed}}}};
    s.interactions = {
        {"study", "energy >= 2", {"add(wit, 1)", "subtract(energy, 2)", "advance_time()"}},
        {"train",
         "energy >= 3 && money >= 15",
         {"add(grit, 2)", "subtract(money, 15)", "subtract(energy, 3)", "advance_time()"}},
        {"work", "energy >= 4", {"add(money, 40)", "subtract(energy, 4)", "advance_time(2)"}},
        {"sleep", "always", {"set(energy, 10)", "advance_to(morning)"}},
        {"join", "!started(club)", {"set_stage(joined)"}},
        {"lead", "at_stage(joined) && grit >= 30 && wit >= 30", {"set_stage(led)"}},
        {.id = "exam",
         .when = "day >= " + std::to_string(days),
         .to = "result",
         .automatic = true}};
    s.nodes = {{"result",
                Exit::branch,
                {{.when = "wit >= 90 && grit >= 90 && money >= 5000", .to = win}, {.to = win}}}};
    return s;
}

TEST_CASE("a year of raising stats is played out, and a month is shown to be too short") {
    const auto found_in = [](int days) {
        const auto story = school(days).link();
        return outline(
            validation::check({.story = story, .proof_budget = proof::default_budget}).findings);
    };
    CHECK(found_in(365).empty());
    CHECK(found_in(30) == Strings{"dead-arm result"});
}

TEST_CASE("a quest is given all the time that it needs, but only by a deadline that ends play") {
    Script s;
    s.quests = {{"q", {{"open", Outcome::none}, {"done", Outcome::completed}}}};
    s.interactions = {{"begin", "!started(q)", {"set_stage(open)"}},
                      {"work", "at_stage(open)", {"advance_time(3)"}},
                      {"finish", "at_stage(open) && chosen(work)", {"set_stage(done)"}},
                      {"wait", "always", {"advance_time()"}},
                      {.id = "deadline", .when = "day >= 10", .to = win, .automatic = true}};
    CHECK(found(s).empty());
    s.interactions[2].when += " && day < 8";
    CHECK(found(s) == Strings{"stuck-quest q"});
}

TEST_CASE("where no ending can be reached at all, no move is blamed") {
    Script s;
    s.variables = {counter("keys", {0, 5})};
    s.interactions = {
        {"search", "keys < 2", {"add(keys, 1)"}}, {"wait"}, {"leave", "keys >= 3", {}, win}};
    const auto report = proved(s);
    REQUIRE(outline(report.findings) == Strings{"never-available leave", "softlock test"});
    const auto& softlock = *std::ranges::find(report.findings, std::string_view("softlock"),
                                              &validation::Finding::rule);
    CHECK_THAT(softlock.message, contains("cannot be finished at all"));
    CHECK(softlock.witness.value().actions.empty());
}

/// Spends most of the engine's silent steps on long laps, and then counts up to `count`. The shapes
/// differ in how their steps add up.
Script silent_count(std::string_view shape, int count) {
    constexpr int lap_nodes = 500;
    constexpr int laps = play::silent_step_limit / 2 / lap_nodes - 1;
    const std::string more = concat("n < ", count);
    Script s;
    s.start = "first";
    s.variables = {counter("n", {0, count}), counter("laps", {0, laps})};
    s.nodes = {{"first", Exit::jump, {{.to = "lap0"}}},
               {"loop",
                Exit::branch,
                {{.when = more, .effects = {"add(n, 1)"}, .to = "loop"}, {.to = win}},
                false},
               {"lap0",
                Exit::branch,
                {{.when = concat("laps < ", laps), .effects = {"add(laps, 1)"}, .to = "lap1"},
                 {.to = "loop"}},
                false}};
    for (int node = 1; node < lap_nodes; ++node) {
        s.nodes.push_back({concat("lap", node),
                           Exit::jump,
                           {{.to = concat("lap", (node + 1) % lap_nodes)}},
                           false});
    }
    if (shape == "to the sandbox") {
        s.nodes[1].ways[1].to = "<end_conversation>";
    } else if (shape == "from a choice, in a call") {
        s.nodes[0] = {"first", Exit::menu, {{.id = "go", .to = "caller"}}};
        s.nodes[1].ways[1].to = "<return_to_caller>";
        s.nodes.push_back({"caller", Exit::call, {{.to = win}}, false, {}, "lap0"});
    } else if (shape == "by an automatic interaction") {
        s.nodes[1].ways = {{}};
        s.interactions = {{.id = "tick", .when = more, .effects = {"add(n, 1)"}, .automatic = true},
                          {.id = "leave", .to = win}};
    }
    return s;
}

TEST_CASE("a silent count is endless from exactly where the engine refuses it") {
    const std::string shape = GENERATE("to the end", "to the sandbox", "from a choice, in a call",
                                       "by an automatic interaction");
    CAPTURE(shape);
    const auto is_refused = [&](int count) {
        Playthrough game =
            *Playthrough::start(LinkedStory::as_registry(silent_count(shape, count).link()), 0);
        const auto outcome = game.view().stop() == Stop::menu ? game.choose("go") : game.advance();
        return !outcome && outcome.error().cause == Refusal::Cause::endless_loop;
    };
    int most = 1;
    for (int stride = 2048; stride > 0; stride /= 2) {
        most += is_refused(most + stride) ? 0 : stride;
    }
    REQUIRE((!is_refused(most) && is_refused(most + 1)));
    const auto is_endless = [&](int count) {
        const auto report = proved(silent_count(shape, count));
        return std::ranges::count(report.findings, std::string_view("endless-loop"),
                                  &validation::Finding::rule) > 0;
    };
    CHECK(is_endless(most + 1));
    // So near the limit, the question may stay open.
    CHECK_FALSE(is_endless(most));
}

TEST_CASE("no budget makes a faulty story pass") {
    const auto story = linked(sandbox<bridge>);
    for (std::uint64_t budget = 0; budget < 40'000; budget += 1 + budget / 20) {
        REQUIRE(validation::check({.story = story, .proof_budget = budget})
                    .count(validation::Severity::error) > 0);
    }
}

TEST_CASE("the sample game is proved clean") {
    const auto report = validation::check(
        {.story = linked(saltmere::story), .proof_budget = proof::default_budget});
    CHECK(outline(report.findings).empty());
    CHECK(report.allowed == 0);
    CHECK(report.proof.value().unreachable_nodes.empty());
}

} // namespace
} // namespace plotproof::tests
