// Plays stories in the engine and in their lowered form side by side. The engine leads, and the
// system is run by the checker's interpreter, so that all that a proof trusts is held to the
// engine.
#include "validation/proof/trusted/lowering/lowering.hpp"

#include "engine/canonical/notation.hpp"
#include "engine/play/stepper.hpp"
#include "engine/save/load.hpp"
#include "engine/save/save_file.hpp"
#include "engine/support/strings.hpp"
#include "fingerprints/manifest.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/comparison.hpp"
#include "tests/support/random_economy.hpp"
#include "tests/support/random_patch.hpp"
#include "tests/support/random_sandbox.hpp"
#include "validation/proof/trusted/checker/interpreter.hpp"

#include <set>

namespace plotproof::tests {
namespace {

using model::Index;
using model::none;
using proof::Edge;
using proof::EdgeId;
using proof::Value;
using Act = Edge::Act;
using Phase = play::Position::Phase;
using Role = proof::Location::Role;
using Stories = std::vector<std::shared_ptr<const LinkedStory>>;
using Type = NarrativeValueType;

/// What has happened in all the plays of a test, to show that it is not idle.
using Seen = std::set<Act>;

struct Values {
    std::vector<Value> values;

    Value get(proof::Var var) const { return values[var]; }
    void set(proof::Var var, Value value) { values[var] = value; }
};

/// Draws evenly, and keeps the arms for the system to take.
struct RecordedDraws final : play::Draws {
    Dice& dice;
    const model::Model& model;
    const play::State& state;
    std::deque<std::pair<std::size_t, std::size_t>> arms_of_counts;

    RecordedDraws(Dice& source, const model::Model& story, const play::State& played)
        : dice(source), model(story), state(played) {}
    std::size_t decide(Index node, std::size_t /*fair*/) override {
        const auto& arms = std::get<model::Random>(model.nodes[node].exit).arms;
        std::vector<std::size_t> open;
        for (std::size_t arm = 0; arm < arms.size(); ++arm) {
            if (state.holds(model, arms[arm].when)) {
                open.push_back(arm);
            }
        }
        return arms_of_counts.emplace_back(dice.pick(open), open.size()).first;
    }
};

class SideBySide {
public:
    SideBySide(Dice& dice, const Stories& stories, const proof::Lowered& lowered, Seen& seen)
        : dice_(dice), stories_(stories), lowered_(lowered), system_(lowered.system), seen_(seen),
          side_(dice.below(std::max<std::size_t>(stories.size() - 1, 1))), state_(model(), 0),
          at_(system_.start) {
        for (const proof::Variable& variable : system_.variables) {
            store_.values.push_back(variable.initial);
        }
    }

    void play(int commands) {
        bool goes_on = carry_out(only(Act::begin, side_), 0, [](play::Stepper&) { return true; });
        for (; goes_on && commands > 0; --commands) {
            compare_positions();
            compare_values();
            compare_questions();
            const std::vector<Index> offered = compare_offers();
            goes_on = side_ + 1 < stories_.size() && dice_.percent(20) ? update() : act(offered);
        }
    }

private:
    using Command = std::function<bool(play::Stepper&)>;

    const model::Model& model() const { return stories_[side_]->model(); }
    const proof::Vocabulary& words() const { return lowered_.words[side_]; }
    bool holds(proof::FormulaId formula) const {
        return proof::checker::holds(system_, formula, store_);
    }

    std::vector<EdgeId> enabled(std::optional<Act> act = {}) const {
        std::vector<EdgeId> edges;
        for (const EdgeId id : system_.locations[at_].edges()) {
            if (act.value_or(system_.edges[id].act) == system_.edges[id].act &&
                proof::checker::is_enabled(system_, id, store_)) {
                edges.push_back(id);
            }
        }
        return edges;
    }

    /// The enabled edge with this arm and subject, or none.
    EdgeId only(Act act, std::size_t arm = 0, Index subject = none) const {
        std::vector<EdgeId> edges = enabled(act);
        std::erase_if(edges, [&](EdgeId id) {
            const Edge& edge = system_.edges[id];
            return edge.arm != arm || (subject != none && edge.subject.index != subject);
        });
        REQUIRE(edges.size() <= 1);
        return edges.empty() ? none : edges[0];
    }

