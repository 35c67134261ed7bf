#include "validation/proof/search/saturation.hpp"

#include <bit>
#include <cmath>
#include <queue>

namespace plotproof::proof {

using Sort = Variable::Sort;

Saturation::Saturation(const Context& context, Diagrams& diagrams, Macros& macros, Winning& winning,
                       const WayOut& question, bool seeks_endings, std::uint64_t seed,
                       Advice advice)
    : context_(context), system_(context.system), diagrams_(diagrams), macros_(macros),
      winning_(winning), seed_(seed), advice_(std::move(advice)),
      focus_([this](Var var) { return system_.variables[var].initial; }),
      lasting_(Preimage(context, diagrams, question.game).where(question.lasting, Modality::may)),
      began_(context.budget.spent()) {

    const Set in_sandbox = winning.at(system_.today().sandbox);
    goal_variables_ = support_ = diagrams.support(in_sandbox);
    const bool needs_endings = seeks_endings && in_sandbox != everything;
    exits_ = needs_endings ? std::span(question.exits) : exits_;
    if (const Loc ended = system_.today().ended;
        needs_endings && std::ranges::count(question.havens, ended) > 0) {
        add_endings(system_.incoming.successors(ended));
    }
    settle_arrival(winning.pull_arrival());
}

void Saturation::add_endings(std::span<const EdgeId> edges) {
    for (const EdgeId id : edges) {
        if (!context_.is_dead(id) && system_.is_today(system_.edges[id].from) &&
            !system_.edges[id].is_outside_help()) {
            endings_.push_back(&macros_.through(id));
            endings_.push_back(&macros_.around(id));
        }
    }
}

bool Saturation::is_near(Set states) {
    if (states <= everything) {
        return states == everything;
    }
    if (const auto known = is_near_.find(states); known != is_near_.end()) {
        return known->second;
    }
    const Var var = diagrams_.variable(states);
    const Interval span = context_.topology.hints.spans[var];
    const Value margin = var == system_.gauge ? outlay_ : (reach_ - 1) * span.size();
    bool found = false;
    Value low = -Interval::far;
    for (const auto [last, set] : diagrams_.cases(states)) {
        found =
            found || (!span.plus({-margin, margin}).meet({low, last}).is_empty() && is_near(set));
        low = last + 1;
    }
    context_.budget.spend(20);
    return is_near_[states] = found;
}

void Saturation::enlist(const Macro& macro) {
    if (!std::exchange(trials_[&macro].is_admitted, true)) {
        admitted_.push_back(&macro);
        failed_inductions_.clear();
    }
}

// Only the day comes before the place in a diagram.
Set Saturation::by_place(Set set) {
    const bool has_day = set > everything && diagrams_.variable(set) == system_.day;
    set = has_day ? diagrams_.blur(set, system_.day, system_.variables[system_.day].domain) : set;
    return set > everything && system_.variables[diagrams_.variable(set)].sort == Sort::place
               ? set
               : nothing;
}

std::optional<std::vector<const Macro*>> Saturation::roads_in() {
    constexpr std::size_t few_places = 16;
    const Set places = by_place(winning_.at(system_.today().arrival));
    if (places == nothing) {
        return std::nullopt;
    }
    std::vector<Value> values;
    for (Value next = system_.variables[diagrams_.variable(places)].domain.low;
         const auto [last, set] : diagrams_.cases(places)) {
        for (; set != nothing && next <= last && values.size() <= few_places; ++next) {
            values.push_back(next);
        }
        next = last + 1;
    }
    if (values.size() > few_places) {
        return std::nullopt;
    }
    std::vector<const Macro*> roads;
    for (const Value value : values) {
        std::ranges::copy(macros_.setting(diagrams_.variable(places), value), back_inserter(roads));
    }
    std::ranges::stable_sort(roads, {}, &Macro::order);
    return roads;
}

void Saturation::settle_arrival(Set added) {
    for (; automatics_admitted_ < winning_.automatics().size(); ++automatics_admitted_) {
        const Macro& macro = macros_.around(winning_.automatics()[automatics_admitted_]);
        enlist(macro);
        trials_[&macro].time = 0;
    }
    if (added == nothing) {
        return;
    }
    if (!is_near(added)) {
        is_cut_off_ = true;
        return;
    }
    ++time_;
    support_ = diagrams_.support(winning_.at(system_.today().arrival));
    if (const Set places = by_place(added); places != nothing) {
        place_times_.resize(
            static_cast<std::size_t>(system_.variables[diagrams_.variable(places)].domain.high) + 1,
            time_ - 1);
        auto place = place_times_.begin();
        for (const auto [last, set] : diagrams_.cases(places)) {
            const auto end = place_times_.begin() + last + 1;
            std::fill(set != nothing ? place : end, end, time_);
            place = end;
        }
    } else {
        place_times_.clear();
    }
}

// A macro can add a state only by changing something that the set tests.
bool Saturation::is_stale(const Macro& macro) {
    const std::size_t tried = trials_[&macro].time;
    context_.budget.spend(8);
    if (tried == 0 || tried == time_) {
        return tried == 0;
    }
    return !macro.automatics.empty() || std::ranges::any_of(macro.writes, [&](const auto& write) {
        const auto& [var, value] = write;
        const bool is_settled = system_.variables[var].sort == Sort::place && value &&
                                !place_times_.empty() &&
                                place_times_[static_cast<std::size_t>(*value)] <= tried;
        return !is_settled && (is_tested(var) || is_supposing_);
    }) || std::ranges::count(endings_, &macro) > 0;
}

void Saturation::prepare(const Macro& macro) {
    for (bool goes_on = true; std::exchange(goes_on, false);) {
        for (const Strategy::Pull& pull : std::span(macro.pulls).first(macro.pulls.size() - 1)) {
            const Set added = winning_.pull(pull);
            if (added != nothing && !system_.locations[pull.location].is_ordered) {
                helpful_.insert(pull.edges.begin(), pull.edges.end());
            }
            if (added != nothing && macro.has_cycle) {
                (is_near(added) ? goes_on : is_cut_off_) = true;
            }
        }
    }
}

Set Saturation::preview(const Macro& macro) {
    return winning_.preview(macro, [&] { prepare(macro); });
}

bool Saturation::run(const Macro& macro) {
    trials_[&macro].time = time_;
    prepare(macro);
    const bool adds_in_sandbox = winning_.pull(macro.pulls.back()) != nothing;
    if (!adds_in_sandbox && macro.automatics.empty()) {
        return false;
    }
    // Errands come first, as they may spare the arrival a look at what they see to.
    for (const Errand* errand :
         adds_in_sandbox ? errands_of_[&macro] : std::vector<const Errand*>()) {
        winning_.run(*errand);
    }
    const std::size_t listed = winning_.automatics().size();
    const Set added = winning_.pull_arrival(macro.automatics);
    settle_arrival(added);
    return adds_in_sandbox || added != nothing || winning_.automatics().size() > listed;
}

bool Saturation::counts(const Macro& macro) const {
    return macro.automatics.empty() && std::ranges::any_of(macro.steps, [this](const auto& step) {
               return is_tested(step.first);
           });
}

bool Saturation::run_errands() {
    const std::size_t began = time_;
    for (std::size_t last = 0; std::exchange(last, time_) != time_;) {
        context_.budget.spend(4 * errands_.size());
        for (auto& [errand, tried] : errands_) {
            if ((is_tested(errand->fact.var) ||
                 (errand->fact.with && is_tested(errand->fact.with->var))) &&
                std::exchange(tried, time_) != time_ && winning_.run(*errand) != nothing) {
                settle_arrival(winning_.pull_arrival());
            }
        }
    }
    return time_ != began;
}

bool Saturation::close(bool may_count) {
    bool has_grown = run_errands();
    // The list grows while it is read.
    for (std::size_t index = 0; index < admitted_.size(); ++index) {
        const Macro& macro = *admitted_[index];
        if (is_stale(macro) && (may_count || !counts(macro)) && run(macro)) {
            run_errands();
            has_grown = true;
        }
    }
    return has_grown;
}

bool Saturation::grow() {
    if ((!std::exchange(has_sought_ending_, true) && admit(Need::ending)) || close(false) ||
        admit(Need::trifles)) {
        return true;
    }
    if (std::ranges::none_of(
            admitted_, [this](const Macro* macro) { return counts(*macro) && is_stale(*macro); })) {
        return false;
    }
    // A short count may be over before a dear source has paid.
    const Ticks before = context_.budget.spent();
    const bool has_counted = 3 * spent_on_counting_ > before - began_;
    if ((context_.tuning.uses_induction && try_inductions()) ||
        admit(has_counted ? Need::sources : Need::cheap_sources)) {
        return true;
    }
    ++rounds_of_counting_;
    if (std::has_single_bit(rounds_of_counting_) && rounds_of_counting_ > 1) {
        failed_inductions_.clear();
    }
    const Ticks counted_from = context_.budget.spent();
    const bool has_grown = close(true);
    spent_on_counting_ += context_.budget.spent() - counted_from;
    return has_grown;
}

float Saturation::price(const Macro& macro, std::span<const Var> reads) const {
    float total = 0;
    for (const Var var : reads) {
        const Sort sort = system_.variables[var].sort;
        const float weight = sort == Sort::number   ? 3
                             : sort == Sort::date   ? 2
                             : sort == Sort::symbol ? 1
                                                    : 0.5F;
        total += is_tested(var) ? weight / 4 : weight;
    }
    // Each further number that it uses up is related to the one that it is wanted for.
    for (const auto& [var, amount] : macro.steps) {
        total += amount < 0 && is_tested(var) ? 1 : 0;
    }
    const Strategy::Pull& entries = macro.pulls.back();
    const float whim =
        seed_ == 0
            ? 1
            : 0.4F + 1.2F * jitter(seed_, macro.pulls.size() +
                                              std::size_t{64} *
                                                  (entries.edges.empty() ? 0 : entries.edges[0]));
    return macro.surcharge + whim * total + advice_.delay(macro);
}

std::map<Var, float> Saturation::irrelevance() {
    constexpr float per_halving = 4;
    constexpr float second_source = 30;
    const std::map<Var, double> gains =
        diagrams_.influences(winning_.at(system_.today().arrival), focus_);
    double most = 1e-300;
    for (const auto& [var, gain] : gains) {
        most = supplied_.contains(var) ? most : std::max(most, gain);
    }
    std::map<Var, float> prices;
    for (const auto& [var, gain] : gains) {
        const int halvings = std::ilogb(most / std::clamp(gain, most * 1e-12, most));
        prices[var] =
            per_halving * static_cast<float>(std::max(halvings - 1, 0)) +
            (supplied_.contains(var) && !is_everyday(system_.variables[var]) ? second_source : 0);
    }
    return prices;
}

std::optional<Objective> Saturation::time_for(Set states, const std::vector<Var>& tested) {
    constexpr Value most_times = 200;
    std::vector<Var> cycles;
    std::ranges::copy_if(tested, back_inserter(cycles),
                         [this](Var var) { return system_.variables[var].sort == Sort::cycle; });
    if (cycles.empty()) {
        return std::nullopt;
    }
    const Interval firsts = system_.variables[cycles.front()].domain;
    const Interval seconds =
        cycles.size() > 1 ? system_.variables[cycles.back()].domain : Interval::just(0);
    std::optional<Objective> best;
    Set most = nothing;
    for (Value time = 0; time < std::min(firsts.size() * seconds.size(), most_times); ++time) {
        const Value first = time % firsts.size();
        const Value second = time / firsts.size();
        const Set then = diagrams_.cofactor(diagrams_.cofactor(states, cycles.front(), first),
                                            cycles.back(), second);
        if (then != most && diagrams_.minus(most, then) == nothing) {
            most = then;
            best = {{cycles.front(), Interval::just(first)},
                    cycles.size() > 1 ? std::optional(Fact{cycles.back(), Interval::just(second)})
                                      : std::nullopt};
        }
    }
    return best;
}

std::vector<Objective> Saturation::needs_of(const Macro& macro) {
    std::vector<Fact> facts = macro.demands;
    // Of a whole conversation, only the choices that help count.
    for (const Strategy::Pull& pull : macro.surcharge == Macro::whole
                                          ? std::span(macro.pulls)
                                          : std::span<const Strategy::Pull>()) {
        for (const EdgeId id : pull.edges) {
            if (helpful_.contains(id) || (&pull == &macro.pulls.back() && pull.edges.size() == 1)) {
                std::ranges::copy(facts_in(system_, system_.edges[id].guard), back_inserter(facts));
            }
        }
    }
    // What the conversation sees to by itself is not needed.
    const Set added = preview(macro);
    const std::vector<Var> tested = diagrams_.support(added);
    std::erase_if(facts, [&](const Fact& fact) {
        return !std::ranges::binary_search(tested, fact.var) ||
               system_.variables[fact.var].sort == Sort::cycle;
    });
    facts.insert(facts.end(), macro.achievements.begin(), macro.achievements.end());
    std::vector<Objective> needs(facts.begin(), facts.end());
    const bool has_hours = std::ranges::any_of(
        macro.reads, [this](Var var) { return system_.variables[var].sort == Sort::cycle; });
    if (const std::optional<Objective> time = has_hours ? time_for(added, tested) : std::nullopt) {
        needs.push_back(*time);
    }
    return needs;
}

bool Saturation::admit(Need need) {
    // Each list is in a fair order already, so only a few from the front of each are compared.
    constexpr std::size_t few = 4;
    constexpr float trifle = 1.4F;
    std::vector<Var> vars = {none};
    std::ranges::set_union(support_, goal_variables_, back_inserter(vars));
    std::erase_if(vars, [&](Var var) {
        return need == Need::ending ? var != none
                                    : (need == Need::sources || need == Need::cheap_sources) &&
                                          (var == none || supplied_.contains(var));
    });
    const std::optional<std::vector<const Macro*>> roads = roads_in();
    const auto list_of = [&](std::size_t list) -> const std::vector<const Macro*>& {
        return vars[list] == none ? endings_
               : roads && system_.variables[vars[list]].sort == Sort::place
                   ? *roads
                   : macros_.writing(vars[list]);
    };
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> queue;
    std::vector<std::size_t> next(vars.size());
    std::map<Var, float> surcharges = need > Need::trifles ? irrelevance() : std::map<Var, float>();
    const auto offer_next = [&](std::size_t list) {
        const std::vector<const Macro*>& macros = list_of(list);
        while (next[list] < macros.size()) {
            const Macro& macro = *macros[next[list]++];
            if (need != Need::any && macro.surcharge > (need == Need::ending ? Macro::once : 0)) {
                next[list] = vars[list] == none ? next[list] : macros.size();
            } else if (!trials_[&macro].is_admitted && is_stale(macro)) {
                // What few macros write is what the question is about.
                const float rarity =
                    macro.surcharge > 0 && vars[list] != none
                        ? static_cast<float>(std::min<std::size_t>(macros.size(), 64)) / 8
                        : 0;
                queue.push({price(macro, macro.reads) + rarity + surcharges[vars[list]] +
                                (need != Need::trifles ? Macro::per_lateness * macro.lateness : 0),
                            list, next[list] - 1});
                return;
            }
        }
    };
    for (std::size_t list = 0; list < vars.size(); ++list) {
        for (std::size_t count = 0; count < (vars[list] == none ? endings_.size() : few); ++count) {
            offer_next(list);
        }
    }
    // Guards that make no difference cost nothing, so the first few that add a state are priced
    // again.
    std::optional<Candidate> best;
    for (std::size_t adding = 0;
         !queue.empty() &&
         (need == Need::ending
              ? adding < 8 * few
              : adding < few &&
                    !(best && best->price <= std::max(trifle, queue.top().price / 2)));) {
        Candidate candidate = queue.top();
        const Macro& macro = *list_of(candidate.list)[candidate.position];
        if ((need == Need::trifles && candidate.price > trifle) ||
            (need == Need::cheap_sources && candidate.price > 2 * trifle)) {
            break;
        }
        queue.pop();
        offer_next(candidate.list);
        if (!is_stale(macro) || (need == Need::trifles && counts(macro) && !macro.reads.empty())) {
            continue;
        }
        const Set added = preview(macro);
        if (diagrams_.meet(added, lasting_) == nothing) {
            trials_[&macro].time = time_;
            continue;
        }
        std::vector<Var> reads = diagrams_.support(added);
        std::erase_if(reads,
                      [&](Var var) { return !std::ranges::binary_search(macro.reads, var); });
        candidate.price += price(macro, reads) - price(macro, macro.reads);
        best = best ? std::min(*best, candidate) : candidate;
        ++adding;
    }
    if (!best) {
        return false;
    }
    const Macro& macro = *list_of(best->list)[best->position];
    for (const Errand* errand : errands_of_[&macro] = advice_.errands_for(needs_of(macro))) {
        if (std::ranges::count(std::views::keys(errands_), errand) == 0) {
            errands_.emplace_back(errand, 0);
        }
    }
    // A number has one source. A flag or a stage may need another for each value.
    if (macro.surcharge == 0 &&
        (vars[best->list] == none || system_.variables[vars[best->list]].sort != Sort::symbol)) {
        supplied_.insert(vars[best->list]);
    }
    enlist(macro);
    run(macro);
    run_errands();
    return true;
}

bool Saturation::try_inductions() {
    const auto attempt = [&](Var var, Value step) {
        const int direction = step < 0 ? -1 : 1;
        const Interval values = winning_.values_of(var).times(direction);
        const Value highest = context_.topology.hints.spans[var].times(direction).high;
        if (highest - values.low <= context_.tuning.short_count * std::abs(step)) {
            return false;
        }
        const Ticks before = context_.budget.spent();
        // They get two thirds of the work at most, as counting may well be quicker.
        const bool is_due =
            spent_on_inductions_ <= 2 * (before - began_) / 3 + context_.tuning.first_allowance / 4;
        const bool holds = is_due && is_tested(var) && try_induction(var, direction);
        spent_on_inductions_ += context_.budget.spent() - before;
        return holds;
    };
    if (attempt(system_.day, 1)) {
        return true;
    }
    // What was admitted last is the nearest to a source that needs nothing.
    for (std::size_t index = admitted_.size(); index-- > 0;) {
        for (const auto& [var, amount] : admitted_[index]->steps) {
            if (admitted_[index]->surcharge != Macro::once && attempt(var, amount)) {
                return true;
            }
        }
    }
    return false;
}

bool Saturation::try_induction(Var var, int direction) {
    constexpr int most_guesses = 4;
    constexpr int most_rounds = 40;
    const Loc sandbox = system_.today().sandbox;
    if (!failed_inductions_.emplace(var, direction).second) {
        return false;
    }
    // What has failed a few times is tried ever more seldom.
    unsigned& tries = induction_tries_[{var, direction}];
    ++tries;
    if (tries > 3 && !std::has_single_bit(tries)) {
        return false;
    }
    Set claimed = diagrams_.trail(winning_.at(sandbox), var, direction);
    if (claimed == winning_.at(sandbox)) {
        return false;
    }
    outlay_ = 0;
    for (const Macro* macro : admitted_) {
        for (const auto& [counted, amount] : macro->steps) {
            outlay_ += counted == var ? 4 * std::max<Value>(-amount * direction, 0) : 0;
        }
    }
    const Ticks deadline = context_.budget.spent() + 2 * (context_.budget.spent() - began_) +
                           8 * context_.tuning.first_allowance;
    const bool was_cut_off = is_cut_off_;
    const auto start_afresh = [&] {
        ++time_;
        place_times_.clear();
        support_ = diagrams_.support(winning_.at(system_.today().arrival));
        settle_arrival(winning_.pull_arrival());
    };
    const Interval domain = system_.variables[var].domain;
    const Value furthest = direction > 0 ? domain.low : domain.high;
    bool holds = false;
    for (int guess = 0; guess < most_guesses && !holds && context_.budget.spent() < deadline &&
                        diagrams_.minus(claimed, winning_.at(sandbox)) != nothing;
         ++guess) {
        is_supposing_ = true;
        winning_.suppose(var, direction, claimed);
        start_afresh();
        // What is shown near the goal would be shown without induction, so it is no progress.
        const auto unshown_afar = [&] {
            return diagrams_.cofactor(winning_.unshown(), var, furthest);
        };
        const Set at_first = unshown_afar();
        for (int round = 0, stale = 0;
             round < most_rounds && stale <= (outlay_ > 0 ? 3 : 1) &&
             winning_.unshown() != nothing && context_.budget.spent() < deadline;
             ++round) {
            const Set before = unshown_afar();
            stale = !close(true)                                    ? most_rounds
                    : before != nothing && unshown_afar() == before ? stale + 1
                                                                    : 0;
        }
        claimed = at_first != nothing && unshown_afar() == at_first
                      ? nothing
                      : diagrams_.minus(claimed, winning_.unshown());
        holds = winning_.conclude();
        is_supposing_ = false;
    }
    is_cut_off_ = was_cut_off;
    start_afresh();
    if (holds) {
        tries = 0;
        failed_inductions_.clear();
    }
    return holds;
}

bool Saturation::go_further() {
    if (std::exchange(is_cut_off_, false)) {
        failed_inductions_.clear();
        induction_tries_.clear();
        const bool holds = try_inductions();
        constexpr Value widest = Value{1} << 24U;
        reach_ *= holds ? 1 : 4;
        if (reach_ > widest) {
            throw Undecided();
        }
        is_near_.clear();
        has_swept_ = false;
        settle_arrival(everything);
        return true;
    }
    if (winning_.count_exits()) {
        has_swept_ = false;
        trials_.clear();
        std::ranges::for_each(std::exchange(admitted_, {}),
                              [this](const Macro* macro) { enlist(*macro); });
        add_endings(exits_);
        return true;
    }
    // An automatic interaction that writes nothing can still show the goal at one of its stops.
    if (std::exchange(lists_all_automatics_, true)) {
        return false;
    }
    bool has_grown = false;
    for (const auto& entry : system_.automatics) {
        const Macro& macro = macros_.around(entry.first);
        if (preview(macro) != nothing) {
            enlist(macro);
            has_grown = run(macro) || has_grown;
        }
    }
    lists_all_automatics_ = !has_grown;
    return has_grown;
}

Set Saturation::pull_all(Loc location) {
    const Location& here = system_.locations[location];
    Strategy::Pull pull{location, {}};
    for (const EdgeId id : here.edges()) {
        const Edge& edge = system_.edges[id];
        if (edge.is_outside_help()) {
            break;
        }
        // One sure way on makes the other guards beside the point.
        if (!here.is_ordered && edge.guard == truth && !edge.is_fallback && !context_.is_dead(id) &&
            winning_.at(edge.to) == everything) {
            pull.edges = {id};
            break;
        }
        pull.edges.push_back(id);
    }
    return winning_.pull(pull);
}

void Saturation::sweep() {
    const Topology& topology = context_.topology;
    const Side& today = system_.today();
    // Positions in the topology's order, the last first.
    std::priority_queue<Index> queue;
    std::vector<bool> is_queued(system_.locations.size());
    const auto enqueue = [&](Loc location) {
        if (system_.locations[location].is_in_conversation() && system_.is_today(location) &&
            !is_queued[location]) {
            is_queued[location] = true;
            queue.push(topology.order[location]);
        }
    };
    const auto enqueue_before = [&](Loc location) {
        for (const EdgeId id : system_.incoming.successors(location)) {
            enqueue(system_.edges[id].from);
        }
    };
    std::exchange(has_swept_, true) ? enqueue_before(today.arrival)
                                    : (void)std::ranges::for_each(topology.in_order, enqueue);
    while (!queue.empty()) {
        const Loc location = topology.in_order[queue.top()];
        queue.pop();
        is_queued[location] = false;
        if (const Set added = pull_all(location); is_near(added)) {
            enqueue_before(location);
        } else {
            is_cut_off_ = is_cut_off_ || added != nothing;
        }
    }
}

} // namespace plotproof::proof
