#include "validation/proof/proof.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/questions/scheduler.hpp"
#include "validation/proof/questions/unused.hpp"

namespace plotproof::proof {
namespace {

/// Answers the questions about the versions and hands the result to `use`, unless the content is
/// too large even to lower.
void inquire(const Request& request, std::vector<Version> versions, const std::set<Way>& ways,
             Proof& proof, const std::function<void(Inquiry&, const Answers&)>& use) {
    const bool is_new_game = versions.size() == 1;
    const std::string subject = is_new_game ? "a new game" : "old saves";
    const Ticks total = std::min(request.budget, UINT64_MAX / 64 / ticks_per_unit) * ticks_per_unit;
    Budget budget(total, [&](double share) {
        if (request.progress) {
            request.progress(subject, share);
        }
    });
    std::optional<Inquiry> inquiry;
    budget.attempt(total,
                   [&] { inquiry.emplace(request, std::move(versions), proof.faults, budget); });
    if (!inquiry) {
        proof.open.push_back(
            {Fault::Type::softlock,
             {Kind::story, 0},
             Weight::error,
             concat(subject, " can meet any fault at all, as ",
                    budget.remaining() == 0 ? "the budget does not last to read the story"
                                            : "the story with its calls unrolled is too large")});
        return;
    }
    const Answers answers = answer_all(*inquiry, ways);
    use(*inquiry, answers);
    for (OpenQuestion& question : inquiry->open) {
        question.question += is_new_game ? "" : ", from an old save";
        proof.open.push_back(std::move(question));
    }
    proof.evidence += answers.evidence;
    proof.refusals += inquiry->refusals;
    proof.work += budget.spent() / ticks_per_unit;
}

void report_unused(const std::map<Way, std::string>& causes, Proof& proof) {
    for (const auto& [way, cause] : causes) {
        const auto [subject, arm] = way;
        if (subject.kind == Kind::choice) {
            proof.faults.push_back(
                {Fault::Type::never_available, subject, "is never available: " + cause});
            continue;
        }
        const std::string problem = concat("never takes arm ", arm + 1, ": ", cause);
        if (!proof.faults.empty() && proof.faults.back().type == Fault::Type::dead_arm &&
            proof.faults.back().subject == subject) {
            append(proof.faults.back().problem, "; and ", problem);
        } else {
            proof.faults.push_back({Fault::Type::dead_arm, subject, problem});
        }
    }
}

} // namespace

std::string_view rule_name(Fault::Type type) {
    static constexpr std::string_view names[] = {
        "dead-end",         "endless-loop",     "softlock",  "out-of-range",        "missing-item",
        "broken-invariant", "unreachable-goal", "lost-goal", "uncompletable-quest", "stuck-quest",
        "never-available",  "dead-arm"};
    return names[static_cast<int>(type)];
}

Proof prove(const Request& request) {
    Proof proof;
    std::map<Way, std::string> unused;
    inquire(request, {{"", request.story}}, {}, proof,
            [&](Inquiry& inquiry, const Answers& answers) {
                proof.faults = std::move(inquiry.faults);
                list_unreachable(inquiry, proof);
                unused = explain_unused(inquiry, answers.dead_ways);
            });
    if (!request.releases.empty()) {
        std::vector<Version> versions = request.releases;
        versions.push_back({"", request.story});
        const auto ways = std::views::keys(unused);
        inquire(request, std::move(versions), {ways.begin(), ways.end()}, proof,
                [&](Inquiry& inquiry, const Answers& answers) {
                    proof.stranded = std::move(inquiry.faults);
                    // What only old saves can take, such as a way to catch up, is there on purpose.
                    std::erase_if(unused, [&](const auto& entry) {
                        return answers.taken_ways.contains(entry.first);
                    });
                });
    }
    report_unused(unused, proof);
    return proof;
}

} // namespace plotproof::proof
