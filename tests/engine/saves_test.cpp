#include "tests/support/playing.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

using Cause = ReadError::Cause;
using authoring::ChoiceId, authoring::ItemId, authoring::LocationId, authoring::NarrativeNodeId,
    authoring::PeriodId;
using authoring::QuestId, authoring::StageId, authoring::VariableId, authoring::WeekdayId;

constexpr Variable trust{"trust", 0, {.min = 0, .max = 9}};
constexpr Variable name{"name", ""};
constinit const Module first = {
    .id = "m",
    .variables = {trust, name},
    .locations = {{.id = "dock"}},
    .items = {{.id = "gold", .limit = 9}, {.id = "rope"}},
    .quests = {{.id = "job", .stages = {{.id = "job.open"}}}},
    .nodes = {{.id = "start",
               .choices = {{.id = "go",
                            .effects = {set(trust, 7), set(name, "Zoë"), give("gold", 3),
                                        set_stage("job.open"), advance_time(3)},
                            .to = "caller"}}},
              {.id = "caller", .line = silent, .call = "inner", .to = end_story},
              {.id = "inner", .effects = {give("gold")}, .to = return_to_caller}}};
constinit const Story release_1 = {.id = "s",
                                   .start = "start",
                                   .location = "dock",
                                   .periods = {"am", "pm"},
                                   .weekdays = {"mon", "tue"},
                                   .modules = {&first}};

std::string frozen() { return read_source("tests/fixtures/save_format_1.json"); }

Result<Playthrough, ReadError> load(const Story& story, std::string save) {
    return Playthrough::load(*Registry::link(story), std::move(save));
}

TEST_CASE("the save format is pinned") {
    Playthrough game = *Playthrough::start(*Registry::link(release_1), 255);
    REQUIRE(game.choose("go"));
    CHECK(game.save() == frozen());
    CHECK(load(release_1, windows_style(frozen()))->save() == frozen());
}

TEST_CASE("each kind of bad save gets its own error") {
    const std::tuple<std::string, Cause, std::string> cases[] = {
        {replaced(frozen(), R"("story":"s")", R"("story":"t")"), Cause::other_story,
         "a save of the story 't'"},
        {replaced(frozen(), R"("format":1)", R"("format":2)"), Cause::newer_format, "newer engine"},
        {replaced(frozen(), R"("migrations":[])", R"("migrations":["9"])"), Cause::newer_release,
         "newer release"},
        {replaced(frozen(), R"("rope")", R"("robe")"), Cause::unknown_id,
         "line 4: the save names the unknown item 'robe'"},
        {replaced(frozen(), R"(["go"])", R"(["went"])"), Cause::unknown_id, "unknown choice"},
        {replaced(frozen(), R"("integer","value":7)", R"("boolean","value":true)"),
         Cause::wrong_type, "'trust' must be integer"},
        {replaced(frozen(), R"("value":7)", R"("value":10)"), Cause::out_of_range,
         "its range is 0..9"},
        {replaced(frozen(), R"("gold":4)", R"("gold":10)"), Cause::out_of_range, "its limit is 9"},
        {replaced(frozen(), R"("day":2)", R"("day":0)"), Cause::out_of_range, "outside 1.."},
        {replaced(frozen(), R"("gold":4,)", ""), Cause::missing_field, "lacks item 'gold'"},
        {replaced(frozen(), R"("pm")", "null"), Cause::missing_field, "no period"},
        {replaced(frozen(), R"("gold":4)", R"("gold":4,"gold":4)"), Cause::duplicate_key,
         "appears twice"},
        {replaced(frozen(), R"("day")", R"("cheat":1,"day")"), Cause::unknown_field, "cheat"},
        {replaced(frozen(), R"(["caller"])", R"(["start"])"), Cause::inconsistent, "makes no call"},
        {replaced(frozen(), R"("node":"inner")", R"("node":"caller")"), Cause::inconsistent,
         "is no stop"},
        {replaced(frozen(), "ë", "\xEB"), Cause::bad_utf8, "UTF-8"},
        {frozen().substr(0, 200), Cause::truncated, "truncated"},
        {replaced(frozen(), "[]", std::string(99, '[')), Cause::too_deep, "nested deeper"},
        {read_source("tests/fixtures/manifest_format_1.json"), Cause::malformed,
         "not a Plotproof save"}};
    for (const auto& [text, cause, message] : cases) {
        CAPTURE(message);
        const ReadError error = load(release_1, text).error();
        CHECK(error.cause == cause);
        CHECK_THAT(describe(error), contains(message));
    }
}

