// What `check` makes of the proof's cache, of walkthroughs, and of the questions that stay open.
#include "engine/json/document.hpp"
#include "engine/support/strings.hpp"
#include "tests/support/stories.hpp"
#include "tests/support/workspace.hpp"
#include "tools/project/settings.hpp"

#include <random>
#include <regex>

namespace plotproof::tests {
namespace {

namespace fs = std::filesystem;

/// Each finding of `check` as "SEVERITY RULE SUBJECT", sorted.
Strings findings(const Workspace& space, const Story& story) {
    const Run run = space.gate(story, {"check", "--format=json"});
    CAPTURE(run.err);
    const auto report = json::Document::parse(run.out);
    REQUIRE(report);
    Strings lines;
    for (const json::Value& finding : *report->root().find("findings")) {
        lines.push_back(concat(finding.find("severity")->string(), ' ',
                               finding.find("rule")->string(), ' ',
                               finding.find("subject")->string()));
    }
    std::ranges::sort(lines);
    CHECK(run.status == (!lines.empty() && lines.front().starts_with("error") ? 1 : 0));
    return lines;
}

std::string log_of(const Workspace& space, const Story& story) {
    return space.gate(story, {"check", "--verbose"}).err;
}

constexpr Variable wit{"wit", 0, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable money{"money", 0, {.min = 0, .max = 6000}};
constexpr Variable energy{"energy", 10, {.min = 0, .max = 10}};

/// Hard enough that its proof is worth keeping. A wage above 10 can overfill the purse.
template <int Wage>
constinit const Module term = {
    .id = "term",
    .variables = {wit, money, energy},
    .interactions = {{.id = "study",
                      .when = energy >= 2,
                      .effects = {add(wit, 1), subtract(energy, 2)},
                      .to = end_conversation},
                     {.id = "work",
                      .when = energy >= 4,
                      .effects = {add(money, Wage), subtract(energy, 4)},
                      .to = end_conversation},
                     {.id = "sleep",
                      .effects = {set(energy, 10), advance_time()},
                      .to = end_conversation},
                     {.id = "prize", .when = wit >= 90 && day <= 10, .to = end_story},
                     {.id = "exam", .when = day >= 300, .automatic = true, .to = end_story}},
    .goals = {{.id = "rich", .reach = wit >= 90 && money >= 4500}}};

const Story& sound = sandbox<term<10>>;
const Story& faulty = sandbox<term<15>>;
const Strings sound_findings = {"warning never-available prize"};
const Strings faulty_findings = {"error out-of-range work", "warning never-available prize"};
const std::string cache(tools::usual_proof_cache);
const std::string from_cache = "by the last run's evidence";

TEST_CASE("a second run has the same findings, from the cache, which git is told to ignore") {
    const Workspace space;
    CHECK_THAT(log_of(space, faulty), !contains(from_cache));
    CHECK(space.read(".plotproof-cache/.gitignore") == "*\n");
    CHECK_THAT(log_of(space, faulty),
               contains("'work' can meet out-of-range: yes, " + from_cache) &&
                   contains("take choice 'prize': no, " + from_cache));
    CHECK(findings(space, faulty) == faulty_findings);
}

TEST_CASE("a stale cache neither hides a new fault nor keeps a mended one") {
    const Workspace space;
    CHECK(findings(space, sound) == sound_findings);
    REQUIRE(fs::exists(space.path(cache)));
    CHECK(findings(space, faulty) == faulty_findings);
    CHECK(findings(space, sound) == sound_findings);
}

TEST_CASE("a damaged cache costs only time, and is replaced") {
    const Workspace space;
    space.gate(faulty, {"check"});
    const std::string whole = space.read(cache);
    std::string noise(whole.size(), ' ');
    std::ranges::generate(noise,
                          [dice = std::mt19937()]() mutable { return static_cast<char>(dice()); });
    std::string altered = whole;
    std::replace(altered.begin() + static_cast<int>(whole.size() / 2), altered.end(), '1', '2');
    for (const std::string& damaged :
         {std::string(), whole.substr(0, 5), whole.substr(0, whole.size() / 2), noise, altered}) {
        space.write(cache, damaged);
        CHECK(findings(space, faulty) == faulty_findings);
        CHECK((space.read(cache) == whole));
    }
}

TEST_CASE("a cache that cannot be written is only warned of") {
    const Workspace space;
    // Permissions would not stop root.
    space.write(GENERATE(std::string(".plotproof-cache"), cache + "/in_the_way"), "");
    const Run run = space.gate(sound, {"check"});
    CHECK(run.status == 0);
    CHECK_THAT(run.err, contains("warning: the proof is not cached"));
}

TEST_CASE("`proof-cache = off` neither writes a cache nor reads one") {
    const Workspace space;
    space.write("plotproof.ini", "proof-cache = off");
    CHECK(findings(space, faulty) == faulty_findings);
    CHECK(std::distance(fs::directory_iterator(space.path(".")), {}) == 1);
    space.write("plotproof.ini", "");
    space.gate(faulty, {"check"});
    REQUIRE(fs::exists(space.path(cache)));
    space.write("plotproof.ini", "proof-cache = off");
    CHECK_THAT(log_of(space, faulty), !contains(from_cache));
}

TEST_CASE("a cache that the settings name can be committed, and takes no other file's place") {
    const Workspace space;
    space.write("plotproof.ini", "proof-cache = kept/proof");
    space.gate(sound, {"check"});
    CHECK_FALSE(fs::exists(space.path("kept/.gitignore")));
    space.write("kept/proof", windows_style(space.read("kept/proof")));
    CHECK_THAT(log_of(space, sound), contains(from_cache));
    space.write("kept/proof", "my notes");
    const Run run = space.gate(sound, {"check"});
    CHECK(run.status == 0);
    CHECK_THAT(run.err, contains("kept/proof is no proof cache"));
    CHECK(space.read("kept/proof") == "my notes");
}

TEST_CASE("--verbose tells what decided each question, and at what cost") {
    const std::string log = log_of(Workspace(), faulty);
    for (const std::string answer :
         {"play can take choice 'exam': yes", "play can take choice 'prize': no",
          "choice 'work' can meet out-of-range: yes", "choice 'study' can meet out-of-range: no",
          "goal 'rich' can be reached: yes", "play can come to a softlock: no",
          "silent steps can go on for ever: no"}) {
        CAPTURE(answer, log);
        CHECK(std::regex_search(log,
                                std::regex("whether " + answer + R"(, by .+, in \d+ units?\n)")));
    }
}

TEST_CASE("a rule that is off is not asked") {
    const Workspace space;
    space.write("plotproof.ini", "[rules]\nout-of-range = off\nsoftlock = off");
    CHECK_THAT(log_of(space, faulty),
               !contains("out-of-range") && !contains("softlock") && contains("goal 'rich'"));
    CHECK(findings(space, faulty) == sound_findings);
}

constexpr Variable left{"left", 1, {.min = 1, .max = 1'000'000, .clamped = true}};
constexpr Variable right{"right", 1, {.min = 1, .max = 1'000'000, .clamped = true}};
/// Only one sequence of turns comes to each pair of numbers, so searching for it is slow.
constinit const Module safe = {
    .id = "safe",
    .variables = {left, right},
    .interactions = {{.id = "l", .effects = {add(left, right)}, .to = end_conversation},
                     {.id = "r", .effects = {add(right, left)}, .to = end_conversation},
                     {.id = "open", .when = left == 51'507 && right == 37'319, .to = end_story},
                     {.id = "leave", .to = end_story}}};
constexpr std::string_view combination = "lrrlrllrlrrrlrllrrlrlrrl";
constinit const Module claim = {.id = "claim",
                                .goals = {{.id = "opened", .reach = chosen("open")}}};
constinit const Story safe_with_goal = {.id = "test", .modules = {&safe, &claim}};
const std::string small_budget = "proof-budget = 300000\nproof-cache = off\nreleases = releases\n";

TEST_CASE("an open question has the severity of its rule") {
    const auto [rules, expected] = GENERATE(table<std::string, Strings>({
        {"", {"warning proof-incomplete open"}},
        {"never-available = error", {"error proof-incomplete open"}},
        {"never-available = off", {}},
        {"proof-incomplete = error", {"error proof-incomplete open"}},
    }));
    CAPTURE(rules);
    const Workspace space;
    space.write("plotproof.ini", small_budget + "[rules]\n" + rules);
    CHECK(findings(space, sandbox<safe>) == expected);
    CHECK_THAT(space.gate(sandbox<safe>, {"check", "--format=json"}).out,
               contains(expected.empty() ? R"("status":"complete")" : R"("status":"incomplete")"));
}

TEST_CASE("an open question stops a release exactly when it fails the check") {
    const Workspace space;
    space.write("plotproof.ini", small_budget);
    CHECK(space.gate(safe_with_goal, {"release", "1"}).status == 1);
    CHECK(space.gate(sandbox<safe>, {"release", "1", "--strict"}).status == 1);
    CHECK_FALSE(fs::exists(space.path("releases/1.json")));
    CHECK(space.gate(sandbox<safe>, {"release", "1"}).status == 0);
    CHECK(fs::exists(space.path("releases/1.json")));
}

TEST_CASE("a walkthrough settles the questions that a small budget leaves open") {
    const Workspace space;
    space.write("plotproof.ini", small_budget);
    CHECK(findings(space, safe_with_goal) ==
          Strings{"error proof-incomplete opened", "warning proof-incomplete open"});
    CHECK_THAT(space.gate(safe_with_goal, {"check"}).out, contains("add a walkthrough"));
    std::string steps;
    for (const char turn : combination) {
        append(steps, "choose ", turn, '\n');
    }
    space.write("walks/safe.txt", steps + "choose open");
    space.write("plotproof.ini", small_budget + "walkthroughs = walks");
    CHECK(findings(space, safe_with_goal).empty());
    CHECK_THAT(log_of(space, safe_with_goal),
               contains("goal 'opened' can be reached: yes, by a walkthrough"));
}

constinit const Module traps = {
    .id = "traps",
    .items = {{.id = "key"}},
    .nodes = {{.id = "start",
               .choices = {{.id = "leave", .to = end_story},
                           {.id = "unlock", .effects = {take("key")}, .to = end_story},
                           {.id = "fall", .to = "falling"},
                           {.id = "knock", .to = "knocking"},
                           {.id = "guess", .to = "fork"}}},
              {.id = "falling", .to = "pit"},
              {.id = "pit", .choices = {{.id = "climb", .when = has("key"), .to = end_story}}},
              {.id = "knocking", .to = "door"},
              {.id = "door", .effects = {take("key")}, .to = end_story},
              {.id = "fork", .branch = {{.when = has("key"), .to = end_story}}}}};

TEST_CASE("a walkthrough that runs into trouble holds only if it says so") {
    const auto [steps, problem] = GENERATE(table<std::string, std::string>({
        {"choose leave\nexpect ended", ""},
        {"choose fall\nexpect dead-end", ""},
        {"choose guess\nexpect dead-end", ""},
        {"choose unlock\nexpect refused\nchoose leave\nexpect ended", ""},
        {"choose knock\nexpect refused", ""},
        {"choose leave\nexpect sandbox", "w.txt:2: error: `expect sandbox` does not hold"},
        {"choose fall", "if that is meant, add `expect dead-end`"},
        {"choose fall\nexpect at pit", "if that is meant, add `expect dead-end`"},
        {"choose guess", "`choose guess` does not hold"},
        {"choose knock", "if that is meant, add `expect refused`"},
        {"choose unlock", "would take 1 of 'key'"},
        {"choose leave\nexpect dead-end", "which is no dead end"},
        {"choose unlock\nexpect dead-end", "which is no dead end"},
        {"choose leave\nexpect refused", "nothing was refused"},
        // A mistake in the walkthrough is no refusal by the story.
        {"choose unlokc\nexpect refused", "did you mean 'unlock'?"},
    }));
    CAPTURE(steps);
    const Workspace space;
    space.write("plotproof.ini", "walkthroughs = walks");
    space.write("walks/w.txt", steps);
    for (const Strings& command : {Strings{"check", "--no-proof"}, {"replay", "walks/w.txt"}}) {
        const Run run = space.gate(scene<traps>, command);
        CHECK(run.status == (problem.empty() ? 0 : 1));
        CHECK_THAT(run.out, contains(problem));
    }
}

TEST_CASE("check follows every .txt file below the walkthroughs folder, which must exist") {
    const Workspace space;
    space.write("plotproof.ini",
                small_budget + "walkthroughs = walks\n[rules]\nnever-available=off");
    const Run lost = space.gate(sandbox<safe>, {"check"});
    CHECK(lost.status == 2);
    CHECK_THAT(lost.err, contains("walks: there is no such folder"));
    space.write("walks/README.md", "No steps.");
    space.write("walks/._good.txt", "No steps.");
    space.write("walks/good.txt", "choose leave");
    CHECK_THAT(space.gate(sandbox<safe>, {"check"}).out,
               contains("passed") && contains("1 walkthrough"));
    space.write("walks/old/bad.TXT", "choose open");
    CHECK(findings(space, sandbox<safe>) == Strings{"error broken-walkthrough old/bad"});
    space.write("walks/good.txt", "chose leave");
    CHECK_THAT(space.gate(sandbox<safe>, {"check"}).err,
               contains("walks/good.txt:1: there is no step 'chose'"));
}

} // namespace
} // namespace plotproof::tests
