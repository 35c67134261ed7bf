// Each kind of certificate is written by hand for a small story, admitted, and then spoiled.
#include "validation/proof/trusted/checker/checker.hpp"

#include "engine/support/strings.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/comparison.hpp"
#include "tests/support/random_economy.hpp"
#include "tests/support/random_patch.hpp"
#include "tests/support/random_sandbox.hpp"
#include "validation/proof/questions/evidence.hpp"
#include "validation/proof/trusted/checker/interpreter.hpp"
#include "validation/proof/trusted/lowering/lowering.hpp"

#include <bit>
#include <iterator>
#include <sstream>

namespace plotproof::tests {
namespace {

using model::Index;
using model::none;
using proof::Closure, proof::Diagram, proof::Escape, proof::Fact, proof::GraphEscape, proof::Lemma,
    proof::Ranking, proof::Refutation, proof::StateGraph, proof::Strategy, proof::Traces;
using proof::EdgeId, proof::Game, proof::Interval, proof::Loc, proof::Value, proof::Var,
    proof::WayOut;
using Type = NarrativeValueType;

constexpr Index nothing = 0;
constexpr Index everything = 1;
constexpr Index nonsense = 1'000'000;

/// Adds the set that is `inside` where the fact holds, and `outside` elsewhere.
Index split(Diagram& diagram, const Fact& fact, Index inside = everything,
            Index outside = nothing) {
    diagram.nodes.push_back(
        {fact.var,
         {{fact.range.low - 1, outside}, {fact.range.high, inside}, {INT32_MAX, outside}}});
    return static_cast<Index>(diagram.nodes.size() + 1);
}

/// A lowered story, and a checker that knows nothing of it yet.
struct Trial {
    const std::shared_ptr<const LinkedStory> story;
    proof::Budget budget{1'000'000'000};
    const proof::Lowered lowered{std::array{proof::Edition{&story->model()}}, proof::Routes::all,
                                 budget, proof::Tuning().few_values};
    const proof::System& system = lowered.system;
    proof::Hints hints;
    proof::checker::Knowledge known{system, hints, budget};

    explicit Trial(const Script& script) : story(linked(script)) {
        for (Var var = 0; var < system.variables.size(); ++var) {
            hints.levels.push_back(var);
            hints.spans.push_back(system.variables[var].domain.meet({-30, 30}));
        }
    }

    template <class... Parts> bool admits(const Parts&... parts) {
        return proof::checker::admit(known, parts...);
    }
    bool admits(const StateGraph& graph) {
        return admits(std::make_shared<const StateGraph>(graph));
    }
    /// `reported` are the choices whose softlocks are; "" stands for the start.
    bool proves(const WayOut& question, const auto& escape, const Strings& reported = {}) const {
        return proof::checker::proves(known, question, escape, [&](EdgeId id) {
            return std::ranges::any_of(reported, [&](const std::string& choice) {
                return id == (choice.empty() ? none : edge(choice));
            });
        });
    }

    Var var(std::string_view name) const {
        const auto found = std::ranges::find(system.variables, name, &proof::Variable::name);
        REQUIRE(found != system.variables.end());
        return static_cast<Var>(found - system.variables.begin());
    }
    Fact flag(std::string_view name) const { return {var(name), {1, 1}}; }
    /// The edge of a choice, or of a write to a host variable.
    EdgeId edge(std::string_view id) const {
        const auto found = std::ranges::find_if(system.edges, [&](const proof::Edge& each) {
            return story->model().named(each.subject).id == id;
        });
        REQUIRE(found != system.edges.end());
        return static_cast<EdgeId>(found - system.edges.begin());
    }
    Loc sandbox() const { return system.today().sandbox; }
    EdgeId begin() const { return system.locations[system.start].first_edge; }
    EdgeId arrive() const { return system.locations[system.today().arrival].end_edge - 1; }

    WayOut softlock() const {
        return {.scope = WayOut::Scope::stops,
                .havens = proof::finishes(system.today()),
                .spares_dead_ends = true};
    }
    /// The story's only lost-goal or stuck-quest question.
    const WayOut& promise() const {
        REQUIRE(system.promises.size() == 1);
        return system.promises[0].second;
    }

    /// The states in which any of the flags is set, wherever play stands.
    Closure any_of(const Strings& flags = {}) const {
        Closure closure{.elsewhere = {nothing}};
        for (const std::string& name : flags) {
            closure.elsewhere[0] =
                split(closure.diagram, flag(name), everything, closure.elsewhere[0]);
        }
        for (Var var = 0; var < system.variables.size(); ++var) {
            closure.visible.emplace_back(var, hints.spans[var]);
        }
        return closure;
    }
    /// Goes round through the sandbox once for each choice, and heeds the automatic ones listed.
    Strategy by(const Strings& choices, const Strings& automatics = {}) const {
        Strategy strategy{
            .diagram = {},
            .pulls = {{system.today().arrival, edges(automatics)}, {sandbox(), edges(choices)}},
            .blocks = {{}},
            .landmarks = {},
            .rest = any_of()};
        strategy.pulls[0].edges.push_back(arrive());
        for (std::size_t round = 0; round < choices.size(); ++round) {
            strategy.blocks[0].steps.insert(strategy.blocks[0].steps.end(), {0, 1});
        }
        return strategy;
    }
    Escape escape(Strategy strategy) const { return {std::move(strategy), by({}), {}, any_of()}; }
    Lemma landmark(std::string_view name, Strategy strategy) const {
        return {flag(name), std::move(strategy), any_of()};
    }

private:
    static std::shared_ptr<const LinkedStory> linked(const Script& script) {
        auto linked = script.link();
        REQUIRE(linked);
        return linked;
    }
    std::vector<EdgeId> edges(const Strings& ids) const {
        std::vector<EdgeId> found;
        std::ranges::transform(ids, back_inserter(found), [&](auto& id) { return edge(id); });
        std::ranges::sort(found);
        return found;
    }
};

Script story_of(const Strings& flags, std::vector<Script::Way> interactions) {
    Script script;
    for (const std::string& id : flags) {
        script.variables.push_back({id});
    }
    script.interactions = std::move(interactions);
    script.interactions.push_back({"idle"});
    return script;
}

Script with(Script script, Script::Way way) {
    std::erase_if(script.interactions, [&](const Script::Way& each) { return each.id == way.id; });
    script.interactions.push_back(std::move(way));
    return script;
}

Script::Way automatic(Script::Way way) {
    way.automatic = true;
    return way;
}

/// The key lies there until it is burnt, which nothing does.
Script locked_room() {
    Script script = story_of({"key", "burnt"}, {{"fetch", "!burnt", {"set(key, true)"}},
                                                {"leave", "key", {}, "<end_story>"}});
    script.goals = {{"aim", "key", "always"}};
    return script;
}

Script burnt_room() { return with(locked_room(), {"burn", "!key", {"set(burnt, true)"}}); }

/// The same proof of the room's softlock question, whether or not that is true.
Escape out_of_room(const Trial& trial) {
    Escape escape = trial.escape(trial.by({"fetch", "leave"}));
    escape.from_sandbox.rest = trial.any_of({"burnt"});
    return escape;
}

TEST_CASE("the checker admits only traces that can be played") {
    Trial trial(locked_room());
    Traces traces{{{none, trial.begin(), 0},
                   {0, trial.arrive(), 0},
                   {1, trial.edge("fetch"), 0},
                   {2, trial.arrive(), 0},
                   {3, trial.edge("leave"), 0},
                   {1, trial.edge("idle"), 0}},
                  {{3, 0}}};
    REQUIRE(trial.admits(traces));
    CHECK(trial.known.taken[trial.edge("leave")]);
    CHECK(trial.known.claims[0] == true);

    SECTION("a guard is false") { traces.steps[2].edge = trial.edge("idle"); }
    SECTION("a branch uses what another has done") { traces.steps[5].edge = trial.edge("leave"); }
    SECTION("an edge leaves another location") { traces.steps[4].parent = 2; }
    SECTION("a parent comes later") { traces.steps[2].parent = 4; }
    SECTION("there is no such edge") { traces.steps[5].edge = nonsense; }
    SECTION("a claim is sighted where it is false") { traces.sightings = {{1, 0}}; }
    SECTION("a claim is sighted between stops") { traces.sightings = {{2, 0}}; }
    SECTION("there is no such claim") { traces.sightings = {{3, nonsense}}; }
    CHECK_FALSE(trial.admits(traces));
}

TEST_CASE("a trace cannot pass over an automatic interaction") {
    for (const char* when : {"key", "!key"}) {
        Trial trial(with(locked_room(), automatic({"doom", when, {}, "<end_story>"})));
        CHECK(trial.admits(Traces{{{none, trial.begin(), 0}, {0, trial.arrive(), 0}}, {}}) ==
              (when[0] != '!'));
    }
}

/// Nothing gives the map, so nothing gives the key.
Script vault() {
    Script script =
        story_of({"map", "key"}, {{"dig", "map", {"set(key, true)"}}, {"unlock", "key"}});
    script.invariants = {{"law", "!key"}};
    return script;
}

Refutation vault_stays_shut(const Trial& trial) {
    return {Game::strict, trial.any_of({"map", "key"}), {trial.edge("unlock")}, {0}};
}

TEST_CASE("the checker admits only a closure that play never enters") {
    Trial trial(vault());
    Refutation refutation = vault_stays_shut(trial);
    Closure& closure = refutation.unreachable;
    Trial fresh(vault());
    REQUIRE(fresh.admits(refutation));
    CHECK(fresh.known.is_dead(Game::strict, trial.edge("unlock")));
    CHECK_FALSE(fresh.known.is_dead(Game::patient, trial.edge("unlock")));
    CHECK(fresh.known.claims[0] == false);

    SECTION("it holds the start") { closure.elsewhere = {everything}; }
    SECTION("it leaves out a predecessor") { closure.listed = {{trial.sandbox(), everything}}; }
    SECTION("it leaves out the claim at a stop") {
        refutation.edges.clear();
        closure.listed = {{trial.system.today().ended, nothing}};
        closure.elsewhere = {nothing};
    }
    SECTION("the edge can be taken outside it") { refutation.edges = {trial.edge("idle")}; }
    SECTION("it tests a variable that it hides") { closure.visible.clear(); }
    SECTION("there is no such variable") {
        closure.diagram.nodes[0].var = nonsense;
        closure.visible.emplace_back(nonsense, Interval());
    }
    SECTION("a node has no cases") { closure.diagram.nodes[0].cases.clear(); }
    SECTION("a node names itself") { closure.diagram.nodes[0].cases[0].set = 2; }
    SECTION("there is no such set") { closure.elsewhere = {nonsense}; }
    SECTION("a side has no set") { closure.elsewhere.clear(); }
    SECTION("there is no such location") { closure.listed = {{nonsense, nothing}}; }
    SECTION("there is no such edge") { refutation.edges = {nonsense}; }
    SECTION("there is no such claim") { refutation.claims = {nonsense}; }
    CHECK_FALSE(trial.admits(refutation));
    CHECK_FALSE(trial.known.is_dead(Game::strict, trial.edge("idle")));
}

TEST_CASE("a closure is refused for a twin in which play enters it") {
    Script twin = vault();
    SECTION("by a choice") { twin = with(twin, {"buy", "always", {"set(map, true)"}}); }
    SECTION("by an automatic interaction") {
        twin = with(twin, automatic({"gift", "!map", {"set(map, true)"}}));
    }
    SECTION("by a host write") { twin.variables[0].host = true; }
    SECTION("from the start") { twin.variables[0].initial = 1; }
    Trial trial(twin);
    CHECK_FALSE(trial.admits(vault_stays_shut(trial)));
    CHECK_FALSE(trial.known.is_dead(Game::strict, trial.edge("unlock")));
    CHECK_FALSE(trial.known.claims[0].has_value());
}

/// Debts are paid off one by one, and a fine adds to them.
Script debts() {
    Script script =
        story_of({"fined"}, {automatic({"pay", "debt > 0", {"subtract(debt, 1)"}}),
                             automatic({"fine", "!fined", {"set(fined, true)", "add(debt, 2)"}})});
    script.variables.push_back({"debt", Type::integer, 3, {0, 9}, true});
    return script;
}

std::vector<Ranking> debts_end(const Trial& trial) {
    return {{trial.edge("fine"), trial.var("fined"), {0, 0}, 0, 1},
            {trial.edge("pay"), trial.var("debt"), {1, 9}, -1, 11}};
}

TEST_CASE("the checker admits only rankings that bring automatic interactions to an end") {
    Trial trial(debts());
    std::vector<Ranking> rankings = debts_end(trial);
    REQUIRE(trial.admits(rankings));
    CHECK(trial.known.ranked.size() == 2);

    SECTION("a setback is not counted") { rankings[1].runs = 10; }
    SECTION("the one that sets back is said not to run") { rankings[0].runs = 0; }
    SECTION("one is ranked twice") { rankings.push_back(rankings[1]); }
    SECTION("it moves the other way") { rankings[1].direction = 1; }
    SECTION("it has no direction") { rankings[1].direction = 0; }
    SECTION("the direction is nonsense") { rankings[1].direction = INT32_MIN; }
    SECTION("the guard holds outside the range") { rankings[1].range = {2, 9}; }
    SECTION("clamping keeps it in the range") { rankings[1].range = {0, 9}; }
    SECTION("there is no such variable") { rankings[1].var = nonsense; }
    SECTION("it is not automatic") { rankings[1].automatic = trial.edge("idle"); }
    CHECK_FALSE(trial.admits(rankings));
}

TEST_CASE("rankings are refused for a twin that runs for ever") {
    Script twin = debts();
    SECTION("each sets the other back") {
        twin.interactions[0].effects.emplace_back("set(fined, false)");
    }
    SECTION("one arm makes no progress") {
        twin = with(twin, automatic({"pay", "debt > 0", {}, "till"}));
        twin.nodes = {{"till",
                       Script::Node::Exit::branch,
                       {{.when = "debt > 1", .effects = {"subtract(debt, 1)"}}, {}},
                       false}};
    }
    SECTION("the conversation cannot be left") {
        twin.interactions[0].to = "till";
        twin.nodes = {{"till", Script::Node::Exit::jump, {{.to = "till"}}}};
    }
    Trial trial(twin);
    CHECK_FALSE(trial.admits(debts_end(trial)));
    CHECK(trial.known.ranked.empty());
}

TEST_CASE("rankings that set each other back for ever are refused however large their bounds") {
    Trial trial(story_of({"lit"}, {automatic({"light", "!lit", {"set(lit, true)"}}),
                                   automatic({"douse", "lit", {"set(lit, false)"}})}));
    const double runs = GENERATE(1.0, 1e9, 1e16, 1e90);
    CHECK_FALSE(trial.admits(
        std::vector<Ranking>{{trial.edge("light"), trial.var("lit"), {0, 0}, 0, runs},
                             {trial.edge("douse"), trial.var("lit"), {1, 1}, 0, runs}}));
}

TEST_CASE("the checker admits only an escape that covers every state that is reached") {
    const Trial trial(locked_room());
    Escape escape = out_of_room(trial);
    Strategy& strategy = escape.from_sandbox;
    REQUIRE(trial.proves(trial.softlock(), escape));

    SECTION("a round is missing") { strategy.blocks[0].steps.resize(2); }
    SECTION("a choice is missing") { strategy.pulls[1].edges = {trial.edge("leave")}; }
    SECTION("an edge leaves another location") { strategy.pulls[1].edges = {trial.arrive()}; }
    SECTION("the arrival has no edge") { strategy.pulls[0].edges.clear(); }
    SECTION("the rest holds the start") { strategy.rest.elsewhere = {everything}; }
    SECTION("the rest is reached") { strategy.rest = trial.any_of({"key", "burnt"}); }
    SECTION("there is no such pull") { strategy.blocks[0].steps.push_back(nonsense); }
    SECTION("there is no such location") { strategy.pulls[1].location = nonsense; }
    SECTION("there is no such edge") { strategy.pulls[1].edges.push_back(nonsense); }
    SECTION("there is no such context") { strategy.context = nonsense; }
    CHECK_FALSE(trial.proves(trial.softlock(), escape));
}

TEST_CASE("an escape is refused for a twin that has a softlock") {
    Script twin = locked_room();
    SECTION("in the sandbox") { twin = burnt_room(); }
    SECTION("in a conversation") {
        twin = with(twin, {"chat", "always", {}, "prattle"});
        twin.nodes = {{"prattle", Script::Node::Exit::jump, {{.to = "prattle"}}}};
    }
    SECTION("by a host write") { twin.variables[1].host = true; }
    SECTION("behind an effect that faults") {
        twin.items = {{"coin"}};
        twin.interactions[0].effects.emplace_back("take(coin)");
    }
    SECTION("by an automatic interaction") {
        twin = with(twin, automatic({"thief", "key", {"set(key, false)"}}));
    }
    Trial trial(twin);
    if (!trial.system.automatics.empty()) {
        REQUIRE(trial.admits(
            std::vector<Ranking>{{trial.edge("thief"), trial.var("key"), {1, 1}, 0, 1}}));
    }
    CHECK_FALSE(trial.proves(trial.softlock(), out_of_room(trial)));
}

TEST_CASE("a way out may leave aside only an automatic interaction that is ranked") {
    Script script = with(locked_room(), automatic({"greet", "!met", {"set(met, true)"}}));
    script.variables.push_back({"met"});
    Trial trial(script);
    CHECK_FALSE(trial.proves(trial.softlock(), out_of_room(trial)));
    REQUIRE(
        trial.admits(std::vector<Ranking>{{trial.edge("greet"), trial.var("met"), {0, 0}, 0, 1}}));
    CHECK(trial.proves(trial.softlock(), out_of_room(trial)));
}

TEST_CASE("a way out may not leave aside an automatic interaction that faults") {
    Script script =
        with(locked_room(), automatic({"toll", "!met", {"set(met, true)", "take(coin)"}}));
    script.variables.push_back({"met"});
    script.items = {{"coin"}};
    Trial trial(script);
    REQUIRE(
        trial.admits(std::vector<Ranking>{{trial.edge("toll"), trial.var("met"), {0, 0}, 0, 1}}));
    CHECK_FALSE(trial.proves(trial.softlock(), out_of_room(trial)));
}

TEST_CASE("a way out of a silent run must be within the engine's limit") {
    for (const int count : {10, 2'000'000}) {
        Script script = story_of({}, {automatic({"tick", concat("n < ", count), {"add(n, 1)"}})});
        script.variables = {{"n", Type::integer, 0, {0, count}, true}};
        Trial trial(script);
        REQUIRE(trial.admits(std::vector<Ranking>{
            {trial.edge("tick"), trial.var("n"), {0, count - 1}, 1, static_cast<double>(count)}}));
        Escape escape = trial.escape(trial.by({}));
        escape.from_elsewhere.pulls[1] = {trial.system.start, {}};
        escape.from_elsewhere.blocks[0].steps = {0, 1};
        const WayOut question{
            .scope = WayOut::Scope::silent, .goal = proof::truth, .havens = {trial.system.sink}};
        CHECK(trial.proves(question, escape) == (count == 10));
    }
}

TEST_CASE("a host write is no way out") {
    Script script = with(locked_room(), {"fetch"});
    script.variables[0].host = true;
    const Trial trial(script);
    CHECK_FALSE(trial.proves(trial.softlock(), trial.escape(trial.by({"key", "leave"}))));
}

TEST_CASE("an escape may leave out lost states only behind a softlock that is reported") {
    const Trial trial(burnt_room());
    Escape escape = trial.escape(trial.by({"fetch", "leave"}));
    escape.from_elsewhere = trial.by({"idle"});
    escape.from_elsewhere.pulls.push_back({trial.system.start, {}});
    escape.from_elsewhere.blocks[0].steps.push_back(2);
    Closure& hopeful = escape.hopeful.emplace_back(trial.any_of({"key"}));
    hopeful.elsewhere = {
        split(hopeful.diagram, trial.flag("burnt"), hopeful.elsewhere[0], everything)};
    hopeful.listed = {{trial.system.today().ended, everything}};
    CHECK(trial.proves(trial.softlock(), escape, {"burn"}));
    CHECK_FALSE(trial.proves(trial.softlock(), escape));
    CHECK_FALSE(trial.proves(trial.softlock(), escape, {"idle"}));
    CHECK_FALSE(trial.proves(trial.promise(), escape, {"burn"}));

    // States that can finish may not be passed off as lost.
    hopeful.elsewhere = {nothing};
    CHECK_FALSE(trial.proves(trial.softlock(), escape, {"", "burn"}));
}

TEST_CASE("a softlock that is reported does not excuse a goal that never holds") {
    Script script = locked_room();
    script.goals[0].condition = "never";
    const Trial trial(script);
    Escape escape = trial.escape(trial.by({}));
    escape.hopeful = {trial.any_of()};
    CHECK_FALSE(trial.proves(trial.promise(), escape, {""}));
}

/// It takes a million laps to leave.
Script savings() {
    Script script = story_of({"taxed"}, {{"work", "always", {"add(gold, 1)", "set(taxed, false)"}},
                                         {"leave", "gold >= 1000000", {}, "<end_story>"},
                                         automatic({"tax", "!taxed", {"set(taxed, true)"}})});
    script.variables.push_back({"gold", Type::integer, 0, {0, 1'000'000}, true});
    return script;
}

Escape by_saving(Trial& trial) {
    REQUIRE(
        trial.admits(std::vector<Ranking>{{trial.edge("tax"), trial.var("taxed"), {0, 0}, 0, 1}}));
    Strategy strategy = trial.by({"work", "leave"});
    strategy.blocks[0].induction = {trial.var("gold"), 1, everything};
    return trial.escape(strategy);
}

TEST_CASE("the checker admits only an induction that gains on each lap") {
    Trial trial(savings());
    Escape escape = by_saving(trial);
    Strategy& strategy = escape.from_sandbox;
    REQUIRE(trial.proves(trial.softlock(), escape));

    Strategy::Induction induction{trial.var("gold"), 1, everything};
    SECTION("it goes the other way") { induction.direction = -1; }
    SECTION("it has no direction") { induction.direction = 0; }
    SECTION("the direction is nonsense") { induction.direction = INT32_MIN; }
    SECTION("it counts another variable") { induction.var = trial.system.day; }
    SECTION("it counts the gauge") { induction.var = trial.system.gauge; }
    SECTION("there is no such variable") { induction.var = nonsense; }
    SECTION("there is no such set") { induction.set = nonsense; }
    SECTION("the set reads the gauge") {
        induction.set = split(strategy.diagram, {trial.system.gauge, {1, 9}});
    }
    SECTION("the laps never end") { strategy.pulls[1].edges = {trial.edge("work")}; }
    SECTION("the lap gains nothing") { strategy.pulls = trial.by({"idle", "leave"}).pulls; }
    strategy.blocks[0].induction = induction;
    CHECK_FALSE(trial.proves(trial.softlock(), escape));
}

TEST_CASE("an induction is refused for a twin that never saves enough") {
    Script twin = savings();
    Script::Texts& work = twin.interactions[0].effects;
    SECTION("the purse is too small") { --twin.variables[1].range.max; }
    SECTION("the gain is spent") { work.emplace_back("subtract(gold, 1)"); }
    SECTION("the purse is emptied first") { work.insert(work.begin(), "set(gold, 0)"); }
    SECTION("clamping cuts the gain short") { work = {"add(gold, 3)", "subtract(gold, 2)"}; }
    SECTION("an automatic interaction takes the gain") {
        twin.interactions[2].effects.emplace_back("subtract(gold, 1)");
    }
    Trial trial(twin);
    CHECK_FALSE(trial.proves(trial.softlock(), by_saving(trial)));
}

/// A quest that takes a tool, and a deadline that nothing brings about.
Script errand() {
    Script script =
        story_of({"tool", "late"}, {{"accept", "!started(job)", {"set_stage(open)"}},
                                    {"fetch", "always", {"set(tool, true)"}},
                                    {"finish", "at_stage(open) && tool", {"set_stage(done)"}},
                                    automatic({"deadline", "late", {}, "<end_story>"})});
    script.quests = {{"job", {{"open", Outcome::none}, {"done", Outcome::completed}}}};
    return script;
}

Escape with_tool(const Trial& trial, const Strings& choices) {
    Escape escape = trial.escape(trial.by(choices));
    escape.from_sandbox.landmarks = {trial.flag("tool")};
    return escape;
}

TEST_CASE("a landmark is taken for granted only once it is proved for the same question") {
    Trial trial(errand());
    const Escape escape = with_tool(trial, {"finish"});
    Lemma landmark = trial.landmark("tool", trial.by({"fetch"}));
    CHECK_FALSE(trial.proves(trial.promise(), escape));

    WayOut other = trial.promise();
    SECTION("for another game") {
        other.game = Game::strict;
        landmark.strategy = trial.by({"fetch"}, {"deadline"});
        landmark.strategy.rest = trial.any_of({"late"});
    }
    SECTION("for other havens") { other.havens = {trial.system.today().ended}; }
    SECTION("for other exits") { other.exits = {trial.edge("idle")}; }
    SECTION("in another context") { landmark.strategy.context = nothing; }
    REQUIRE(trial.admits(other, landmark));
    CHECK_FALSE(trial.proves(trial.promise(), escape));

    REQUIRE(trial.admits(trial.promise(), trial.landmark("tool", trial.by({"fetch"}))));
    CHECK(trial.proves(trial.promise(), escape));
    CHECK_FALSE(trial.proves(trial.promise(), trial.escape(trial.by({"finish"}))));
}

/// A tool that can be lost and fetched again, and that is wanted while it is dry.
Script dry_tool() {
    Script script = story_of({"tool", "wet"}, {{"fetch", "always", {"set(tool, true)"}},
                                               {"drop", "tool", {"set(tool, false)"}}});
    script.goals = {{"aim", "tool && !wet", "!wet"}};
    return script;
}

Escape by_errand(const Trial& trial) {
    Strategy strategy = trial.by({});
    strategy.pulls = {{trial.sandbox(), {}, trial.flag("tool")}};
    strategy.blocks = {{{0}}};
    return trial.escape(strategy);
}

TEST_CASE("an errand serves once it is proved, and not as a landmark") {
    Trial trial(dry_tool());
    WayOut question = trial.promise();
    question.scope = WayOut::Scope::sandbox;
    CHECK_FALSE(trial.proves(question, by_errand(trial)));
    CHECK_FALSE(trial.admits(question, Lemma{trial.flag("tool"), trial.by({"idle"}), {}}));
    REQUIRE(trial.admits(question, Lemma{trial.flag("tool"), trial.by({"fetch"}), {}}));
    CHECK(trial.proves(question, by_errand(trial)));
    CHECK_FALSE(trial.proves(question, with_tool(trial, {"idle"})));
}

TEST_CASE("an errand does not serve where it spoils what else is needed") {
    Script twin = dry_tool();
    Strings automatics;
    SECTION("by its own step") { twin.interactions[0].effects.emplace_back("set(wet, true)"); }
    SECTION("by an automatic interaction that it sets off") {
        twin = with(twin, automatic({"rain", "tool && !wet", {"set(wet, true)"}}));
        automatics = {"rain"};
    }
    Trial trial(twin);
    WayOut question = trial.promise();
    question.scope = WayOut::Scope::sandbox;
    Strategy strategy = trial.by({"fetch"}, automatics);
    strategy.blocks[0].steps = {0, 0, 1};
    REQUIRE(trial.admits(question, Lemma{trial.flag("tool"), strategy, {}}));
    CHECK_FALSE(trial.proves(question, by_errand(trial)));
}

TEST_CASE("a way out relies on a bound only once it is proved") {
    Script script = locked_room();
    const bool can_burn = GENERATE(false, true);
    if (can_burn) {
        script = with(script, {"burn", "always", {"set(burnt, true)"}});
    }
    Trial trial(script);
    WayOut question = trial.promise();
    question.scope = WayOut::Scope::sandbox;
    const Fact unburnt{trial.var("burnt"), {0, 0}};
    Escape escape = trial.escape(trial.by({"fetch"}));
    escape.from_sandbox.bounds = {unburnt};

    CHECK_FALSE(trial.proves(question, escape));
    CHECK(trial.admits(Refutation{Game::strict, trial.any_of({"burnt"}), {}, {}, {unburnt}}) ==
          !can_burn);
    CHECK(trial.proves(question, escape) == !can_burn);
}

TEST_CASE("a bound on the gauge does not forgive what a lap loses") {
    Script script = story_of({"lent"}, {{"lend", "!lent", {"subtract(gold, 1)", "set(lent, true)"}},
                                        {"collect", "lent", {"add(gold, 1)", "set(lent, false)"}},
                                        {"leave", "gold >= 9", {}, "<end_story>"}});
    script.variables.push_back({"gold", Type::integer, 5, {0, 9}, true});
    Trial trial(script);
    Strategy strategy = trial.by({"lend", "collect", "leave"});
    strategy.blocks[0].induction = {trial.var("gold"), 1, everything};
    strategy.bounds = {{trial.system.gauge, {0, 1}}};
    CHECK_FALSE(trial.admits(Refutation{Game::strict, trial.any_of(), {}, {}, strategy.bounds}));
    CHECK_FALSE(trial.proves(trial.softlock(), trial.escape(strategy)));
}

TEST_CASE("no gain makes up for an errand that sets an induction back") {
    Script script = story_of(
        {"won"}, {{"sink", "always", {"set(n, -2000000000)"}},
                  {"soar", "n == -2000000000", {"add(n, 1500000000)", "add(n, 1500000000)"}}});
    script.variables.push_back({"n", Type::integer, 0, {INT32_MIN, INT32_MAX}, true});
    script.goals = {{"aim", "won", "always"}};
    Trial trial(script);
    WayOut question = trial.promise();
    question.scope = WayOut::Scope::sandbox;
    const Fact sunk{trial.var("n"), Interval::just(-2'000'000'000)};
    REQUIRE(trial.admits(question, Lemma{sunk, trial.by({"sink"}), {}}));
    Strategy strategy = trial.by({"soar"});
    strategy.pulls.push_back({trial.sandbox(), {}, sunk});
    strategy.blocks = {{{0, 1, 2}, Strategy::Induction{sunk.var, 1, everything}}};
    CHECK_FALSE(trial.proves(question, trial.escape(strategy)));
}

TEST_CASE("a landmark's context must hold the states that are asked about") {
    Trial trial(errand());
    Lemma landmark = trial.landmark("tool", trial.by({}));
    Escape escape = with_tool(trial, {});
    landmark.strategy.context = escape.from_sandbox.context = nothing;
    REQUIRE(trial.admits(trial.promise(), landmark));
    CHECK_FALSE(trial.proves(trial.promise(), escape));
}

TEST_CASE("the checker admits only a landmark that is always reached and then stays") {
    Script script = errand();
    Strings choices = {"fetch"};
    bool is_circular = false;
    SECTION("it is undone") { script = with(script, {"drop", "always", {"set(tool, false)"}}); }
    SECTION("it is undone for a moment") {
        script = with(script, {"swap", "always", {"set(tool, false)", "set(tool, true)"}});
    }
    SECTION("it goes out of reach") {
        script = with(script, {"fetch", "!started(job)", {"set(tool, true)"}});
    }
    SECTION("nothing leads there") { choices = {"idle"}; }
    SECTION("it takes itself for granted") {
        choices = {};
        is_circular = true;
    }
    Trial trial(script);
    Lemma landmark = trial.landmark("tool", trial.by(choices));
    landmark.strategy.landmarks.resize(is_circular ? 1 : 0, landmark.fact);
    CHECK_FALSE(trial.admits(trial.promise(), landmark));
    CHECK(trial.known.lemmas.empty());
}

/// Holds the states with this flag in the sandbox, and those that would come there unless a
/// deadline is passed over.
Closure behind_deadline(const Trial& trial, const std::string& flag) {
    Closure closure = trial.any_of({flag});
    closure.listed = {{trial.sandbox(), closure.elsewhere[0]}};
    closure.elsewhere = {split(closure.diagram, trial.flag("late"), nothing, closure.elsewhere[0])};
    return closure;
}

TEST_CASE("a landmark must be reached from arrivals that are no stops") {
    Script script = with(errand(), {"dawdle", "always", {"set(late, true)"}});
    Trial trial(with(script, {"fetch", "!late", {"set(tool, true)"}}));
    Lemma landmark = trial.landmark("tool", trial.by({"fetch"}, {"deadline"}));
    landmark.strategy.rest = behind_deadline(trial, "late");
    WayOut strict = trial.promise();
    strict.game = Game::strict;
    CHECK(trial.admits(strict, landmark));
    CHECK_FALSE(trial.admits(trial.promise(), landmark));
}

TEST_CASE("after a landmark, a way out is needed even where the question is no longer asked") {
    for (const bool is_sound : {true, false}) {
        Script script = story_of({"tool", "prize"},
                                 {{"fetch", "always", {"set(tool, true)"}},
                                  {"win", is_sound ? "tool" : "prize", {"set(prize, true)"}}});
        script.goals = {{"aim", "prize", "!tool"}};
        Trial trial(script);
        REQUIRE(trial.admits(trial.promise(), trial.landmark("tool", trial.by({"fetch"}))));
        Escape escape = with_tool(trial, {"win"});
        escape.from_elsewhere.rest.listed = {{trial.system.today().ended, everything}};
        CHECK(trial.proves(trial.promise(), escape) == is_sound);
        escape.from_sandbox.blocks.clear();
        CHECK_FALSE(trial.proves(trial.promise(), escape));

        // Nor may the context shrink to the states that are asked about.
        Lemma narrow = trial.landmark("tool", trial.by({"fetch"}));
        narrow.strategy.context =
            split(narrow.strategy.diagram, trial.flag("tool"), nothing, everything);
        CHECK_FALSE(trial.admits(trial.promise(), narrow));
    }
}

TEST_CASE("after a landmark, what is reached is judged in the game of the way out") {
    // Fetching the tool takes too long, and the job cannot be finished late.
    Script script = with(errand(), {"fetch", "always", {"set(tool, true)", "set(late, true)"}});
    Trial trial(with(script, {"finish", "at_stage(open) && tool && !late", {"set_stage(done)"}}));
    REQUIRE(trial.admits(trial.promise(), trial.landmark("tool", trial.by({"fetch"}))));
    Escape escape = with_tool(trial, {"finish"});
    escape.from_sandbox.rest = behind_deadline(trial, "tool");
    REQUIRE(trial.admits(
        Refutation{Game::strict, escape.from_sandbox.rest, {trial.edge("finish")}, {}}));
    CHECK_FALSE(trial.proves(trial.promise(), escape));
}

/// One word of a state graph, in which the day and the gauge take no bits.
struct Word {
    const std::vector<Interval>& caps;
    std::uint64_t bits;

    unsigned shift(Var var) const {
        unsigned sum = 0;
        for (const Interval cap : std::span(caps).first(var)) {
            sum += static_cast<unsigned>(std::bit_width(static_cast<unsigned>(cap.size() - 1)));
        }
        return sum;
    }
    Value get(Var var) const {
        return caps[var].low + static_cast<Value>((bits % (1U << shift(var + 1))) >> shift(var));
    }
    void set(Var var, Value value) {
        bits += static_cast<std::uint64_t>(caps[var].clamp(value) - get(var)) << shift(var);
    }
};

/// Keeps every location. The variable `merged` is taken always to have its initial value.
StateGraph whole_graph(const proof::System& system, Var merged = none) {
    StateGraph graph{
        Game::strict, {}, std::vector(system.locations.size(), true), {system.start}, {}, {0}, {}};
    for (Var var = 0; const proof::Variable& each : system.variables) {
        const bool is_merged = var++ == merged || each.domain.size() > 100;
        graph.caps.push_back(is_merged ? Interval::just(each.initial) : each.domain);
    }
    graph.words = {0};
    std::map<std::pair<Loc, std::uint64_t>, Index> numbers;
    for (Index state = 0; state < graph.locations.size(); ++state) {
        for (const EdgeId id : system.locations[graph.locations[state]].edges()) {
            Word word{graph.caps, graph.words[state]};
            if (proof::checker::is_enabled(system, id, word)) {
                proof::checker::take(system, id, 0, word);
                const auto [entry, is_new] =
                    numbers.try_emplace({system.edges[id].to, word.bits}, graph.words.size());
                if (is_new) {
                    graph.locations.push_back(system.edges[id].to);
                    graph.words.push_back(word.bits);
                }
                graph.moves.push_back({entry->second, id});
            }
        }
        graph.first_moves.push_back(graph.moves.size());
    }
    return graph;
}

proof::Winners winners_of(const Trial& trial, const StateGraph& graph, const WayOut& question) {
    proof::Winners winners;
    const auto wins = [&](Index state) { return std::ranges::count(winners, state) > 0; };
    for (std::size_t round = 0; round < graph.words.size(); ++round) {
        for (Index state = 0; state < graph.words.size(); ++state) {
            const Loc at = graph.locations[state];
            bool is_winner = std::ranges::count(question.havens, at) > 0 ||
                             (trial.system.locations[at].is_stop() &&
                              proof::checker::holds(trial.system, question.goal,
                                                    Word{graph.caps, graph.words[state]}));
            for (std::size_t move = graph.first_moves[state]; move < graph.first_moves[state + 1];
                 ++move) {
                is_winner = is_winner || wins(graph.moves[move].to);
            }
            winners.resize(winners.size() + (is_winner && !wins(state) ? 1 : 0), state);
        }
    }
    return winners;
}

TEST_CASE("the checker admits only a graph with just the states and moves of the game") {
    const Script script = with(locked_room(), {"sweep", "burnt"});
    Trial fresh(script);
    StateGraph graph = whole_graph(fresh.system);
    REQUIRE(fresh.admits(graph));
    CHECK(fresh.known.is_dead(Game::strict, fresh.edge("sweep")));
    CHECK_FALSE(fresh.known.is_dead(Game::strict, fresh.edge("leave")));
    CHECK(fresh.known.claims[0] == true);

    Trial trial(script);
    SECTION("a move is missing") {
        graph.moves.pop_back();
        std::ranges::replace(graph.first_moves, graph.moves.size() + 1, graph.moves.size());
    }
    SECTION("a move is made up") {
        graph.moves.push_back({0, trial.edge("leave")});
        ++graph.first_moves.back();
    }
    SECTION("a move leads elsewhere") { graph.moves.back().to = 0; }
    SECTION("a move names another edge") { graph.moves.back().edge = trial.begin(); }
    SECTION("a state has another value") { graph.words.back() ^= 1U; }
    SECTION("it starts with another value") { graph.words[0] ^= 1U; }
    SECTION("it starts elsewhere") { graph.locations[0] = trial.sandbox(); }
    SECTION("a state is never reached") {
        graph.locations.push_back(trial.system.today().ended);
        graph.words.push_back(0);
        graph.first_moves.push_back(graph.moves.size());
    }
    SECTION("values that a guard tells apart are merged") {
        graph = whole_graph(trial.system, trial.var("key"));
    }
    SECTION("a stop is passed through") { graph.is_kept[trial.sandbox()] = false; }
    SECTION("there is no such state") { graph.moves.back().to = nonsense; }
    SECTION("there is no such location") { graph.locations.back() = nonsense; }
    SECTION("there is no such move") { graph.first_moves[1] = nonsense; }
    SECTION("words are missing") { graph.words.pop_back(); }
    SECTION("caps are missing") { graph.caps.pop_back(); }
    SECTION("it is empty") { graph = {}; }
    CHECK_FALSE(trial.admits(graph));
    CHECK_FALSE(trial.known.is_dead(Game::strict, trial.edge("sweep")));
}

TEST_CASE("a graph is refused for a twin that has other moves") {
    const Trial sound(with(locked_room(), {"burn", "!key", {"set(burnt, false)"}}));
    CHECK_FALSE(Trial(burnt_room()).admits(whole_graph(sound.system)));
}

TEST_CASE("the checker admits only winners that each lead to an earlier one") {
    Trial trial(locked_room());
    const StateGraph graph = whole_graph(trial.system);
    WayOut question = trial.softlock();
    GraphEscape escape{winners_of(trial, graph, question)};
    CHECK_FALSE(trial.proves(question, escape));
    REQUIRE(trial.admits(graph));
    REQUIRE(trial.proves(question, escape));

    SECTION("they are in another order") { std::ranges::reverse(escape.winners); }
    SECTION("a stop is missing") { escape.winners.resize(2); }
    SECTION("there is no such state") { escape.winners.push_back(nonsense); }
    SECTION("the graph is of another game") { question.game = Game::patient; }
    CHECK_FALSE(trial.proves(question, escape));
}

TEST_CASE("a graph's lost states are excused only by a softlock that is reported") {
    Trial trial(burnt_room());
    const StateGraph graph = whole_graph(trial.system);
    REQUIRE(trial.admits(graph));
    const auto excusing = [&](const WayOut& question) {
        const proof::Winners winners = winners_of(trial, graph, question);
        GraphEscape escape{winners, winners, std::vector(graph.words.size(), true)};
        for (const Index state : winners) {
            escape.doomed[state] = false;
        }
        return escape;
    };
    GraphEscape escape = excusing(trial.softlock());
    CHECK(trial.proves(trial.softlock(), escape, {"burn"}));
    CHECK_FALSE(trial.proves(trial.softlock(), escape));
    CHECK_FALSE(trial.proves(trial.softlock(), GraphEscape{escape.winners}, {"burn"}));
    CHECK_FALSE(trial.proves(trial.promise(), excusing(trial.promise()), {"burn"}));

    // States that can finish may not be passed off as lost.
    escape = {{}, {}, std::vector(graph.words.size(), true)};
    CHECK_FALSE(trial.proves(trial.softlock(), escape, {""}));
}

/// Plain search is left out, as it leaves no certificate and needs none from the cache.
Verdict prove_with(const std::shared_ptr<const LinkedStory>& story, std::string evidence) {
    return prove_under(
        {.story = story,
         .budget = 1'500'000,
         .evidence = std::move(evidence),
         .tuning = {.worth_keeping = 0, .tries_before_landmarks = 0, .most_states = 0}},
        {proof::Weight::warning});
}

Script any_story(Dice& dice) {
    constexpr Script (*makers[])(Dice&) = {random_story, random_story, random_story, random_sandbox,
                                           random_calendar};
    return dice.pick(makers)(dice);
}

/// Changes a few numbers and mends the checksum, which would otherwise turn the file away.
std::string altered(Dice& dice, const std::string& evidence) {
    const std::size_t end_of_heading = evidence.find('\n');
    std::istringstream body(evidence.substr(end_of_heading));
    Strings words(std::istream_iterator<std::string>(body), {});
    for (int count = dice.between(1, 3); count > 0; --count) {
        const std::string values[] = {"-1",         "2147483647",          "-2147483648",
                                      "4294967295", "9223372036854775807", "-9223372036854775808",
                                      "x",          dice.pick(words)};
        const auto at = words.begin() + static_cast<std::ptrdiff_t>(dice.below(words.size()));
        if (dice.percent(5) && words.size() > 1) {
            words.erase(at, dice.percent(50) || at == words.begin() ? at + 1 : words.end());
        } else {
            *at = dice.percent(60) ? concat(dice.below(5)) : dice.pick(values);
        }
    }
    const std::string line = join(words, " ");
    return concat(evidence.substr(0, evidence.rfind(' ', end_of_heading) + 1), proof::key_of(line),
                  '\n', line, '\n');
}

/// Hands the checker all of the evidence for each question, and requires that what it admits is
/// true. Returns how many questions that answers.
int admit_all(Trial& trial, const std::string& text, const Truth& truth) {
    const model::Model& model = trial.story->model();
    const proof::Evidence evidence = proof::read_evidence(trial.system, "a new game", text);
    for (const Refutation& refutation : evidence.refutations) {
        trial.admits(refutation);
    }
    std::set<std::string_view> available;
    for (EdgeId id = 0; id < trial.system.edges.size(); ++id) {
        if (const proof::Edge& edge = trial.system.edges[id];
            edge.subject.kind == Kind::choice && !trial.known.is_dead(Game::strict, id)) {
            available.insert(model.named(edge.subject).id);
        }
    }
    for (const model::Choice& choice : model.choices) {
        REQUIRE((available.contains(choice.id) ||
                 std::ranges::count(truth.unavailable_choices, choice.id) > 0));
    }
    std::map<std::string, WayOut> questions = {{"softlock ", trial.softlock()}};
    for (const auto& [subject, question] : trial.system.promises) {
        questions[concat(subject.kind == Kind::goal ? "lost-goal " : "stuck-quest ",
                         model.named(subject).id)] = question;
    }
    int answered = 0;
    for (const auto& entry : questions) {
        for (const proof::Evidence::WayOuts& each : evidence.way_outs) {
            for (const Lemma& landmark : each.lemmas) {
                trial.admits(entry.second, landmark);
            }
            if (!each.escapes.empty() && trial.proves(entry.second, each.escapes[0])) {
                CAPTURE(entry.first);
                REQUIRE(std::ranges::none_of(truth.faults, [&](const std::string& fault) {
                    return fault.starts_with(entry.first);
                }));
                ++answered;
            }
        }
    }
    return answered;
}

TEST_CASE("the searches' certificates, however altered, prove nothing false of a story's twin") {
    int answered = 0;
    for (unsigned seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Script script = dice.percent(90) ? random_story(dice) : random_sandbox(dice);
        const std::string evidence = prove_with(script.link(), "").proof.evidence;
        for (const Script& twin : {script, random_patch(dice, script)}) {
            const auto story = twin.link();
            const auto truth = search_exhaustively(*story);
            for (int round = 0; truth && round < 6; ++round) {
                Trial trial(twin);
                answered +=
                    admit_all(trial, round > 0 ? altered(dice, evidence) : evidence, *truth);
            }
        }
    }
    CHECK(answered > 200);
}

/// Which node or interaction of a silent loop is named depends on where play met it.
std::set<std::string> findings(const Verdict& verdict) {
    std::set<std::string> all;
    for (const std::string& fault : verdict.faults) {
        all.insert(fault.starts_with("endless-loop") ? "endless-loop" : fault);
    }
    return all;
}

TEST_CASE("a stale or damaged cache changes no verdict") {
    int compared = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        const Script script = any_story(dice);
        const std::string evidence = prove_with(script.link(), "").proof.evidence;
        const auto story = (dice.percent(50) ? random_patch(dice, script) : script).link();
        const Verdict fresh = prove_with(story, "");
        for (int round = 0; fresh.proof.open.empty() && round < 6; ++round, ++compared) {
            CAPTURE(round);
            std::string damaged = round > 0 ? altered(dice, evidence) : evidence;
            if (round == 0) {
                dice.pick(damaged) = static_cast<char>(dice.below(256));
            }
            const Verdict verdict = prove_with(story, damaged);
            REQUIRE(findings(verdict) == findings(fresh));
            REQUIRE(verdict.proof.open.empty());
            REQUIRE(verdict.proof.unreachable_nodes == fresh.proof.unreachable_nodes);
            REQUIRE(verdict.proof.unavailable_choices == fresh.proof.unavailable_choices);
        }
    }
    CHECK(compared > 200);
}

} // namespace
} // namespace plotproof::tests
