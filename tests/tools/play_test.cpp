#include "content/story.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace plotproof::tests {
namespace {

using saltmere::story;

TEST_CASE("play numbers the enabled choices, and takes numbers or IDs") {
    const Workspace space;
    const Run run =
        space.gate(story, {"play"}, windows_style("2\n\nquay.work\nQuay.Work\n:state\n"));
    CHECK(run.status == 0);
    CHECK_THAT(run.out, contains("character.mira: dialogue.mira.first_meeting.line\n  1. "
                                 "choice.mira.first_meeting.greet\n"));
    CHECK_THAT(run.out, contains("  -  choice.walk.office (unavailable)\n  3. choice.walk.tavern"));
    CHECK_THAT(run.out, contains("count(coin) = 6"));
}

TEST_CASE("a line that is refused changes nothing, and fails a scripted run") {
    const Workspace space;
    space.gate(story, {"play", "--save", "clean.json"}, "2\n");
    const Run run =
        space.gate(story, {"play", "--save", "tried.json"}, "7\n:jump\n1\n:undo\n:undo\n2\n");
    CHECK(run.status == 1);
    CHECK_THAT(run.err, contains("input line 1: choose a number from 1 to 2") &&
                            contains("nothing to undo"));
    CHECK(space.read("tried.json") == space.read("clean.json"));
}

TEST_CASE("a misspelled choice gets the nearest one on offer") {
    CHECK_THAT(Workspace().gate(story, {"play"}, "mira.first_meeting.gret\n").err,
               contains("did you mean 'mira.first_meeting.greet'?"));
}

TEST_CASE("play in two sittings equals play in one") {
    const Workspace space;
    space.gate(story, {"play", "--seed", "9", "--save", "one.json"},
               "1\nAda\nquay.fish\nquay.fish\n");
    space.gate(story, {"play", "--seed", "9"}, "1\nAda\nquay.fish\n:save two.json\n:quit\n1\n");
    space.gate(story, {"play", "--load", "two.json", "--save", "two.json"}, "quay.fish\n");
    CHECK(space.read("two.json") == space.read("one.json"));
}

TEST_CASE("a bad save exits 2 and is left untouched") {
    const Workspace space;
    space.write("slot.json", "{\"format\":");
    const Run run =
        space.gate(story, {"play", "--load", "slot.json", "--save", "slot.json"}, "1\n");
    CHECK(run.status == 2);
    CHECK_THAT(run.err, contains("slot.json:1: the file is truncated"));
    CHECK(space.read("slot.json") == "{\"format\":");
}

TEST_CASE("a recording replays to the same state, through undo, host writes and loads") {
    const std::string input =
        GENERATE("1\n\"A #\\\"b\"\n:host host.owns_artbook "
                 "yes\nquay.work\n:undo\nquay.fish\nmira.talk\nmira.topics.gallery\n",
                 "2\n:save s.json\nquay.work\n:load s.json\nquay.fish\n");
    const Workspace space;
    REQUIRE(
        space
            .gate(story, {"play", "--seed", "3", "--record", "tour.txt", "--save", "s.json"}, input)
            .status == 0);
    CHECK(space.gate(story, {"replay", "tour.txt"}).status == 0);
    space.gate(story, {"play", "--from", "tour.txt", "--save", "again.json"});
    CHECK(space.read("again.json") == space.read("s.json"));
}

TEST_CASE("replay exits 1 at the first step that no longer holds") {
    const auto [step, message] = GENERATE(table<std::string, std::string>({
        {"choose quay.sail",
         "w.txt:4: error: `choose quay.sail` does not hold: choice 'quay.sail' is not available"},
        {"expect has(coin, 3)", "count(coin) is 2"},
        {"expect has(coins)", "did you mean 'coin'?"},
        {"expect mira.affinity", "is integer"},
        {"expect ended", "play is in the sandbox"},
        {"expect at skiff", "play is in the sandbox"},
        {"expect withheld quay.work", "offers mira.talk"},
        {"answer 3", "the sandbox waits for a choice"},
        {"draw quay.fishing 1",
         "w.txt:4: error: `draw quay.fishing 1` does not hold: play came to no such draw"},
        {"choose quay.fish\ndraw quay.fishing 9", "no such draw"},
        {"choose quay.fish\ndraw quay.fishing 3\nexpect count(coin) == 2", "count(coin) is 3"},
    }));
    const Workspace space;
    space.write("w.txt", windows_style("# notes\n\nChoose mira.first_meeting.leave\n" + step +
                                       "\nexpect never\n"));
    const Run run = space.gate(story, {"replay", "w.txt"});
    CHECK(run.status == 1);
    CHECK_THAT(run.out, contains(message) && !contains("never"));
}

TEST_CASE("a malformed walkthrough exits 2") {
    const auto [text, message] = GENERATE(table<std::string, std::string>({
        {"chose a", "w.txt:1: there is no step 'chose'; did you mean 'choose'?"},
        {"choose a\nseed 1", "w.txt:2: `seed` comes once, before the other steps"},
        {"draw gulls 0", "counted from 1"},
        {"# nothing", "no steps"},
    }));
    const Workspace space;
    space.write("w.txt", text);
    const Run run = space.gate(story, {"replay", "w.txt"});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, contains(message));
}

TEST_CASE("a save of the sample's first release loads and can be finished") {
    const Workspace space;
    space.write("old.json", read_source("tests/fixtures/save_saltmere_1.0.json"));
    space.write("w.txt", "load old.json\nexpect at odile.menu\nexpect has(permit)\nchoose "
                         "odile.menu.bye\nchoose walk.quay\n"
                         "choose quay.sail\nchoose skiff.alone\nexpect ended\n");
    CHECK(space.gate(story, {"replay", "w.txt"}).out == "w.txt: every step holds; play is over\n");
}

TEST_CASE("the embedding page shows the program that the tests run") {
    CHECK(read_source("docs/embedding.md").find(read_source("tests/stories/embedding.cpp")) !=
          std::string::npos);
}

} // namespace
} // namespace plotproof::tests