    Value code_of(const NarrativeValue& value) const {
        if (const auto text = value.as_text()) {
            const auto known = std::ranges::find(system_.texts, *text);
            return known != system_.texts.end() ? known - system_.texts.begin() + 1 : 0;
        }
        return value.as_integer().value_or(value.as_boolean() == true ? 1 : 0);
    }

    NarrativeValue any_value(Index variable) {
        constexpr const char* texts[] = {"", "ada", "say \"hi\"", "other"};
        const auto [low, high] = model().variables[variable].range;
        switch (model().variables[variable].type) {
        case Type::boolean: return NarrativeValue::boolean(dice_.percent(50));
        case Type::text: return NarrativeValue::text(dice_.pick(texts));
        default:
            const int values[] = {low, high, std::clamp(dice_.between(-3, 9), low, high)};
            return NarrativeValue::integer(dice_.pick(values));
        }
    }

    // Each of these returns whether play goes on.

    bool act(const std::vector<Index>& offered) {
        const auto variable = static_cast<Index>(dice_.below(model().variables.size()));
        if (state_.position.phase == Phase::ended) {
            return side_ + 1 < stories_.size() && update();
        }
        if (model().variables[variable].host && dice_.percent(50)) {
            return write_host(variable);
        }
        if (state_.position.phase == Phase::sandbox || !state_.menu(model()).empty()) {
            const Index choice = offered.empty() ? none : dice_.pick(offered);
            return choice != none &&
                   carry_out(only(Act::choose, 0, choice), 0,
                             [&](play::Stepper& stepper) { return stepper.choose(choice); });
        }
        if (const auto* input =
                std::get_if<model::Input>(&model().nodes[state_.position.node].exit)) {
            const NarrativeValue value = any_value(input->variable);
            return carry_out(only(Act::answer), code_of(value), [&](play::Stepper& stepper) {
                return stepper.answer(state_.encode(value));
            });
        }
        return carry_out(only(Act::advance), 0,
                         [](play::Stepper& stepper) { return stepper.advance(); });
    }

    bool write_host(Index variable) {
        const NarrativeValue value = any_value(variable);
        const EdgeId id = only(Act::write_host, 0, variable);
        if (id == none) {
            // The lowering says that nothing reads it. If that is wrong, the two will part.
            state_.variables[variable] = state_.encode(value);
            store_.set(words().variable(Kind::variable, variable), code_of(value));
            return true;
        }
        return carry_out(id, code_of(value), [&](play::Stepper& stepper) {
            stepper.write_host(variable, state_.encode(value));
            return true;
        });
    }

    bool update() {
        const std::string save = save::write_save(*stories_[side_], state_);
        side_ += 1 + dice_.below(stories_.size() - side_ - 1);
        auto loaded = save::load_state(*stories_[side_], save);
        const bool is_lowered = loaded ||
                                loaded.error().cause == ReadError::Cause::migration_failed ||
                                loaded.error().cause == ReadError::Cause::out_of_range;
        // An update that does just what two do in a row has no edge of its own.
        while (is_lowered && only(Act::update, side_) == none) {
            REQUIRE(
                system_.locations[take(only(Act::update, system_.locations[at_].side + 1), 0).to]
                    .is_stop());
        }
        const EdgeId id = only(Act::update, side_);
        if (loaded) {
            state_ = std::move(*loaded);
            return carry_out(id, 0, [](play::Stepper&) { return true; });
        }
        INFO(loaded.error().message);
        const ReadError::Cause cause = loaded.error().cause;
        if (!is_lowered) {
            REQUIRE(id == none);
            return false;
        }
        const Edge* last = &take(id, 0);
        while (at_ != system_.sink) {
            REQUIRE(system_.locations[at_].node == none);
            last = &take(enabled().at(0), 0);
        }
        REQUIRE(last->is_fault() == (cause == ReadError::Cause::migration_failed));
        REQUIRE((last->subject.kind == Kind::migration || last->act == Act::refuse));
        return false;
    }

    const Edge& take(EdgeId id, Value given) {
        REQUIRE(id != none);
        const Edge& edge = system_.edges[id];
        proof::checker::take(system_, id, given, store_);
        seen_.insert(edge.act);
        at_ = edge.to;
        return edge;
    }

