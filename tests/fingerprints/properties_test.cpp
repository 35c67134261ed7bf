#include "engine/support/strings.hpp"
#include "fingerprints/diff.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/random_story.hpp"

#include <algorithm>

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;

constexpr unsigned stories = 400;

void change_way(Dice& dice, const Script& script, Script::Way& way, bool is_choice) {
    switch (dice.below(is_choice ? 4 : 2)) {
    case 0: way.to = way.to == "<end_story>" ? "<end_conversation>" : "<end_story>"; break;
    case 1: way.effects.push_back(random_effect(dice, script)); break;
    case 2: way.once = !way.once; break;
    default: way.when = concat("!(", way.when, ')');
    }
}

void change_node(Dice& dice, const Script& script, Script::Node& node) {
    const bool has_arms =
        node.exit == Exit::menu || node.exit == Exit::branch || node.exit == Exit::random;
    if (node.exit == Exit::menu && node.ways.size() > 1 && dice.percent(30)) {
        std::swap(node.ways[0], node.ways[1]);
    } else if (node.exit == Exit::random && dice.percent(40)) {
        ++dice.pick(node.ways).weight;
    } else if (has_arms && dice.percent(70)) {
        change_way(dice, script, dice.pick(node.ways), node.exit == Exit::menu);
    } else if (dice.percent(50)) {
        node.has_line = !node.has_line;
    } else {
        node.effects.insert(node.effects.begin(), random_effect(dice, script));
    }
}

/// Returns the ID of the definition changed.
std::string change_one_thing(Dice& dice, Script& script) {
    const std::size_t what = dice.below(10);
    if (what == 0) {
        auto& variable = dice.pick(script.variables);
        if (variable.type == NarrativeValueType::integer) {
            ++variable.range.max;
        } else {
            variable.host = !variable.host;
        }
        return variable.id;
    }
    if (what == 1 && !script.items.empty()) {
        ++script.items[0].limit;
        return script.items[0].id;
    }
    if (what == 2 && !script.quests.empty()) {
        script.quests[0].stages[0].second = Outcome::failed;
        return script.quests[0].id;
    }
    if (what == 3 && script.periods.size() > 1) {
        std::swap(script.periods[0], script.periods[1]);
        return "test";
    }
    if (what == 4 && !script.goals.empty()) {
        script.goals[0].open_while = concat("!(", script.goals[0].open_while, ')');
        return script.goals[0].id;
    }
    if (what == 5 && !script.interactions.empty()) {
        change_way(dice, script, script.interactions[0], true);
        return script.interactions[0].id;
    }
    auto& node = dice.pick(script.nodes);
    change_node(dice, script, node);
    return node.id;
}

TEST_CASE("listing order changes no fingerprint") {
    for (unsigned seed = 0; seed < stories; ++seed) {
        Dice dice(seed);
        Script script = random_story(dice);
        const std::string before = write_manifest(script.link()->model());
        dice.shuffle(script.nodes);
        dice.shuffle(script.interactions);
        dice.shuffle(script.variables);
        dice.shuffle(script.locations);
        dice.shuffle(script.quests);
        for (auto& quest : script.quests) {
            dice.shuffle(quest.stages);
        }
        REQUIRE(write_manifest(script.link()->model()) == before);
    }
}

TEST_CASE("one change of meaning changes its own fingerprint and the story's, and no other") {
    for (unsigned seed = 0; seed < 3 * stories; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        Script script = random_story(dice);
        const Manifest before = Manifest::of(script.link());
        const std::string changed = change_one_thing(dice, script);
        const Manifest after = Manifest::of(script.link());
        REQUIRE(after.fingerprint != before.fingerprint);
        const std::vector<Change> changes = diff(before, after);
        REQUIRE(changes.size() == 1);
        REQUIRE(changes[0].id == changed);
        REQUIRE_FALSE(changes[0].fields.empty());
    }
}

TEST_CASE("a manifest read back gives the same model and fingerprint") {
    for (unsigned seed = 0; seed < stories; ++seed) {
        Dice dice(seed);
        const auto story = random_story(dice).link();
        const std::string text = write_manifest(story->model());
        CAPTURE(text);
        const auto read = read_manifest(text);
        REQUIRE(read);
        REQUIRE(read->fingerprint == story->fingerprint());
        REQUIRE(write_manifest(read->model()) == text);
    }
}

TEST_CASE("a manifest with any one byte changed is refused") {
    Dice dice(7);
    const std::string text = write_manifest(random_story(dice).link()->model());
    for (std::size_t at = 0; at < text.size(); ++at) {
        std::string damaged = text;
        damaged[at] = damaged[at] == '2' ? '3' : '2';
        CAPTURE(at);
        REQUIRE_FALSE(read_manifest(damaged));
    }
}

} // namespace
} // namespace plotproof::tests
