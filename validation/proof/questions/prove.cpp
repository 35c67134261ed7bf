#include "validation/proof/questions/prove.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/questions/breaches.hpp"
#include "validation/proof/questions/closed_content.hpp"
#include "validation/proof/questions/endless_gains.hpp"
#include "validation/proof/questions/scheduler.hpp"
#include "validation/proof/questions/unused.hpp"

namespace plotproof::proof {
namespace {

/// Lowers the history and lets `work` ask about it. Returns why not, if that cannot be done.
std::string_view inquire(const Request& request, const History& history, Proof& proof,
                         const std::function<void(Inquiry&)>& work) {
    const Ticks total = std::min(request.budget, UINT64_MAX / 64 / ticks_per_unit) *
                        ticks_per_unit / (history.is_watched ? 3 : 1);
    Budget budget(total, [&](double share) {
        if (request.progress) {
            request.progress(history.name, share);
        }
    });
    std::optional<Inquiry> inquiry;
    budget.attempt(total, [&] { inquiry.emplace(request, history, proof.faults, budget); });
    if (!inquiry) {
        return budget.remaining() == 0 ? "the budget does not last to read the story"
                                       : "the story is too large once its calls are unrolled, or a "
                                         "sum can come near 64 bits";
    }
    work(*inquiry);
    proof.refusals += inquiry->refusals;
    proof.work += budget.spent() / ticks_per_unit;
    return {};
}

/// Answers all questions about the history, and hands the result to `use`.
void answer(const Request& request, const History& history, const std::set<Way>& ways, Proof& proof,
            const std::function<void(Inquiry&, const Answers&)>& use) {
    const std::string_view obstacle = inquire(request, history, proof, [&](Inquiry& inquiry) {
        if (!inquiry.is_about_old_saves() &&
            inquiry.weight(Fault::Type::endless_gain, {Kind::story, none}) != Weight::off) {
            find_endless_gains(inquiry);
        }
        const Answers answers = answer_all(inquiry, ways);
        use(inquiry, answers);
        for (OpenQuestion& question : inquiry.open) {
            question.question += inquiry.is_about_old_saves() ? ", for " + history.name : "";
            proof.open.push_back(std::move(question));
        }
        proof.evidence += answers.evidence;
    });
    const auto is_general = [](const OpenQuestion& each) {
        return each.question.find(" at all, as ") != std::string::npos;
    };
    if (!obstacle.empty() && !(history.is_watched && std::ranges::any_of(proof.open, is_general))) {
        proof.open.push_back({Fault::Type::softlock,
                              {Kind::story, 0},
                              Weight::error,
                              concat(history.name, " can meet any fault at all, as ", obstacle)});
    }
}

/// Adds the faults that the engine plays on from.
void watch(const Request& request, History history, std::vector<Fault>& faults, Proof& proof) {
    const auto is_asked = [&](Fault::Type type) {
        return request.weigh(type, {Kind::story, none}, history.release) != Weight::off;
    };
    const bool seeks_gains = history.release.empty() && is_asked(Fault::Type::endless_gain) &&
                             may_have_endless_gains(request.story->model());
    if (!seeks_gains && !has_watches(request)) {
        return;
    }
    history.is_watched = true;
    answer(request, history, {}, proof, [&](Inquiry& inquiry, const Answers&) {
        std::ranges::move(inquiry.faults, back_inserter(faults));
    });
}

/// Those of today's ways that a new game of the release may have been able to take.
std::set<Way> ways_once_open(const Request& request, const Version& release,
                             const std::set<Way>& ways, Proof& proof) {
    std::map<Way, Way> earlier = ways_in(release.story->model(), request.story->model(), ways);
    std::set<std::pair<Fault::Type, model::Ref>> asked;
    for (const Way& way : std::views::keys(earlier)) {
        asked.emplace(way.first.kind == Kind::choice ? Fault::Type::never_available
                                                     : Fault::Type::dead_arm,
                      way.first);
    }
    const Request question{.story = release.story,
                           .budget = request.budget / 4,
                           .weigh =
                               [&](Fault::Type type, model::Ref subject, std::string_view) {
                                   return asked.contains({type, subject}) ? Weight::allowed
                                                                          : Weight::off;
                               },
                           .tuning = request.tuning};
    if (!earlier.empty()) {
        Proof aside;
        answer(question, new_game(question), {}, aside, [&](Inquiry&, const Answers& answers) {
            std::erase_if(earlier, [&](const auto& entry) {
                return answers.dead_ways.contains(entry.first);
            });
        });
        proof.work += aside.work;
        proof.refusals += aside.refusals;
    }
    const auto found = std::views::values(earlier);
    return {found.begin(), found.end()};
}

/// Takes out of `unused` what is there on purpose for old saves, such as a way to catch up.
void prove_old_saves(const Request& request, std::map<Way, std::string>& unused, Proof& proof) {
    // A save that is already in a softlock is spared, so it matters by which updates it got there.
    const bool has_softlock =
        std::ranges::count(proof.faults, Fault::Type::softlock, &Fault::type) > 0;
    std::set<Way> untaken(std::views::keys(unused).begin(), std::views::keys(unused).end());
    std::set<Way> taken;
    for (const History& history :
         histories_of_old_saves(request, has_softlock ? Routes::all : Routes::chained)) {
        answer(request, history, untaken, proof, [&](Inquiry& inquiry, const Answers& answers) {
            std::ranges::move(inquiry.faults, back_inserter(proof.stranded));
            for (const Way& way : answers.taken_ways) {
                taken.insert(untaken.extract(way));
            }
        });
        watch(request, history, proof.stranded, proof);
    }
    const History beside = releases_beside_today(request);
    if (beside.versions.size() == 1) {
        return;
    }
    const Version& last = beside.versions[beside.versions.size() - 2];
    for (const Way& way : ways_once_open(request, last, taken, proof)) {
        taken.erase(way);
        append(unused[way], " in a new game, which is a change since release ", last.name);
    }
    std::erase_if(unused, [&](const auto& entry) { return taken.contains(entry.first); });
    if (request.seeks_closed_content) {
        inquire(request, beside, proof, [&](Inquiry& inquiry) {
            proof.closed = find_closed_content(inquiry, !proof.stranded.empty());
        });
    }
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

Proof prove(const Request& request) {
    Proof proof;
    std::map<Way, std::string> unused;
    answer(request, new_game(request), {}, proof, [&](Inquiry& inquiry, const Answers& answers) {
        proof.faults = std::move(inquiry.faults);
        list_unreachable(inquiry, proof);
        unused = explain_unused(inquiry, answers.dead_ways);
    });
    watch(request, new_game(request), proof.faults, proof);
    prove_old_saves(request, unused, proof);
    report_unused(unused, proof);
    return proof;
}

} // namespace plotproof::proof
