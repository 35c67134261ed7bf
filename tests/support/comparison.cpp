#include "tests/support/comparison.hpp"

#include "engine/support/strings.hpp"
#include "tests/support/catch.hpp"
#include "validation/proof/questions/prove.hpp"

#include <cstdlib>

namespace plotproof::tests {
namespace {

using proof::Weight;

std::string rule_of(const std::string& finding) { return finding.substr(0, finding.find(' ')); }

std::string outline(const model::Model& model, proof::Fault::Type type, model::Ref subject) {
    return subject.kind == Kind::migration
               ? "load"
               : concat(rule_name(type), ' ',
                        subject.index != model::none ? model.named(subject).id : "");
}

} // namespace

proof::Tuning random_tuning(Dice& dice) {
    proof::Tuning tuning;
    const auto vary = [&]<class T>(T& threshold, std::initializer_list<int> values) {
        threshold = dice.percent(30) ? threshold
                                     : static_cast<T>(values.begin()[dice.below(values.size())]);
    };
    vary(tuning.few_values, {0, 2, 5, 30});
    vary(tuning.first_allowance, {500, 5'000, 50'000});
    vary(tuning.few_edges, {1, 2});
    vary(tuning.shortening, {0, 3'000});
    vary(tuning.diagram_size, {5'000, 200'000});
    vary(tuning.rollout_length, {1, 10});
    vary(tuning.patience, {0, 2});
    vary(tuning.plan_width, {1, 5});
    vary(tuning.helpers, {1, 3});
    vary(tuning.silent_run, {20, 200});
    vary(tuning.short_count, {0, 0, 2});
    vary(tuning.samples, {0, 1, 2});
    vary(tuning.tries_before_landmarks, {0, 0, 4});
    vary(tuning.most_states, {0, 0, 0, 0, 30});
    vary(tuning.most_bytes, {1'000'000, 16'000'000});
    vary(tuning.most_variables, {0});
    vary(tuning.chain_length, {0, 2});
    tuning.uses_value_sets = dice.percent(70);
    tuning.uses_play = dice.percent(70);
    tuning.uses_rankings = dice.percent(80);
    tuning.uses_induction = dice.percent(80);
    tuning.uses_errands = dice.percent(80);
    tuning.further_softlocks = proof::Budget::too_much / 2;
    tuning.worth_keeping = 0;
    return tuning;
}

Weight Weights::of(const std::string& finding) const {
    const auto rule = special.find(rule_of(finding));
    const auto own = special.find(finding);
    if (rule != special.end() && rule->second == Weight::off) {
        return Weight::off;
    }
    return own != special.end() ? own->second : rule != special.end() ? rule->second : usual;
}

Weights random_weights(Dice& dice, const std::set<std::string>& findings) {
    Weights weights{dice.percent(35) ? Weight::warning : Weight::error};
    const int chance = dice.percent(50) ? 0 : dice.between(10, 70);
    for (const std::string& finding : findings) {
        if (dice.percent(chance)) {
            weights.special[finding] = Weight::allowed;
        }
        if (dice.percent(chance / 5)) {
            weights.special[rule_of(finding)] = dice.percent(50) ? Weight::warning : Weight::off;
        }
    }
    return weights;
}

Verdict prove_under(proof::Request request, const Weights& weights) {
    const model::Model& model = request.story->model();
    request.weigh = [&](proof::Fault::Type type, model::Ref subject, std::string_view /*release*/) {
        // That is a search, which the oracle does not judge.
        return type == proof::Fault::Type::endless_gain ? Weight::off
                                                        : weights.of(outline(model, type, subject));
    };
    Verdict verdict{proof::prove(request), {}, {}};
    const auto note = [&](const proof::Fault& fault, std::set<std::string>& found) {
        const bool is_vague = fault.problem.find("at or after") != std::string::npos;
        found.insert(is_vague ? std::string(some_softlock)
                              : outline(model, fault.type, fault.subject));
    };
    for (const proof::Fault& fault : verdict.proof.faults) {
        note(fault, verdict.faults);
    }
    for (const proof::Fault& fault : verdict.proof.stranded) {
        note(fault, verdict.stranded[fault.release]);
    }
    return verdict;
}

void require_agreement(const std::set<std::string>& found, const Truth& truth,
                       const Weights& weights, bool is_complete, bool has_other_error) {
    INFO("found: " << join(found, ", ") << "\ntrue: " << join(truth.faults, ", "));
    bool has_error = has_other_error;
    bool has_loop = false;
    for (const std::string& finding : found) {
        CAPTURE(finding);
        const auto is_softlock = [](const std::string& fault) {
            return rule_of(fault) == "softlock";
        };
        REQUIRE((truth.faults.contains(finding) ||
                 (finding == some_softlock && std::ranges::any_of(truth.faults, is_softlock)) ||
                 (truth.lacks_stuck_quests && rule_of(finding) == "stuck-quest")));
        has_error = has_error || weights.of(finding) == Weight::error;
        has_loop = has_loop || rule_of(finding) == "endless-loop";
    }
    for (const std::string& fault : is_complete ? truth.faults : std::set<std::string>()) {
        const std::string rule = rule_of(fault);
        const bool may_wait = rule == "softlock" || rule == "lost-goal" || rule == "stuck-quest";
        CAPTURE(fault);
        REQUIRE((found.contains(fault) || weights.of(fault) == Weight::off ||
                 (may_wait && has_error) || (rule == "endless-loop" && has_loop)));
    }
}

void for_seeds(unsigned count, const std::function<Compared(Dice&)>& compare) {
    const char* given = std::getenv("PLOTPROOF_SEEDS");
    const unsigned first =
        given != nullptr ? static_cast<unsigned>(std::strtoul(given, nullptr, 10)) : 0;
    std::map<Compared, std::vector<std::string>> seeds;
    for (unsigned seed = first; seed < first + count; ++seed) {
        CAPTURE(seed);
        Dice dice(seed);
        seeds[compare(dice)].push_back(concat(seed));
    }
    INFO("left open: " << join(seeds[Compared::left_open], " "));
    CHECK(seeds[Compared::decided].size() > count / 4);
    CHECK(5 * seeds[Compared::left_open].size() < seeds[Compared::decided].size());
}

} // namespace plotproof::tests
