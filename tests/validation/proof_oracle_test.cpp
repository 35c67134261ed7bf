#include "engine/support/strings.hpp"
#include "fingerprints/manifest.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/random_patch.hpp"
#include "tests/support/random_sandbox.hpp"
#include "tests/support/random_school.hpp"
#include "validation/release/succession.hpp"

#include <algorithm>
#include <cstdlib>

namespace plotproof::tests {
namespace {

using proof::Fault;
using Type = Fault::Type;
using Faults = std::set<std::string>;

/// PLOTPROOF_SEEDS=FIRST runs other seeds than the usual ones.
unsigned first_seed() {
    const char* given = std::getenv("PLOTPROOF_SEEDS");
    return given != nullptr ? static_cast<unsigned>(std::strtoul(given, nullptr, 10)) : 0;
}

std::string outline(const model::Model& model, const Fault& fault, bool is_old_save) {
    if (fault.subject.kind == Kind::migration) {
        return "load";
    }
    if (fault.type == Type::endless_loop) {
        return "endless-loop";
    }
    if (fault.type == Type::softlock && (is_old_save || fault.subject.kind == Kind::variable)) {
        return "softlock by outside help";
    }
    return concat(rule_name(fault.type), ' ', model.named(fault.subject).id);
}

/// Usually the default severities; now and then some faults are allowed, and so are no way out.
IsError random_policy(Dice& dice) {
    const unsigned allowed = dice.percent(25) ? static_cast<unsigned>(dice.below(32)) : 0;
    return [allowed](Type type, model::Ref) {
        return (allowed >> static_cast<unsigned>(type) & 1U) == 0;
    };
}

/// Returns whether the story was small enough to compare.
bool agrees_on_a_new_game(const Script& script, const IsError& is_error) {
    const auto story = script.link();
    const auto expected = search_exhaustively(*story, is_error);
    if (!expected) {
        return false;
    }
    INFO(write_manifest(story->model()));
    const proof::Proof proved = proof::prove({.story = story, .is_error = is_error});
    Faults found;
    for (const Fault& fault : proved.faults) {
        found.insert(outline(story->model(), fault, false));
    }
    REQUIRE((proved.open.empty() ? "" : proved.open.front().question) == std::string());
    REQUIRE(found == expected->faults);
    REQUIRE(proved.unreachable_nodes == expected->unreachable_nodes);
    REQUIRE(proved.unavailable_choices == expected->unavailable_choices);
    return true;
}

bool agrees_on_old_saves(const Script& before, const Script& after) {
    const IsError is_error = [](Type type, model::Ref) { return type < Type::stuck_quest; };
    const auto old = before.link();
    const auto story = after.link();
    const auto fresh = search_exhaustively(*story, is_error);
    auto expected = search_exhaustively(*story, is_error, old.get());
    if (!fresh || !expected || !validation::can_any_save_load(old->model(), story->model())) {
        return false;
    }
    const bool has_softlock = std::ranges::any_of(
        fresh->faults, [](const std::string& fault) { return fault.starts_with("softlock"); });
    // What a new game meets too is reported as such.
    std::erase_if(expected->faults, [&](const std::string& fault) {
        const bool is_hidden = fault.starts_with("softlock") || fault.starts_with("lost-goal");
        return fresh->faults.contains(fault) || (has_softlock && is_hidden) ||
               (fault == "lost-goal aim" && fresh->faults.contains("unreachable-goal aim"));
    });
    INFO(write_manifest(old->model()) + write_manifest(story->model()));
    const proof::Proof proved =
        proof::prove({.story = story, .releases = {{"old", old}}, .is_error = is_error});
    Faults found;
    for (const auto& entry : proved.stranded) {
        found.insert(outline(story->model(), entry.second, true));
    }
    if (fresh->faults.contains("endless-loop")) {
        found.erase("endless-loop");
    }
    REQUIRE((proved.open.empty() ? "" : proved.open.front().question) == std::string());
    REQUIRE(found == expected->faults);
    return true;
}

/// A good part of the seeds must be small enough to compare.
void for_seeds(unsigned count, const std::function<bool(Dice&)>& agrees) {
    unsigned compared = 0;
    for (unsigned seed = first_seed(); seed < first_seed() + count; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        compared += agrees(dice) ? 1U : 0U;
    }
    CHECK(compared > count / 3);
}

TEST_CASE("the prover agrees with exhaustive search on random stories") {
    for_seeds(2000, [](Dice& dice) {
        const Script script = random_story(dice);
        return agrees_on_a_new_game(script, random_policy(dice));
    });
}

TEST_CASE("the prover agrees with exhaustive search on sandboxes shaped for its reductions") {
    for_seeds(250, [](Dice& dice) {
        const Script script = random_sandbox(dice);
        return agrees_on_a_new_game(script, random_policy(dice));
    });
}

TEST_CASE("a point of no return is followed out of a conversation that the search would skip") {
    Dice dice(30024);
    const Script script = random_sandbox(dice);
    CHECK(agrees_on_a_new_game(script, random_policy(dice)));
}

TEST_CASE("the prover agrees with exhaustive search on stats raised against a deadline") {
    for_seeds(150, [](Dice& dice) {
        const Script script = random_school(dice);
        return agrees_on_a_new_game(script, random_policy(dice));
    });
}

TEST_CASE("the prover agrees with exhaustive search on pairs of releases") {
    for_seeds(1200, [](Dice& dice) {
        const Script before = random_story(dice);
        return agrees_on_old_saves(before, random_patch(dice, before));
    });
}

TEST_CASE("a release that never comes to its sandbox has no saves there") {
    Dice dice(80603);
    const Script before = random_story(dice);
    CHECK(agrees_on_old_saves(before, random_patch(dice, before)));
}

TEST_CASE("the prover agrees with exhaustive search on patched sandboxes") {
    for_seeds(100, [](Dice& dice) {
        const Script before = random_sandbox(dice);
        return agrees_on_old_saves(before, random_patch(dice, before));
    });
}

} // namespace
} // namespace plotproof::tests
