#include "tests/support/playing.hpp"
#include "tests/support/stories.hpp"

namespace plotproof::tests {
namespace {

using Cause = Refusal::Cause;

constexpr Variable flag{"flag", false};
constexpr Variable level{"level", 0, {.min = -2, .max = 2}};
constexpr Variable mood{"mood", 0, {.min = -2, .max = 2, .clamped = true}};
constexpr Variable bonus{"bonus", false, {.host = true}};

Playthrough begin(const Story& story, std::uint64_t seed = 0) {
    return *Playthrough::start(*Registry::link(story), seed);
}

TEST_CASE("play stops at lines, menus and inputs, and passes through silent nodes") {
    static constinit const Module m = {
        .id = "m",
        .variables = {level},
        .characters = {{.id = "mira"}},
        .nodes = {{.id = "start", .line = silent, .effects = {set(level, 1)}, .to = following},
                  {.id = "hello", .speaker = "mira", .cues = {"wave"}, .to = following},
                  {.id = "ask", .line = silent, .input = level, .to = following},
                  {.id = "fork",
                   .line = "aside",
                   .branch = {{.when = level > 0, .to = end_story},
                              {.when = level > 1, .to = "start"}}}}};
    Playthrough game = begin(scene<m>);
    const View view = game.view();
    CHECK(view.stop() == Stop::line);
    CHECK(view.line().value() == "dialogue.hello.line");
    CHECK(view.speaker().value().name == "character.mira");
    CHECK(view.cues()[0] == "wave");
    CHECK(view.has_visited("start"));
    CHECK(game.choose("hello").error().message == "cannot choose: a line waits to be advanced");
    REQUIRE(game.advance());
    CHECK(view.stop() == Stop::input);
    CHECK_FALSE(view.line());
    CHECK(game.advance().error().cause == Cause::wrong_command);
    CHECK(game.answer(NarrativeValue::integer(3)).error().cause == Cause::invalid_value);
    CHECK(game.answer(NarrativeValue::text("2")).error().cause == Cause::invalid_value);
    REQUIRE(game.answer(NarrativeValue::integer(0)));
    CHECK(game.advance().error().cause == Cause::dead_end);
    REQUIRE(game.roll_back());
    REQUIRE(game.answer(NarrativeValue::integer(2)));
    REQUIRE(game.advance());
    CHECK(view.stop() == Stop::ended);
}

TEST_CASE("a menu keeps its order, and hides or disables what is unavailable") {
    static constinit const Module m = {
        .id = "m",
        .variables = {flag},
        .interactions = {{.id = "other", .to = end_story}},
        .nodes = {
            {.id = "start",
             .choices = {{.id = "z", .once = true, .effects = {set(flag, true)}, .to = "start"},
                         {.id = "locked", .when = flag, .shown = always, .to = end_story},
                         {.id = "a", .when = flag, .to = end_story}}}}};
    Playthrough game = begin(scene<m>);
    CHECK(offers(game) == Strings{"z", "-locked"});
    CHECK(game.choose("locked").error().cause == Cause::unavailable);
    CHECK(game.choose("other").error().message == "choice 'other' is not in this menu");
    CHECK(game.choose("nothing").error().cause == Cause::unknown_id);
    REQUIRE(game.choose("z"));
    CHECK(offers(game) == Strings{"locked", "a"});
}

TEST_CASE("calls nest and return, and ending the conversation empties the stack") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {{.id = "start", .line = silent, .call = "outer", .to = "after"},
                  {.id = "after", .to = end_story},
                  {.id = "outer", .line = silent, .call = "inner", .to = return_to_caller},
                  {.id = "inner",
                   .choices = {{.id = "back", .to = return_to_caller},
                               {.id = "out", .to = end_conversation}}}}};
    Playthrough game = begin(scene<m>);
    Playthrough copy = game;
    REQUIRE(game.choose("back"));
    CHECK(game.view().node() == "after");
    REQUIRE(copy.choose("out"));
    CHECK(copy.view().stop() == Stop::sandbox);
    CHECK_THAT(copy.save(), contains(R"("calls":[])"));
}

