#include "engine/play/session.hpp"
#include "tests/support/comparison.hpp"
#include "tests/support/random_patch.hpp"
#include "tests/support/state_graph.hpp"
#include "tests/support/stories.hpp"

namespace plotproof::tests {
namespace {

using Exit = Script::Node::Exit;
using validation::Release;

Script town() {
    Script s;
    s.start = "intro";
    s.location = "town";
    s.locations = {"town", "island"};
    s.nodes = {{"intro", Exit::jump, {{.to = "welcome"}}}, {"welcome", Exit::jump, {{}}}};
    s.interactions = {{.id = "chat", .when = "at(town)"},
                      {.id = "sail", .when = "at(town)", .effects = {"move_to(island)"}},
                      {.id = "leave", .to = "<end_story>"}};
    return s;
}

validation::Findings patched(const Script& script, const Strings& releases = {"1.0"}) {
    std::vector<Release> recorded;
    for (const std::string& name : releases) {
        recorded.push_back({name, Manifest::of(town().link())});
    }
    REQUIRE(script.link());
    return validation::check({.story = script.link(),
                              .releases = recorded,
                              .proof_budget = proof::default_budget})
        .findings;
}

TEST_CASE(
    "content that old saves can never reach is reported, with the migration where it is plain") {
    Script s = town();
    s.items = {{"key", 0, 1, true}};
    s.interactions.push_back({.id = "attic", .when = "has(key)", .to = "ghost"});
    s.nodes.push_back({"ghost", Exit::menu, {{"ghost.greet"}, {"ghost.flee"}}});
    std::string mend;
    SECTION("given in a scene that they have passed") {
        s.nodes[0].effects = {"give(key)"};
        mend = R"(.when = visited("intro") && !has("key"), .effects = {give("key")}})";
    }
    SECTION("given in a new line of that scene") {
        s.nodes[0].ways[0].to = "gift";
        s.nodes.push_back({"gift", Exit::jump, {{.to = "welcome"}}, true, {"give(key)"}});
        mend = R"(.when = visited("welcome") && !has("key"))";
    }
    SECTION("given by a choice that they were never offered") {
        s.nodes[1].ways[0].to = "gift";
        s.nodes.push_back(
            {"gift", Exit::menu, {{"gift.no"}, {"gift.yes", "always", {"give(key)"}}}});
        mend = "add a migration that gives such saves what they have missed";
    }
    SECTION("given by a stop that has become a menu") {
        s.nodes[0] = {"intro", Exit::menu, {{"intro.take", "always", {"give(key)"}, "welcome"}}};
        mend = R"(.when = visited("welcome"))";
    }
    SECTION("needed together with something that only the host gives") {
        s.variables = {{.id = "bought", .host = true}};
        s.interactions.back().when = "bought && has(key)";
        s.nodes[0].effects = {"give(key)"};
        mend = R"(.when = visited("intro"))";
    }
    SECTION("no migration is plain where a save may have spent it") {
        s.nodes[0].effects = {"give(key)"};
        s.interactions[1].effects.push_back("take(key, count(key))");
        mend = "add a migration that gives such saves what they have missed";
    }
    SECTION("needed twice, where they can come by only one") {
        s.items[0].limit = 2;
        s.interactions.back().when = "has(key, 2)";
        s.interactions.push_back({.id = "search", .effects = {"give(key)"}, .once = true});
        s.nodes[0].effects = {"give(key)"};
        mend = R"(.when = visited("intro"))";
    }
    SECTION("given in a place that they have since left for good") {
        s.interactions[0].effects = {"give(key)"};
        mend = R"(.when = chosen("chat") && !has("key"))";
    }
    const auto findings = patched(s, {"1.0", "1.0.1"});
    REQUIRE(outline(findings) == Strings{"closed-to-old-saves attic"});
    CHECK_THAT(findings[0].message,
               contains("release 1.0.1") && contains("count(key); so too for 1.0"));
    CHECK_THAT(findings[0].help, contains(mend));
}

TEST_CASE("a line behind an arm, and a goal, can be closed to old saves too") {
    Script s = town();
    s.variables = {{"told"}};
    s.nodes[0].effects = {"set(told, true)"};
    SECTION("an arm") {
        s.interactions[0].to = "fork";
        s.nodes.push_back(
            {"fork", Exit::branch, {{.when = "told", .to = "secret"}, {.when = "!told"}}, false});
        s.nodes.push_back({"secret", Exit::jump, {{}}});
        CHECK(outline(patched(s)) == Strings{"closed-to-old-saves secret"});
    }
    SECTION("a goal") {
        s.goals = {{"knows", "told && at(island)"}};
        CHECK(outline(patched(s)) == Strings{"closed-to-old-saves knows"});
    }
}

TEST_CASE("content that old saves can catch up on, or that any player can miss, is not reported") {
    Script s = town();
    s.items = {{"key", 0, 1, true}};
    s.interactions.push_back({.id = "attic", .when = "has(key)"});
    SECTION("a migration gives it") {
        s.nodes[0].effects = {"give(key)"};
        s.migrations = {{"1", {}, "visited(intro)", {"give(key)"}}};
    }
    SECTION("it can be had later") {
        s.nodes[0].effects = {"give(key)"};
        s.interactions.push_back({"spare", "!has(key)", {"give(key)"}});
    }
    SECTION("the host can open it") {
        s.variables = {{.id = "bought", .host = true}};
        s.interactions.back().when = "bought || has(key)";
        s.nodes[0].effects = {"give(key)"};
    }
    SECTION("a new game that has sailed has missed it too") {
        s.interactions.push_back({"search", "at(town)", {"give(key)"}});
    }
    CHECK(outline(patched(s)).empty());
}

TEST_CASE("old saves do not excuse what a new game of the last release could take") {
    Script s = town();
    s.items = {{"lens"}};
    s.nodes[0].effects = {"give(lens)"};
    s.interactions[0].to = "fork";
    s.interactions.push_back({"show", "has(lens)"});
    s.nodes.push_back({"fork", Exit::branch, {{.when = "has(lens) && !chosen(show)"}, {}}, false});
    const std::vector<Release> releases = {{"1.0", Manifest::of(s.link())}};
    s.nodes[0].effects.clear();
    const auto found = outline(
        validation::check(
            {.story = s.link(), .releases = releases, .proof_budget = proof::default_budget})
            .findings);
    CHECK(std::ranges::count(found, "never-available show") == 1);
    CHECK(std::ranges::count(found, "dead-arm fork") == 1);
}

/// The save that a witness with one update ends in.
play::State save_after(const proof::Witness& witness, const proof::Request& request) {
    using Verb = proof::Action::Verb;
    std::span<const proof::Action> rest = witness.actions;
    const auto draws = [&] {
        std::vector<ForcedDraw> taken;
        for (; !rest.empty() && rest.front().verb == Verb::draw; rest = rest.subspan(1)) {
            taken.push_back({rest.front().id, rest.front().arm});
        }
        return taken;
    };
    Playthrough game =
        *Playthrough::start(LinkedStory::as_registry(request.releases.front().story), 0, draws());
    while (!rest.empty()) {
        const proof::Action& action = rest.front();
        rest = rest.subspan(1);
        if (action.verb == Verb::update) {
            game =
                *Playthrough::load(LinkedStory::as_registry(request.story), game.save(), draws());
            continue;
        }
        game.force_draws(draws());
        REQUIRE((action.verb == Verb::advance  ? game.advance()
                 : action.verb == Verb::choose ? game.choose(action.id)
                 : action.verb == Verb::answer ? game.answer(*action.value)
                                               : game.write_host(action.id, *action.value)));
    }
    return play::Session::inside(game).state;
}

TEST_CASE(
    "the prover agrees with exhaustive search that closed content is out of the save's reach") {
    int confirmed = 0;
    for (unsigned seed = 0; seed < 1400; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Script script = random_story(dice);
        const proof::Request request{.story = random_patch(dice, script).link(),
                                     .releases = {{"1", script.link()}},
                                     .budget = 3'000'000};
        const model::Model* const model = &request.story->model();
        const auto fresh = search_exhaustively(*request.story);
        for (const proof::ClosedContent& closed :
             fresh ? prove_under(request, {proof::Weight::off}).proof.closed
                   : std::vector<proof::ClosedContent>()) {
            StateGraph graph(std::span(&model, 1));
            graph.add(save_after(closed.witness, request));
            const auto [kind, index] = closed.subject;
            if (kind <= Kind::choice && graph.explore()) {
                CAPTURE(model->id(kind, index));
                REQUIRE(!(kind == Kind::node ? graph.is_entered : graph.is_chosen)[index]);
                ++confirmed;
            }
        }
    }
    CHECK(confirmed > 30);
}

} // namespace
} // namespace plotproof::tests