    bool carry_out(EdgeId first, Value given, const Command& command) {
        constexpr unsigned most_steps = 60;
        play::Journal journal;
        RecordedDraws draws(dice_, model(), state_);
        play::Stepper stepper(model(), state_, journal, draws);
        bool is_sound = command(stepper);
        unsigned steps = 0;
        for (; is_sound && !state_.position.is_stop(); ++steps) {
            if (steps == most_steps) {
                return false;
            }
            is_sound = stepper.step();
        }
        std::vector<Index> entered;
        for (const play::Entry& entry : journal) {
            if (entry.what == play::Entry::What::entered) {
                entered.push_back(entry.index);
            }
        }

        std::vector<Index> lowered_entered;
        unsigned lowered_steps = 0;
        const Edge* last = &take(first, given);
        for (;; last = &take(next_silent_edge(draws), 0)) {
            lowered_steps += last->steps;
            REQUIRE(lowered_steps <= steps);
            if (last->enters != none) {
                lowered_entered.push_back(last->enters);
            }
            if (at_ == system_.sink || system_.locations[at_].is_stop()) {
                break;
            }
        }
        REQUIRE(lowered_entered == entered);
        REQUIRE(lowered_steps == steps);
        REQUIRE(is_sound == (at_ != system_.sink));
        if (!is_sound) {
            compare_faults(stepper.fault(), *last);
        }
        return is_sound;
    }

    EdgeId next_silent_edge(RecordedDraws& draws) const {
        const std::vector<EdgeId> edges = enabled();
        if (system_.locations[at_].is_ordered || only(Act::dead_end) != none) {
            REQUIRE(edges.size() == 1);
            return edges[0];
        }
        REQUIRE(!draws.arms_of_counts.empty());
        const auto [arm, count] = draws.arms_of_counts.front();
        draws.arms_of_counts.pop_front();
        REQUIRE(edges.size() == count);
        return only(Act::draw, arm);
    }

    void compare_faults(const Refusal& fault, const Edge& edge) const {
        INFO(fault.message);
        REQUIRE(edge.act == (fault.cause == Refusal::Cause::dead_end       ? Act::dead_end
                             : fault.cause == Refusal::Cause::missing_item ? Act::missing_item
                                                                           : Act::out_of_range));
        REQUIRE(model().named(edge.subject).id == fault.subject);
    }

    void compare_positions() const {
        const proof::Location& here = system_.locations[at_];
        const Phase phase = state_.position.phase;
        REQUIRE(here.side == side_);
        REQUIRE(here.role == (phase == Phase::waiting   ? Role::stop
                              : phase == Phase::sandbox ? Role::sandbox
                                                        : Role::ended));
        REQUIRE(here.node == state_.position.node);
        std::vector<Index> calls;
        for (proof::Loc at = here.caller; at != none; at = system_.locations[at].caller) {
            calls.insert(calls.begin(), system_.locations[at].node);
        }
        // Where only an update leads into a call, no location stands for the caller.
        REQUIRE((calls == state_.calls || side_ > 0));
    }

    void compare_values() const {
        Strings wrong;
        const auto expect = [&](proof::Var var, Value value) {
            if (var != none &&
                (store_.get(var) != value || !system_.variables[var].domain.contains(value))) {
                wrong.push_back(
                    concat(system_.variables[var].name, " is ", store_.get(var), ", not ", value));
            }
        };
        const auto each = [&](Kind kind, auto value) {
            for (Index index = 0; index < model().count(kind); ++index) {
                expect(words().variable(kind, index), value(index));
            }
        };
        each(Kind::variable, [&](Index at) { return code_of(state_.value_of(model(), at)); });
        each(Kind::item, [&](Index at) { return state_.items[at]; });
        each(Kind::quest, [&](Index at) { return words().code(Kind::stage, state_.stages[at]); });
        each(Kind::node, [&](Index at) { return state_.visited[at] ? 1 : 0; });
        each(Kind::choice, [&](Index at) { return state_.chosen[at] ? 1 : 0; });
        expect(words().variable(Kind::location), words().code(Kind::location, state_.location));
        expect(words().variable(Kind::period), state_.period != none ? state_.period : 0);
        expect(words().variable(Kind::weekday), state_.weekday != none ? state_.weekday : 0);
        for (const auto& [choice, var] : words().cooldowns()) {
            expect(var, state_.days_left[choice]);
        }
        expect(system_.day, state_.day);
        expect(system_.gauge, 0);
        REQUIRE(wrong == Strings());
    }