TEST_CASE("automatic interactions run first, in ID order, also after a host write") {
    static constinit const Module m = {
        .id = "m",
        .variables = {level, bonus},
        .interactions = {{.id = "z", .to = end_story},
                         {.id = "c",
                          .once = true,
                          .automatic = true,
                          .effects = {add(level, level)},
                          .to = end_conversation},
                         {.id = "b",
                          .once = true,
                          .automatic = true,
                          .effects = {set(level, 1)},
                          .to = end_conversation},
                         {.id = "gift", .when = bonus, .automatic = true, .to = end_story},
                         {.id = "a", .to = end_story}}};
    Playthrough game = begin(sandbox<m>);
    CHECK(game.view().variable("level") == NarrativeValue::integer(2));
    CHECK(offers(game) == Strings{"a", "z"});
    CHECK(game.write_host("level", NarrativeValue::integer(0)).error().cause ==
          Cause::not_a_host_variable);
    REQUIRE(game.write_host("bonus", NarrativeValue::boolean(true)));
    CHECK(game.view().stop() == Stop::ended);
    CHECK(game.write_host("bonus", NarrativeValue::boolean(false)).error().cause ==
          Cause::wrong_command);
}

TEST_CASE("time turns the day and the week, and the day saturates") {
    static constinit const Module m = {
        .id = "m",
        .interactions = {
            {.id = "wait", .effects = {advance_time()}, .to = end_conversation},
            {.id = "doze", .effects = {advance_time(2147483647)}, .to = end_conversation}}};
    static constinit const Module bed = {
        .id = "bed",
        .interactions = {{.id = "sleep", .effects = {advance_to("dawn")}, .to = end_conversation}}};
    static constinit const Story story = {
        .id = "s", .periods = {"dawn", "dusk"}, .weekdays = {"odd", "even"}, .modules = {&m, &bed}};
    Playthrough game = begin(story);
    const auto after = [&](const char* choice) {
        return game.choose(choice) ? game.view().time() : Time{};
    };
    CHECK(after("wait") == Time{1, "dusk", "odd"});
    CHECK(after("sleep") == Time{2, "dawn", "even"});
    CHECK(after("sleep") == Time{3, "dawn", "odd"});
    game = begin(sandbox<m>);
    CHECK(after("wait") == Time{2, {}, {}});
    CHECK(after("doze").day == 2147483647);
    CHECK(after("wait").day == 2147483647);
}

TEST_CASE("a fault refuses the whole command; a clamp does not") {
    static constinit const Module m = {
        .id = "m",
        .variables = {flag, level, mood},
        .items = {{.id = "coin", .limit = 2, .clamped = true}, {.id = "key"}},
        .interactions = {{.id = "clamp",
                          .effects = {subtract(mood, 9), give("coin", 9)},
                          .to = end_conversation},
                         {.id = "high", .effects = {set(flag, true), advance_time()}, .to = "high"},
                         {.id = "overdraw", .effects = {take("coin", 3)}, .to = end_conversation},
                         {.id = "negative",
                          .effects = {give("coin", mood)},
                          .to = end_conversation},
                         {.id = "full", .effects = {give("key", 2)}, .to = end_conversation},
                         {.id = "spin", .to = "spin"}},
        .nodes = {{.id = "high", .effects = {add(level, 3)}, .to = end_story},
                  {.id = "spin", .line = silent, .to = "spin"}}};
    Playthrough game = begin(sandbox<m>);
    REQUIRE(game.choose("clamp"));
    CHECK(game.view().variable("mood") == NarrativeValue::integer(-2));
    CHECK(game.view().inventory()[0].count == 2);
    const std::string before = game.save();
    CHECK(game.choose("high").error().message ==
          "node 'high' would make 'level' 3, outside its range -2..2");
    CHECK(game.choose("overdraw").error().cause == Cause::missing_item);
    CHECK(game.choose("negative").error().cause == Cause::out_of_range);
    CHECK(game.choose("full").error().cause == Cause::out_of_range);
    CHECK(game.choose("spin").error().cause == Cause::endless_loop);
    CHECK(game.save() == before);
    CHECK(game.history() == 1);
}

