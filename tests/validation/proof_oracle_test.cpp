#include "fingerprints/manifest.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/comparison.hpp"
#include "tests/support/random_economy.hpp"
#include "tests/support/random_patch.hpp"
#include "tests/support/random_sandbox.hpp"
#include "tests/support/random_school.hpp"

#include <algorithm>

namespace plotproof::tests {
namespace {

using proof::Weight;

constexpr std::uint64_t budget = 1'500'000;

/// With plain search at full strength, nothing may stay open.
Compared outcome(const Verdict& verdict, const proof::Tuning& tuning) {
    const std::vector<proof::OpenQuestion>& open = verdict.proof.open;
    REQUIRE(verdict.proof.refusals == 0);
    if (tuning.most_states == proof::Tuning().most_states &&
        tuning.most_bytes == proof::Tuning().most_bytes && tuning.most_variables > 0) {
        // Beyond a deadline there can be states without end.
        REQUIRE(std::ranges::all_of(
            open, [](const auto& each) { return each.type == proof::Fault::Type::stuck_quest; }));
    }
    return open.empty() ? Compared::decided : Compared::left_open;
}

Compared compare_new_game(Dice& dice, const Script& script, const std::string& evidence = "") {
    const auto story = script.link();
    REQUIRE(story);
    const auto truth = search_exhaustively(*story);
    if (!truth) {
        return Compared::too_large;
    }
    INFO(write_manifest(story->model()));
    const proof::Request request{
        .story = story, .budget = budget, .evidence = evidence, .tuning = random_tuning(dice)};
    Weights weights = random_weights(dice, truth->faults);
    const Verdict verdict = prove_under(request, weights);
    const bool is_complete = verdict.proof.open.empty();
    require_agreement(verdict.faults, *truth, weights, is_complete);
    CHECK(std::ranges::includes(truth->unreachable_nodes, verdict.proof.unreachable_nodes));
    CHECK(std::ranges::includes(truth->unavailable_choices, verdict.proof.unavailable_choices));
    if (is_complete && weights.special.empty()) {
        REQUIRE(verdict.proof.unreachable_nodes == truth->unreachable_nodes);
        REQUIRE(verdict.proof.unavailable_choices == truth->unavailable_choices);
    }
    if (is_complete && !verdict.faults.empty() && dice.percent(40)) {
        const std::string softened = *std::next(
            verdict.faults.begin(), static_cast<std::ptrdiff_t>(dice.below(verdict.faults.size())));
        const std::string rule = softened.substr(0, softened.find(' '));
        CAPTURE(softened);
        dice.percent(60) ? weights.special[softened] = Weight::allowed
                         : weights.special[rule] = dice.percent(50) ? Weight::warning : Weight::off;
        const Verdict softer = prove_under(request, weights);
        for (const std::string& finding :
             softer.proof.open.empty() ? verdict.faults : std::set<std::string>()) {
            CAPTURE(finding);
            REQUIRE((softer.faults.contains(finding) || finding == some_softlock ||
                     weights.of(finding) == Weight::off));
        }
    }
    return outcome(verdict, request.tuning);
}

// What a new game meets is reported as such; and where it has a softlock, so may a save that was
// already in it.
void require_stranded(const std::set<std::string>& stranded, const Verdict& verdict, Truth truth,
                      const Weights& weights) {
    std::set<std::string> found = stranded;
    bool has_error = false;
    for (const std::string& fault : verdict.faults) {
        has_error = has_error || weights.of(fault) == Weight::error;
        CAPTURE(fault);
        REQUIRE((!stranded.contains(fault) || fault == some_softlock));
        if (fault.starts_with("endless-loop")) {
            truth.faults.insert(fault);
        }
        for (const std::string& covered :
             {fault, std::string(fault.starts_with("softlock") ? "softlock test" : "")}) {
            if (truth.faults.contains(covered)) {
                found.insert(covered);
            }
        }
    }
    require_agreement(found, truth, weights, verdict.proof.open.empty(), has_error);
}

Compared compare_history(Dice& dice, Script script, int patches) {
    proof::Request request{.story = nullptr, .budget = budget, .tuning = random_tuning(dice)};
    std::vector<const LinkedStory*> releases;
    std::string manifests;
    for (int patch = 0; patch < patches; ++patch) {
        request.releases.push_back({std::to_string(patch), script.link()});
        releases.push_back(request.releases.back().story.get());
        manifests += write_manifest(releases.back()->model());
        script = random_patch(dice, script);
    }
    request.story = script.link();
    request.seeks_closed_content = false;
    std::vector<std::vector<bool>> cohorts = {std::vector<bool>(releases.size(), true)};
    if (patches > 1 && dice.percent(30)) {
        const std::size_t single = dice.below(releases.size());
        request.singled_out = {request.releases[single].name};
        cohorts[0][single] = false;
        cohorts.push_back(cohorts[0]);
        cohorts[1].flip();
    }
    if (!search_exhaustively(*request.story)) {
        return Compared::too_large;
    }
    std::vector<Truth> truths;
    for (const std::vector<bool>& cohort : cohorts) {
        const auto truth = search_exhaustively(*request.story, releases, cohort);
        if (!truth) {
            return Compared::too_large;
        }
        truths.push_back(*truth);
    }
    INFO(manifests + write_manifest(request.story->model()));
    const Weights weights = random_weights(dice, truths[0].faults);
    Verdict verdict = prove_under(request, weights);
    for (std::size_t cohort = 0; cohort < cohorts.size(); ++cohort) {
        std::set<std::string> stranded;
        for (std::size_t release = 0; release < releases.size(); ++release) {
            if (cohorts[cohort][release]) {
                stranded.merge(verdict.stranded[request.releases[release].name]);
            }
        }
        require_stranded(stranded, verdict, truths[cohort], weights);
    }
    return outcome(verdict, request.tuning);
}

TEST_CASE("the prover agrees with exhaustive search on random stories") {
    for_seeds(2000, [](Dice& dice) { return compare_new_game(dice, random_story(dice)); });
}

TEST_CASE("the prover agrees with exhaustive search on sandboxes of quests") {
    for_seeds(200, [](Dice& dice) { return compare_new_game(dice, random_sandbox(dice)); });
}

TEST_CASE("the prover agrees with exhaustive search on stats raised against a deadline") {
    for_seeds(120, [](Dice& dice) { return compare_new_game(dice, random_school(dice)); });
}

TEST_CASE(
    "the prover agrees with exhaustive search on many writers, large amounts and many periods") {
    for_seeds(300, [](Dice& dice) { return compare_new_game(dice, random_economy(dice)); });
}

TEST_CASE("the prover agrees with exhaustive search on dates and numbers with no range") {
    for_seeds(200, [](Dice& dice) { return compare_new_game(dice, random_calendar(dice)); });
}

TEST_CASE("the prover agrees with exhaustive search when its evidence is from before an edit") {
    for_seeds(500, [](Dice& dice) {
        const Script before = dice.percent(80) ? random_story(dice) : random_sandbox(dice);
        proof::Request request{.story = before.link(),
                               .budget = budget,
                               .evidence = "",
                               .tuning = random_tuning(dice)};
        request.tuning.most_states = 0;
        return compare_new_game(dice, random_patch(dice, before),
                                prove_under(request, {Weight::warning}).proof.evidence);
    });
}

TEST_CASE("the prover agrees with exhaustive search on pairs of releases") {
    for_seeds(800, [](Dice& dice) { return compare_history(dice, random_story(dice), 1); });
}

TEST_CASE("the prover agrees with exhaustive search on histories of three and four releases") {
    for_seeds(2000, [](Dice& dice) {
        return compare_history(dice, random_story(dice), dice.between(2, 3));
    });
}

TEST_CASE("the prover agrees with exhaustive search on patched sandboxes") {
    for_seeds(100, [](Dice& dice) { return compare_history(dice, random_sandbox(dice), 1); });
}

} // namespace
} // namespace plotproof::tests
