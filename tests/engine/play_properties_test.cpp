#include "content/story.hpp"
#include "engine/link/linked_story.hpp"
#include "engine/support/overloaded.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/playing.hpp"
#include "tests/support/random_story.hpp"

#include <set>
#include <thread>

namespace plotproof::tests {
namespace {

constexpr int steps = 30;

/// Calls test(dice, registry, game, seed) for many random stories.
void for_random_games(auto test) {
    for (unsigned seed = 0; seed < 150; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Registry registry = LinkedStory::as_registry(random_story(dice).link());
        if (auto game = Playthrough::start(registry, seed)) {
            test(dice, registry, *game, seed);
        }
    }
}

/// A refused silent loop takes long to find, so a test leaves the story there.
bool is_looping(const Playthrough::Outcome& outcome) {
    return !outcome && outcome.error().cause == Refusal::Cause::endless_loop;
}

TEST_CASE("saving and loading at every stop changes nothing about play") {
    for_random_games([](Dice& dice, const Registry& registry, Playthrough& game, unsigned) {
        Playthrough paused = game;
        for (int step = 0; step < steps; ++step) {
            paused = *Playthrough::load(registry, paused.save());
            Dice same = dice;
            if (is_looping(play_at_random(dice, game))) {
                return;
            }
            static_cast<void>(play_at_random(same, paused));
            REQUIRE(paused.save() == game.save());
        }
    });
}

TEST_CASE("a refusal changes nothing, and rolling back restores an earlier stop exactly") {
    for_random_games([](Dice& dice, const Registry&, Playthrough& game, unsigned) {
        game.set_history_limit(4);
        Strings left;
        for (int step = 0; step < steps; ++step) {
            const std::string before = game.save();
            const auto outcome = play_at_random(dice, game);
            if (!outcome) {
                REQUIRE(game.save() == before);
            } else if (!std::holds_alternative<event::HostWrote>(outcome->front()) ||
                       outcome->size() > 2) {
                left.push_back(before);
            }
            if (is_looping(outcome)) {
                return;
            }
            if (game.history() > 0 && dice.percent(15)) {
                const std::size_t stops = 1 + dice.below(game.history());
                REQUIRE(game.roll_back(stops));
                REQUIRE(game.save() == left[left.size() - stops]);
                left.resize(left.size() - stops);
            }
            REQUIRE_FALSE(game.roll_back(5));
        }
    });
}

TEST_CASE("a trace replays to the same state") {
    for_random_games([](Dice& dice, const Registry& registry, Playthrough& game, unsigned seed) {
        std::vector<Event> trace(game.events().begin(), game.events().end());
        for (int step = 0; step < steps; ++step) {
            const auto outcome = dice.percent(10) ? game.roll_back() : play_at_random(dice, game);
            if (is_looping(outcome)) {
                break;
            }
            if (outcome) {
                trace.insert(trace.end(), outcome->begin(), outcome->end());
            }
        }
        REQUIRE(Playthrough::replay(registry, seed, trace)->save() == game.save());
    });
}

TEST_CASE("events tell every change") {
    const Registry registry = *Registry::link(saltmere::story);
    Playthrough game = *Playthrough::start(registry, 5);
    const View view = game.view();
    NarrativeVariablesSnapshot variables = view.variables();
    std::map<std::string_view, int> items = {{"coin", 2}};
    std::map<std::string_view, std::string_view> stages;
    std::set<std::string_view> visited = {"arrival"};
    IdView<Kind::location> location = "quay";
    Time time = view.time();
    Dice dice(5);
    for (int step = 0; step < 3000 && view.stop() != Stop::ended; ++step) {
        for (const Event& happened : *play_at_random(dice, game)) {
            match(
                happened,
                [&](const event::VariableChanged& e) {
                    variables.values.at(*VariableId::create(e.variable.str())) = e.after;
                },
                [&](const event::ItemChanged& e) { items[e.item.str()] = e.after; },
                [&](const event::StageReached& e) { stages[e.quest.str()] = e.stage.str(); },
                [&](const event::NodeEntered& e) { visited.insert(e.node.str()); },
                [&](const event::Moved& e) { location = e.location; },
                [&](const event::TimePassed& e) { time = e.now; }, [](const auto&) {});
        }
    }
    CHECK(variables == view.variables());
    CHECK(time == view.time());
    CHECK(location == view.location().value().location);
    for (const JournalEntry& entry : view.journal()) {
        CHECK(entry.stage == stages[entry.quest.str()]);
    }
    for (const std::string_view item : registry.ids(Kind::item)) {
        CHECK(view.count(item) == items[item]);
    }
    for (const std::string_view node : registry.ids(Kind::node)) {
        CHECK(view.has_visited(node) == visited.contains(node));
    }
}

TEST_CASE("threads share one registry") {
    const Registry registry = *Registry::link(saltmere::story);
    Strings saves(4);
    {
        std::vector<std::jthread> threads;
        for (std::string& save : saves) {
            threads.emplace_back([&] {
                Dice dice(1);
                Playthrough game = *Playthrough::start(registry, 1);
                for (int step = 0; step < 2000; ++step) {
                    static_cast<void>(play_at_random(dice, game));
                }
                save = game.save();
            });
        }
    }
    CHECK(saves == Strings(4, saves[0]));
}

} // namespace
} // namespace plotproof::tests