TEST_CASE("an integer saturates at an edge that is not declared, and faults at one that is") {
    static constexpr Variable free{"free", 0};
    static constexpr Variable purse{"purse", 0, {.min = 0}};
    static constexpr Variable debt{"debt", 0, {.max = 0}};
    static constinit const Module m = {
        .id = "m",
        .variables = {free, purse, debt},
        .items = {{.id = "coin", .limit = INT32_MAX}},
        .interactions = {
            {.id = "up", .effects = {add(free, INT32_MAX)}, .to = end_conversation},
            {.id = "down", .effects = {subtract(free, INT32_MAX)}, .to = end_conversation},
            {.id = "earn", .effects = {add(purse, INT32_MAX)}, .to = end_conversation},
            {.id = "spend", .effects = {subtract(purse, 1)}, .to = end_conversation},
            {.id = "borrow", .effects = {subtract(debt, INT32_MAX)}, .to = end_conversation},
            {.id = "repay", .effects = {add(debt, 1)}, .to = end_conversation},
            {.id = "mint", .effects = {give("coin", INT32_MAX)}, .to = end_conversation}}};
    Playthrough game = begin(sandbox<m>);
    const auto after = [&](const char* choice, int times, const char* variable) {
        while (times-- > 0) {
            REQUIRE(game.choose(choice));
        }
        return game.view().variable(variable);
    };
    CHECK(game.choose("spend").error().cause == Cause::out_of_range);
    CHECK(game.choose("repay").error().cause == Cause::out_of_range);
    CHECK(after("earn", 2, "purse") == NarrativeValue::integer(INT32_MAX));
    CHECK(after("borrow", 2, "debt") == NarrativeValue::integer(INT32_MIN));
    CHECK(after("up", 2, "free") == NarrativeValue::integer(INT32_MAX));
    // What was lost at the edge is not remembered.
    CHECK(after("down", 1, "free") == NarrativeValue::integer(0));
    CHECK(after("down", 2, "free") == NarrativeValue::integer(INT32_MIN));
    REQUIRE(game.roll_back());
    CHECK(game.view().variable("free") == NarrativeValue::integer(-INT32_MAX));
    REQUIRE(game.choose("mint"));
    CHECK(game.choose("mint").error().cause == Cause::out_of_range);
}

TEST_CASE("a fault before the first stop refuses the new game") {
    static constinit const Module m = {
        .id = "m",
        .variables = {level},
        .nodes = {{.id = "start", .effects = {set(level, 3)}, .to = end_story}}};
    CHECK(Playthrough::start(*Registry::link(scene<m>), 0).error().subject == "start");
}

TEST_CASE("draws follow the seed and the weights, and can be forced") {
    static constinit const Module m = {
        .id = "m",
        .interactions = {{.id = "roll", .to = "dice"}},
        .nodes = {{.id = "dice",
                   .random = {{.weight = 3, .to = end_conversation}, {.to = end_conversation}}}}};
    Playthrough game = begin(sandbox<m>, 1234567);
    const auto roll = [&] { return std::get<event::ArmDrawn>((*game.choose("roll"))[3]).arm; };
    // SplitMix64's published first outputs for this seed, modulo 4, are 1, 1, 3, 3, 1.
    CHECK(std::vector{roll(), roll(), roll(), roll(), roll()} ==
          std::vector<std::size_t>{0, 0, 1, 1, 0});
    std::size_t rare = 0;
    for (int i = 0; i < 4000; ++i) {
        rare += roll();
    }
    CHECK((rare > 900 && rare < 1100));
    for (const std::size_t arm : {1U, 1U, 1U, 0U, 0U}) {
        game.force_draws(std::vector{ForcedDraw{"dice", arm}});
        CHECK(roll() == arm);
    }
}

} // namespace
} // namespace plotproof::tests