    void compare_questions() const {
        using model::Condition;
        if (side_ + 1 < stories_.size()) {
            return;
        }
        const auto is_true = [&](const Condition& condition) {
            return state_.holds(model(), condition);
        };
        const auto quest_is = [&](Condition::Test test, Index quest) {
            return is_true(Condition::about(test, quest));
        };
        REQUIRE(system_.claims.size() ==
                model().invariants.size() + model().goals.size() + model().quests.size());
        for (const auto& [subject, condition] : system_.claims) {
            const auto [kind, index] = subject;
            REQUIRE(holds(condition) == (kind == Kind::goal ? is_true(model().goals[index].reach)
                                         : kind == Kind::quest
                                             ? quest_is(Condition::Test::completed, index)
                                             : !is_true(model().invariants[index].holds)));
        }
        for (const auto& [subject, way_out] : system_.promises) {
            const auto [kind, index] = subject;
            if (kind == Kind::goal) {
                REQUIRE(holds(way_out.from) == is_true(model().goals[index].open_while));
                REQUIRE(holds(way_out.goal) == is_true(model().goals[index].reach));
            } else {
                REQUIRE(holds(way_out.from) == quest_is(Condition::Test::started, index));
                REQUIRE(holds(way_out.goal) == (quest_is(Condition::Test::completed, index) ||
                                                quest_is(Condition::Test::failed, index)));
            }
        }
    }

    std::vector<Index> compare_offers() const {
        const std::span<const Index> menu = state_.menu(model());
        std::vector<Index> offered;
        std::ranges::copy_if(menu, back_inserter(offered),
                             [&](Index choice) { return state_.is_available(model(), choice); });
        std::vector<Index> lowered_offered;
        for (const EdgeId id : enabled(Act::choose)) {
            lowered_offered.push_back(system_.edges[id].subject.index);
        }
        REQUIRE(lowered_offered == offered);
        REQUIRE((only(Act::dead_end) != none) == (!menu.empty() && offered.empty()));
        return offered;
    }

