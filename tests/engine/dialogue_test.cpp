#include "tests/support/catch.hpp"

#include <plotproof/dialogue.hpp>

namespace plotproof::tests {
namespace {

ChoiceDefinition choice(std::string_view id, std::string_view target) {
    return {*ChoiceId::create(id), *LocalizationKey::create("choice.any"),
            *NarrativeNodeId::create(target)};
}

auto menu(std::vector<ChoiceDefinition> choices) {
    return DialogueNodeDefinition::branching(*NarrativeNodeId::create("intro"), std::nullopt,
                                             *LocalizationKey::create("dialogue.intro"),
                                             std::move(choices));
}

TEST_CASE("a menu keeps its authored order") {
    const auto node = *menu({choice("wave", "intro"), choice("ask", "answer")});
    const auto choices = node.choices().value_or(std::span<const ChoiceDefinition>());
    REQUIRE(choices.size() == 2);
    CHECK(choices[0].id().str() == "wave");
    CHECK(choices[1].target_node()->str() == "answer");
    CHECK_FALSE(node.is_terminal());
}

TEST_CASE("a terminal node has no choices") {
    const auto node = DialogueNodeDefinition::terminal(*NarrativeNodeId::create("bye"),
                                                       *CharacterId::create("mira"),
                                                       *LocalizationKey::create("dialogue.bye"));
    CHECK(node.is_terminal());
    CHECK_FALSE(node.choices());
    CHECK(node.speaker() == *CharacterId::create("mira"));
}

TEST_CASE("a menu cannot be empty") {
    CHECK(std::get<EmptyChoiceSet>(menu({}).error()).node_id == "intro");
}

TEST_CASE("a menu cannot hold one choice ID twice") {
    const auto error = menu({choice("ask", "one"), choice("ask", "two")}).error();
    CHECK(std::holds_alternative<DuplicateChoiceId>(error));
    CHECK(describe(error) == "choice 'ask' is defined more than once in the menu of 'intro'");
}

} // namespace
} // namespace plotproof::tests
