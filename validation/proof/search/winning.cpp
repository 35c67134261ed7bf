#include "validation/proof/search/winning.hpp"

namespace plotproof::proof {

Winning::Winning(const Context& context, Diagrams& diagrams, const Rankings& rankings,
                 const WayOut& question, const Assumptions* assumptions, Set within, Set won)
    : context_(context), system_(context.system), diagrams_(diagrams), question_(question),
      within_(within), preimage_(context, diagrams, question.game, nullptr, assumptions) {
    const Side& today = system_.today();
    const Set in_sandbox = diagrams.join(at(today.sandbox), bounded(won));
    sets_[today.sandbox] = in_sandbox;
    strategy_.blocks.emplace_back();
    // Those left aside must not use up the engine's silent steps.
    double steps_left = static_cast<double>(system_.silent_step_limit) / 16;
    for (const auto& [id, automatic] : system_.automatics) {
        context.budget.spend(10);
        const auto can_lose = [&](EdgeId inner) {
            return !context.is_dead(inner, question.game) && !question.is_exit(inner) &&
                   at(system_.edges[inner].to) != everything;
        };
        if (!is_left_aside(id)) {
            continue;
        }
        const auto ranked = rankings.steps.find(id);
        if (ranked == rankings.steps.end() || std::ranges::any_of(automatic.ends, can_lose) ||
            (question.scope == WayOut::Scope::silent && ranked->second > steps_left)) {
            automatics_.push_back(id);
        } else {
            steps_left -= ranked->second;
        }
    }
    arrival_edges_ = automatics_;
    arrival_edges_.push_back(system_.locations[today.arrival].end_edge - 1);
}

// Whether it can run although it is not listed.
bool Winning::is_left_aside(EdgeId id) const {
    return !context_.is_dead(id, question_.game) &&
           !(question_.game == Game::patient && system_.edges[id].is_deadline) &&
           !std::ranges::binary_search(arrival_edges_, id);
}

Set Winning::at(Loc location) {
    if (const auto found = sets_.find(location); found != sets_.end()) {
        return found->second;
    }
    if (std::ranges::count(question_.havens, location) > 0) {
        return everything;
    }
    return system_.locations[location].is_stop() ? preimage_.where(question_.goal, Modality::must)
                                                 : nothing;
}

Set Winning::before(const Edge& edge, Set set) {
    if (!hypothesis_) {
        return preimage_.before(edge, set, Modality::must);
    }
    for (const Assignment& each : edge.assignments | std::views::reverse) {
        if (each.var != hypothesis_->var) {
            set = preimage_.before(each, set, Modality::must);
            continue;
        }
        // The gauge gains what the variable does, as long as neither is clamped.
        const int direction = hypothesis_->direction;
        const Term gain = Term().plus(each.amount, direction);
        Set changed = nothing;
        if (each.mode == Assignment::Mode::add) {
            changed = preimage_.before({each.var, each.mode, each.amount, each.bounds}, set,
                                       Modality::must);
            const bool is_safe = gain.is_constant() && gain.constant >= 0 &&
                                 each.bounds.contains(system_.variables[each.var].domain);
            const Set uncounted = is_safe ? changed : nothing;
            changed = preimage_.before({system_.gauge, each.mode, gain}, changed, Modality::must);
            changed = diagrams_.meet(changed,
                                     diagrams_.within(system_.gauge, {INT32_MIN + 1, INT32_MAX}));
            changed = diagrams_.meet(changed,
                                     preimage_.within(gain.plus(Term::of(system_.gauge)),
                                                      {INT32_MIN, Interval::far}, Modality::must));
            changed = diagrams_.meet(
                changed, preimage_.within(gain.plus(Term::of(each.var), direction),
                                          {-Interval::far, each.bounds.times(direction).high},
                                          Modality::must));
            changed = diagrams_.join(changed, uncounted);
        }
        set = preimage_.branch(each.when, changed, set, Modality::must);
    }
    return set;
}

Set Winning::onward(Loc location, std::span<const EdgeId> edges) {
    const bool is_ordered = system_.locations[location].is_ordered;
    std::optional<Set> set;
    for (const EdgeId id : edges | std::views::reverse) {
        const Edge& edge = system_.edges[id];
        context_.budget.spend(25);
        const bool is_dead = context_.is_dead(id, question_.game);
        if (!edge.is_fallback &&
            (is_dead || (!counts_exits_ && edge.to == system_.sink && question_.is_exit(id)))) {
            continue;
        }
        Set beyond = is_dead || question_.is_exit(id) ? everything : before(edge, at(edge.to));
        if (edge.is_fallback && beyond != nothing) {
            beyond = diagrams_.meet(beyond, preimage_.surely_unrivalled(id));
        }
        if (is_ordered && !(question_.game == Game::patient && edge.is_deadline)) {
            set = preimage_.branch(edge.guard, beyond, set.value_or(beyond), Modality::must);
        } else {
            const Set rest = set.value_or(nothing);
            set = preimage_.branch(edge.guard, diagrams_.join(beyond, rest), rest, Modality::must);
        }
    }
    return set.value_or(nothing);
}

Interval Winning::values_of(Var var) const {
    const std::map<Var, Interval>& bounds =
        context_.bounds[static_cast<std::size_t>(question_.game)];
    return system_.variables[var].domain.meet(bounds.contains(var) ? bounds.at(var) : Interval());
}

Set Winning::bounded(Set set) {
    const std::map<Var, Interval>& bounds =
        context_.bounds[static_cast<std::size_t>(question_.game)];
    context_.budget.spend(2 * bounds.size());
    for (const Var var : std::views::keys(bounds)) {
        if (diagrams_.may_test(set, var)) {
            const Fact bound{var, values_of(var)};
            const Set before =
                std::exchange(set, preimage_.before({var, Assignment::Mode::add, {}, bound.range},
                                                    set, Modality::must));
            if (set != before && std::ranges::count(strategy_.bounds, bound) == 0) {
                strategy_.bounds.push_back(bound);
            }
        }
    }
    return set;
}

Set Winning::add(const Strategy::Pull& step, Set set) {
    set = step.location == system_.today().sandbox ? bounded(set) : set;
    const Set known = at(step.location);
    const Set added = diagrams_.minus(set, known);
    if (added == nothing) {
        return nothing;
    }
    before_preview_.emplace_back(step.location, known);
    sets_[step.location] = diagrams_.join(known, set);
    const bool is_whole =
        system_.locations[step.location].is_ordered && step.location != system_.today().arrival;
    std::vector<EdgeId> edges = step.edges;
    std::erase_if(edges, [&](EdgeId id) {
        const bool is_exit = system_.edges[id].to == system_.sink && question_.is_exit(id) &&
                             !system_.edges[id].is_fallback;
        return is_exit ? !counts_exits_ : is_whole;
    });
    const auto [entry, is_new] = pull_numbers_.try_emplace(
        {step.location, std::move(edges), step.errand}, strategy_.pulls.size());
    if (is_new) {
        strategy_.pulls.push_back({step.location, get<1>(entry->first), step.errand});
    }
    strategy_.blocks.back().steps.push_back(entry->second);
    context_.budget.spend(60);
    return added;
}

Set Winning::pull(const Strategy::Pull& step) {
    return at(step.location) == everything ? nothing : add(step, onward(step.location, step.edges));
}

Set Winning::before(const Frame& frame, Set set) {
    for (const Drift& drift : frame) {
        const bool is_setback = hypothesis_ && drift.var == hypothesis_->var &&
                                drift.direction != hypothesis_->direction;
        set = is_setback && set != nothing ? everything : preimage_.before(drift, set);
    }
    return set;
}

// It adds the states from which nothing that the errand may change leaves play outside the set.
Set Winning::run(const Errand& errand) {
    const Loc sandbox = system_.today().sandbox;
    const Set done = diagrams_.meet(within_, diagrams_.within(errand.fact));
    Set lost = diagrams_.minus(done, at(sandbox));
    for (Set last = none; lost != everything && std::exchange(last, lost) != lost;) {
        lost = before(errand.frame, lost);
        for (const EdgeId id : errand.automatics) {
            Set inside = lost;
            for (Set old = none; std::exchange(old, inside) != inside;) {
                inside = before(system_.automatics.at(id).frame, inside);
                inside = inside != old ? before(errand.frame, inside) : inside;
            }
            lost = preimage_.branch(system_.edges[id].guard, inside, lost, Modality::may);
        }
    }
    const Set added = add({sandbox, {}, errand.fact}, diagrams_.minus(within_, lost));
    if (added != nothing) {
        preimage_.use(errand.landmarks);
    }
    return added;
}

Set Winning::preview(const Macro& macro, const std::function<void()>& prepare) {
    const Side& today = system_.today();
    const std::size_t steps = strategy_.blocks.back().steps.size();
    before_preview_.clear();
    prepare();
    Set added = diagrams_.minus(bounded(onward(today.sandbox, macro.pulls.back().edges)),
                                at(today.sandbox));
    if (added == nothing && !macro.automatics.empty()) {
        std::vector<EdgeId> edges;
        std::ranges::set_union(arrival_edges_, macro.automatics, back_inserter(edges));
        added = diagrams_.minus(onward(today.arrival, edges), at(today.arrival));
    }
    for (const auto& [location, set] : before_preview_ | std::views::reverse) {
        sets_[location] = set;
    }
    strategy_.blocks.back().steps.resize(steps);
    return added;
}

Set Winning::pull_arrival(std::span<const EdgeId> wanted) {
    const Loc arrival = system_.today().arrival;
    const auto list = [&](std::vector<EdgeId>& edges, EdgeId id) {
        const auto at = std::ranges::lower_bound(edges, id);
        const bool is_new = *at != id;
        edges.insert(at, is_new ? 1 : 0, id);
        return is_new;
    };
    std::ranges::copy_if(wanted, back_inserter(automatics_),
                         [&](EdgeId id) { return list(arrival_edges_, id); });
    for (;;) {
        const Set set = onward(arrival, arrival_edges_);
        if (diagrams_.minus(set, at(arrival)) == nothing) {
            return nothing;
        }
        std::vector<Var> vars =
            system_.automatics.empty() ? std::vector<Var>() : diagrams_.support(set);
        if (hypothesis_) {
            vars.push_back(hypothesis_->var);
        }
        const std::size_t listed = automatics_.size();
        for (const Var var : vars) {
            for (const auto& [id, inner] : system_.automatic_writers[var]) {
                context_.budget.spend(10);
                if (is_left_aside(id) && !context_.is_dead(inner, question_.game) &&
                    diagrams_.minus(set, before(system_.edges[inner], set)) != nothing) {
                    list(arrival_edges_, id);
                    automatics_.push_back(id);
                }
            }
        }
        if (automatics_.size() == listed) {
            return add({arrival, arrival_edges_}, set);
        }
    }
}

void Winning::suppose(Var var, int direction, Set claimed) {
    const Loc sandbox = system_.today().sandbox;
    context_.budget.spend(10 * sets_.size());
    hypothesis_ = {var, direction, claimed, sets_};
    strategy_.blocks.emplace_back();
    sets_[sandbox] = diagrams_.join(
        sets_[sandbox],
        bounded(diagrams_.meet(claimed, diagrams_.within(system_.gauge, {1, INT32_MAX}))));
}

Set Winning::unshown() {
    const Set claimed = hypothesis_ ? hypothesis_->claimed : nothing;
    return diagrams_.minus(claimed,
                           diagrams_.cofactor(at(system_.today().sandbox), system_.gauge, 0));
}

bool Winning::conclude() {
    const bool holds = unshown() == nothing;
    if (std::optional<Hypothesis> was = std::exchange(hypothesis_, std::nullopt)) {
        sets_ = std::move(was->without);
        Set& sandbox = sets_[system_.today().sandbox];
        if (holds) {
            sandbox = diagrams_.join(sandbox, bounded(was->claimed));
            strategy_.blocks.back().induction = {
                was->var, was->direction,
                diagrams_.write(was->claimed, strategy_.diagram, set_numbers_)};
        } else {
            strategy_.blocks.pop_back();
        }
        strategy_.blocks.emplace_back();
    }
    return holds;
}

Strategy Winning::strategy() {
    strategy_.is_rough = preimage_.is_rough;
    strategy_.context = diagrams_.write(within_, strategy_.diagram, set_numbers_);
    strategy_.landmarks.assign(preimage_.used().begin(), preimage_.used().end());
    return strategy_;
}

} // namespace plotproof::proof