    Dice& dice_;
    const Stories& stories_;
    const proof::Lowered& lowered_;
    const proof::System& system_;
    Seen& seen_;
    std::size_t side_;
    play::State state_;
    proof::Loc at_;
    Values store_;
};

Seen compare(unsigned seeds, Script (*make)(Dice&), int most_patches = 0) {
    Seen seen;
    for (unsigned seed = 0; seed < seeds; ++seed) {
        Dice dice(seed);
        Stories stories;
        std::vector<proof::Edition> models;
        std::string manifests;
        Script script = make(dice);
        for (int patches = most_patches > 0 ? dice.between(1, most_patches) : 0; patches >= 0;
             --patches) {
            stories.push_back(script.link());
            REQUIRE(stories.back());
            models.push_back({&stories.back()->model(), patches > 0 || stories.size() == 1});
            manifests += write_manifest(stories.back()->model());
            script = patches > 0 ? random_patch(dice, script) : script;
        }
        CAPTURE(seed);
        INFO(manifests);
        proof::Budget budget(proof::Budget::too_much / 2);
        // With no number counted as small, each comparison of two gets a difference.
        const proof::Lowered lowered(models,
                                     dice.percent(80) ? proof::Routes::chained : proof::Routes::all,
                                     budget, dice.percent(50) ? 0 : 1024);
        for (int play = 0; play < 4; ++play) {
            SideBySide(dice, stories, lowered, seen).play(25);
        }
    }
    return seen;
}

/// Numbers that are set to, added to and compared with each other, at the edges of their ranges.
Script random_arithmetic(Dice& dice) {
    const IntegerRange ranges[] = {{0, 9}, {-4, 6}, {0, 3000}, {0, INT32_MAX}, {}};
    Script script;
    script.periods = dice.percent(50) ? Script::Texts{"dawn", "noon", "dusk"} : Script::Texts();
    script.weekdays = dice.percent(50) ? Script::Texts{"work", "rest"} : Script::Texts();
    script.items = {
        {"coin", dice.between(0, 5), dice.percent(50) ? 9 : INT32_MAX, dice.percent(70)}};
    const Script::Texts ids = {"a", "b", "c"};
    for (const std::string& id : ids) {
        script.variables.push_back({id, Type::integer, dice.between(0, 6), dice.pick(ranges),
                                    dice.percent(75), dice.percent(10)});
    }
    script.variables.push_back({"nap", Type::integer, 1, {-1, 11}, false, true});
    script.nodes = {{"rest", Script::Node::Exit::jump, {{}}}};
    script.start = "rest";
    const auto simple = [&]() -> std::string {
        const std::string others[] = {"day", "count(coin)", "1", "4", "2000000000"};
        return dice.percent(65) ? dice.pick(ids) : dice.pick(others);
    };
    const auto number = [&] {
        const std::string joints[] = {" + ", " - ", " + 3 * ", " - 1000000 * "};
        const std::string divisions[] = {"", "", " / 2", " % 7", " / 100000", " % 100000"};
        std::string text = simple();
        for (int depth = 0; depth < 2 && dice.percent(35); ++depth) {
            const std::string joint = dice.pick(joints);
            const std::string next = simple();
            text = concat('(', text, joint, next, ')', dice.pick(divisions));
        }
        return text;
    };
    const auto effect = [&] {
        constexpr const char* changes[] = {"set(", "add(", "subtract(", "subtract("};
        const std::string amount = number();
        switch (dice.below(8)) {
        case 0: return concat(dice.percent(60) ? "give" : "take", "(coin, ", amount, ')');
        case 1: return concat("advance_time(", dice.percent(50) ? "nap" : "2", ')');
        default:
            const std::string& id = dice.pick(ids);
            return concat(dice.pick(changes), id, ", ", amount, ')');
        }
    };
    for (int index = 0; index < 6; ++index) {
        const std::string left = dice.percent(80) ? dice.pick(ids) : "day";
        const std::string_view sign = dice.pick(model::relation_signs);
        script.interactions.push_back(
            {concat('i', index),
             index > 1 ? concat(left, ' ', sign, ' ', number()) : "always",
             {effect(), effect()}});
        script.interactions.back().cooldown =
            index > 1 && dice.percent(20) ? dice.between(1, 9) : 0;
    }
    return script.link() ? script : random_arithmetic(dice);
}

bool has_all(const Seen& seen, const Seen& wanted) { return std::ranges::includes(seen, wanted); }

TEST_CASE("the lowering plays as the engine does on random stories") {
    CHECK(
        has_all(compare(600, random_story), {Act::advance, Act::choose, Act::choose_automatically,
                                             Act::take_arm, Act::draw, Act::answer, Act::write_host,
                                             Act::dead_end, Act::missing_item, Act::out_of_range}));
}

TEST_CASE("the lowering plays as the engine does on quests, purses and dates") {
    for (Script (*make)(Dice&) : {random_sandbox, random_economy, random_calendar}) {
        CHECK(has_all(compare(30, make), {Act::choose, Act::advance}));
    }
}

TEST_CASE("the lowering plays as the engine does on arithmetic") {
    CHECK(has_all(compare(1500, random_arithmetic),
                  {Act::write_host, Act::missing_item, Act::out_of_range}));
}

TEST_CASE("a clamped purse is still compared rightly with a price that was taken from it") {
    Script script;
    script.variables = {{"gold", Type::integer, 3000, {0, 5000}, true},
                        {"price", Type::integer, 2000, {0, 5000}}};
    script.interactions = {
        {.id = "buy", .effects = {"subtract(gold, price)", "add(gold, 1500)"}, .once = true},
        {"idle"}};
    script.invariants = {{"poor", "!chosen(buy) || gold < price"}};
    CHECK(prove_under({script.link()}, {}).faults ==
          std::set<std::string>{"broken-invariant poor"});
}

TEST_CASE("the lowering loads old saves as the engine does") {
    CHECK(has_all(compare(1200, random_story, 3), {Act::update, Act::refuse}));
    CHECK(has_all(compare(100, random_arithmetic, 2), {Act::update}));
}

} // namespace
} // namespace plotproof::tests