TEST_CASE("migrations rename every saved kind, through chains, and then apply effects") {
    static constexpr Variable faith{"faith", 0, {.min = 0, .max = 5}};
    static constexpr Variable fresh{"fresh", 4};
    static constinit const Module m = {
        .id = "m",
        .variables = {faith, fresh},
        .locations = {{.id = "inn"}, {.id = "quay"}},
        .items = {{.id = "coin", .limit = 9}, {.id = "map", .initial = 1}},
        .quests = {{.id = "task", .stages = {{.id = "task.open"}}}},
        .nodes = {{.id = "intro", .choices = {{.id = "walk", .to = "outer"}}},
                  {.id = "outer", .call = "middle", .to = "after"},
                  {.id = "middle", .effects = {give("coin")}, .to = return_to_caller},
                  {.id = "after", .to = end_story}},
        .migrations = {
            {.id = "1",
             .ids = {renamed<VariableId>("trust", "belief"), dropped<VariableId>("name"),
                     renamed<ItemId>("gold", "coin"), dropped<ItemId>("rope")},
             .when = faith > 5 && at("quay"),
             .effects = {set(faith, 5), add(fresh, 1)}},
            {.id = "2",
             .ids = {renamed<VariableId>("belief", "faith"),
                     renamed<NarrativeNodeId>("start", "intro"),
                     renamed<NarrativeNodeId>("caller", "outer"),
                     renamed<NarrativeNodeId>("inner", "middle"), renamed<ChoiceId>("go", "walk"),
                     renamed<QuestId>("job", "task"), renamed<StageId>("job.open", "task.open"),
                     renamed<LocationId>("dock", "quay"), renamed<PeriodId>("pm", "dusk"),
                     renamed<WeekdayId>("tue", "market")}}}};
    static constinit const Story story = {.id = "s",
                                          .start = "intro",
                                          .location = "inn",
                                          .periods = {"am", "noon", "dusk"},
                                          .weekdays = {"mon", "market"},
                                          .modules = {&m}};
    // Saved and loaded once more: a migration is had only once.
    Playthrough game = *load(story, load(story, frozen())->save());
    const View view = game.view();
    CHECK(view.node() == "middle");
    CHECK(view.variable("faith") == NarrativeValue::integer(5));
    CHECK(view.variable("fresh") == NarrativeValue::integer(5));
    CHECK((view.count("coin") == 4 && view.count("map") == 1));
    CHECK(view.journal()[0].stage == "task.open");
    CHECK(view.time() == Time{2, "dusk", "market"});
    CHECK((view.has_visited("intro") && view.has_chosen("walk")));
    REQUIRE(game.advance());
    CHECK(view.node() == "after");
    CHECK(load(release_1, game.save()).error().cause == Cause::newer_release);
    CHECK_THAT(Playthrough::start(*Registry::link(story), 0)->save(),
               contains(R"("migrations":["1","2"])"));
}

constinit const Module world = {.id = "world",
                                .variables = {trust, name},
                                .locations = {{.id = "dock"}},
                                .items = {{.id = "gold", .limit = 9}, {.id = "rope"}},
                                .quests = {{.id = "job", .stages = {{.id = "job.open"}}}}};

template <const Module& M> Result<Playthrough, ReadError> load_with() {
    static constinit const Story story = {
        .id = "s", .start = "top", .periods = {"pm"}, .weekdays = {"tue"}, .modules = {&world, &M}};
    return load(story, frozen());
}

TEST_CASE("a redirect enters its node, keeps the callers outside it, and carries no history") {
    static constinit const Module stop = {
        .id = "m",
        .nodes =
            {{.id = "top", .to = "caller"},
             {.id = "caller", .call = "other", .to = "top"},
             {.id = "other", .line = silent, .effects = {give("gold")}, .to = return_to_caller}},
        .migrations = {{.id = "1", .ids = {redirected("inner", "other")}}}};
    CHECK(load_with<stop>()->view().node() == "top");
    CHECK(load_with<stop>()->view().count("gold") == 5);
    static constinit const Module caller = {
        .id = "m",
        .nodes = {{.id = "top", .to = end_story}, {.id = "far", .to = end_story}},
        .migrations = {
            {.id = "1", .ids = {redirected("caller", "top"), redirected("start", "far")}}}};
    CHECK_THAT(load_with<caller>()->save(),
               contains(R"("node":"top","calls":[])") && contains(R"("visited":["top"])"));
}

TEST_CASE("a stop that has become silent runs on, without its effects") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {
            {.id = "top", .to = "caller"},
            {.id = "caller", .call = "inner", .to = "top"},
            {.id = "inner", .line = silent, .effects = {give("gold")}, .to = return_to_caller}}};
    CHECK(load_with<m>()->view().node() == "top");
    CHECK(load_with<m>()->view().count("gold") == 4);
}

TEST_CASE("a migration that faults fails the load") {
    static constinit const Module m = {
        .id = "m",
        .nodes = {{.id = "top", .to = end_story}},
        .migrations = {
            {.id = "1", .ids = {redirected("caller", "top")}, .effects = {take("rope")}}}};
    CHECK(load_with<m>().error().message ==
          "migration '1' would take 1 of 'rope' while the player holds 0");
}

} // namespace
} // namespace plotproof::tests
