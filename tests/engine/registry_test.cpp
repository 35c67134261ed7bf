#include "tests/support/stories.hpp"

namespace plotproof::tests {
namespace {

constexpr Variable mood{"mood", 1, {.min = 0, .max = 5}};
constexpr int first_line = __LINE__ + 2;
constinit const Module later = {
    .id = "later",
    .nodes = {{.id = "start_2", .to = following},
              {.id = "start.b", .line = silent, .to = end_conversation}}};
constinit const Module earlier = {
    .id = "earlier",
    .variables = {mood},
    .characters = {{.id = "mira"}},
    .items = {{.id = "coin", .name = "money", .limit = 9}},
    .quests = {{.id = "job",
                .stages = {{.id = "job.z"}, {.id = "job.a", .outcome = Outcome::failed}}}},
    .nodes = {{.id = "start",
               .speaker = "mira",
               .choices = {{.id = "z", .to = "start_2"}, {.id = "a", .to = end_story}}}}};
constinit const Story story = {.id = "two", .start = "start", .modules = {&later, &earlier}};

TEST_CASE("a registry merges modules and lists IDs bytewise") {
    const Registry registry = *Registry::link(story);
    CHECK(registry.ids(Kind::node) == std::vector<std::string_view>{"start", "start.b", "start_2"});
    CHECK(registry.ids(Kind::choice) == std::vector<std::string_view>{"a", "z"});
    const SourcePlace place = registry.place_of(Kind::node, "start_2").value();
    CHECK(std::string_view(place.file) == __FILE__);
    CHECK(place.line >= first_line - 1);
    CHECK(place.line <= first_line + 2);
    CHECK_FALSE(registry.place_of(Kind::item, "start"));
}

TEST_CASE("a registry gives out definitions with their defaults filled in") {
    const Registry registry = *Registry::link(story);
    const auto start = registry.node("start").value();
    CHECK(start.line_key().value().str() == "dialogue.start.line");
    CHECK(start.choices().value()[0].label_key().str() == "choice.z");
    CHECK(std::get<DialogueExit::Next>(registry.node("start_2").value().exit().way).to ==
          Destination(*NarrativeNodeId::create("start.b")));
    CHECK(registry.node("start.b").value().is_terminal());
    CHECK_FALSE(registry.node("start.b").value().line_key());
    CHECK(registry.item("coin").value().name_key.str() == "money");
    CHECK(registry.character("mira").value().name_key.str() == "character.mira");
    CHECK(registry.quest("job").value().stages[0].outcome == Outcome::failed);
    CHECK(registry.variable_schema().definitions().begin()->second.range() == IntegerRange{0, 5});
    CHECK_FALSE(registry.location("nowhere"));
}

TEST_CASE("a registry refuses content with defects, and names them all") {
    static constinit const Module broken = {.id = "m",
                                            .nodes = {{.id = "start", .to = "void"}, {.id = "b"}}};
    const auto defects = Registry::link(scene<broken>).error();
    REQUIRE(defects.size() == 2);
    CHECK(std::holds_alternative<MissingExit>(defects[0].cause));
    CHECK(std::get<UnknownReference>(defects[1].cause).id == "void");
}

} // namespace
} // namespace plotproof::tests
