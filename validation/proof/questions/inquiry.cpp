#include "validation/proof/questions/inquiry.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/questions/rehearsal.hpp"
#include "validation/proof/questions/shortening.hpp"

namespace plotproof::proof {
namespace {

std::vector<Edition> editions_of(const History& history) {
    std::vector<Edition> editions;
    editions.reserve(history.versions.size());
    for (const History::Entry& version : history.versions) {
        editions.push_back({&version.story->model(), version.is_origin});
    }
    return editions;
}

} // namespace

Fault::Type type_of(const Edge& fault) {
    return fault.act == Edge::Act::dead_end       ? Fault::Type::dead_end
           : fault.act == Edge::Act::missing_item ? Fault::Type::missing_item
                                                  : Fault::Type::out_of_range;
}

Inquiry::Inquiry(const Request& asked, History about, std::span<const Fault> known, Budget& allowed)
    : request(asked), history(std::move(about)), budget(allowed),
      lowered(editions_of(history), history.routes, budget, request.tuning.few_values,
              history.is_watched ? &request.wording : nullptr),
      system(lowered.system), model(request.story->model()), topology(system, request.tuning),
      verified{system, topology.hints, budget},
      context{system, request.tuning, budget, topology, verified.dead, verified.bounds},
      searches(context), left_for_shortening_(budget.total() / 12) {
    for (const Fault& fault : known) {
        known_.emplace(fault.type, fault.subject);
    }
    reported_ = known_;
}

Weight Inquiry::weight(Fault::Type type, model::Ref subject) const {
    if (is_about_watches(type) != history.is_watched) {
        return Weight::off;
    }
    return request.weigh(type, subject,
                         known_.contains({type, subject}) ? std::string_view() : history.release);
}

std::vector<model::Ref> Inquiry::reported(Fault::Type type) const {
    std::vector<model::Ref> subjects;
    for (auto each = reported_.lower_bound({type, {}});
         each != reported_.end() && each->first == type; ++each) {
        subjects.push_back(each->second);
    }
    return subjects;
}

std::string Inquiry::name(model::Ref subject) const {
    return concat(name_of(subject.kind), " '", model.named(subject).id, "'");
}

void Inquiry::require(const std::function<bool()>& check) {
    bool holds = false;
    const bool is_finished = budget.aside(budget.remaining(), [&] { holds = check(); });
    refusals += is_finished && !holds ? 1 : 0;
    admissions += holds ? 1 : 0;
    if (!holds) {
        throw Undecided();
    }
}

void Inquiry::refute(Refutation refutation) {
    bool is_admitted = false;
    if (has_patient_game && refutation.game == Game::strict && !refutation.edges.empty()) {
        refutation.game = Game::patient;
        budget.aside(budget.remaining(),
                     [&] { is_admitted = checker::admit(verified, refutation); });
        refutation.game = is_admitted ? Game::patient : Game::strict;
    }
    require([&] { return is_admitted || checker::admit(verified, refutation); });
    if (request.evidence) {
        refutations.push_back(std::move(refutation));
    }
}

StateId Inquiry::shortened(StateId state, const std::function<bool(Cursor&)>& is_wanted) {
    const Ticks before = budget.spent();
    state = shorten(searches, state, is_wanted,
                    std::min(request.tuning.shortening, left_for_shortening_ / 16));
    left_for_shortening_ -= std::min(left_for_shortening_, budget.spent() - before);
    return state;
}

Witness Inquiry::witness(StateId end, std::optional<std::size_t> turn) const {
    std::optional<Witness> played =
        rehearse(history.versions, lowered, searches.archive, end, turn);
    if (!played) {
        throw Undecided();
    }
    return std::move(*played);
}

void Inquiry::report(Fault fault) {
    if (reported_.emplace(fault.type, fault.subject).second) {
        fault.release = fault.witness ? fault.witness->release : history.release;
        faults.push_back(std::move(fault));
    }
}

void Inquiry::log(const std::function<std::string()>& question, std::string_view answer,
                  std::string_view method, Ticks cost) const {
    if (request.log) {
        request.log(concat("whether ", question(),
                           is_about_old_saves() ? ", for " + history.name : "", ": ", answer,
                           ", by ", method, ", in ", counted(cost / ticks_per_unit, "unit")));
    }
}

std::vector<std::string> Inquiry::large_numbers(std::vector<Var> vars) const {
    constexpr std::size_t most = 4;
    constexpr Value large = 20;
    const auto size = [&](Var var) { return topology.hints.spans[var].size(); };
    std::erase_if(vars, [&](Var var) {
        return size(var) < large || system.variables[var].sort > Variable::Sort::date;
    });
    std::ranges::stable_sort(vars, std::greater(), size);
    std::vector<std::string> names;
    for (const Var var : vars | std::views::take(most)) {
        names.push_back(system.variables[var].name);
    }
    return names;
}

} // namespace plotproof::proof
