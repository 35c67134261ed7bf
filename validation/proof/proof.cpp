#include "validation/proof/proof.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/inquiry.hpp"

namespace plotproof::proof {
namespace {

/// Runs an inquiry and hands it to `use`, unless the content is too large even to lower.
void inquire(const Request& request, const Content& content, Proof& proof,
             const std::function<void(Inquiry&)>& use) {
    const std::string subject =
        content.released ? "saves of release " + content.release_name : "a new game";
    Budget budget(request.budget, [&](double share) {
        if (request.progress) {
            request.progress(subject, share);
        }
    });
    const std::vector<Fault> known = proof.faults;
    std::optional<Inquiry> inquiry;
    if (budget.attempt(request.budget, [&] { inquiry.emplace(request, content, budget, known); }) &&
        inquiry) {
        inquiry->run();
        proof.open.insert(proof.open.end(), inquiry->open.begin(), inquiry->open.end());
        use(*inquiry);
    } else {
        proof.open.push_back(
            {concat(subject,
                    " can meet any fault at all: the story, with its calls unrolled, is too large"),
             {}});
    }
    proof.work += budget.spent();
}

void list_unreachable(const model::Model& model, const Inquiry& inquiry, Proof& proof) {
    for (Index node = 0; node < model.nodes.size(); ++node) {
        if (!inquiry.may_enter(node)) {
            proof.unreachable_nodes.push_back(model.nodes[node].id);
        }
    }
    for (Index choice = 0; choice < model.choices.size(); ++choice) {
        if (!inquiry.may_take({Kind::choice, choice}, 0)) {
            proof.unavailable_choices.push_back(model.choices[choice].id);
        }
    }
}

void report_unused(const std::vector<UnusedWay>& unused, Proof& proof) {
    for (const UnusedWay& way : unused) {
        if (way.subject.kind == Kind::choice) {
            proof.faults.push_back(
                {Fault::Type::never_available, way.subject, "is never available: " + way.cause});
            continue;
        }
        const std::string problem = concat("never takes arm ", way.arm + 1, ": ", way.cause);
        if (!proof.faults.empty() && proof.faults.back().type == Fault::Type::dead_arm &&
            proof.faults.back().subject == way.subject) {
            append(proof.faults.back().problem, "; and ", problem);
        } else {
            proof.faults.push_back({Fault::Type::dead_arm, way.subject, problem});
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
    std::vector<UnusedWay> unused;
    inquire(request, {request.story, nullptr, ""}, proof, [&](Inquiry& inquiry) {
        proof.faults = inquiry.faults;
        list_unreachable(request.story->model(), inquiry, proof);
        unused = inquiry.unused_ways();
    });
    for (const Request::Release& release : request.releases) {
        inquire(request, {request.story, release.story, release.name}, proof,
                [&](Inquiry& inquiry) {
                    for (const Fault& fault : inquiry.faults) {
                        proof.stranded.emplace_back(release.name, fault);
                    }
                    // What only old saves can take, such as a way to catch up, is there on purpose.
                    std::erase_if(unused, [&](const UnusedWay& way) {
                        return inquiry.can_take(way.subject, way.arm);
                    });
                });
    }
    report_unused(unused, proof);
    return proof;
}

} // namespace plotproof::proof
