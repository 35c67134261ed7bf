#pragma once

#include "validation/proof/trusted/checker/preimages.hpp"
#include "validation/proof/trusted/lowering/indexes.hpp"

namespace plotproof::proof::checker {

/// Takes a strategy's steps again. That gives, for each location, states that have a way out if
/// they can be reached at all, and if the strategy's landmarks hold in them.
class Winning {
public:
    /// `won` are sandbox states that count as a way out too.
    Winning(const Knowledge& known, Sets& sets, const WayOut& question, const Strategy& strategy,
            Set won)
        : known_(known), system_(known.system), sets_(sets), question_(question),
          landmarks_(strategy.landmarks), bounds_(strategy.bounds),
          preimages_{.known = known, .sets = sets, .is_rough = strategy.is_rough} {
        for (const auto [var, range] : strategy.landmarks) {
            preimages_.facts[var] = preimages_.facts[var].meet(range);
        }
        for (const auto [var, range] : bounds_) {
            require(range.contains(known.bounds[static_cast<int>(question.game)].at(var)) &&
                    system_.variables[var].domain.contains(range) && !range.is_empty());
        }
        const std::vector<Set> imported = sets.import(strategy.diagram);
        const Loc sandbox = system_.today().sandbox;
        context = imported.at(strategy.context);
        add(sandbox, won);
        for (const auto& [steps, induction] : strategy.blocks) {
            require(!induction || (!is_silent() && induction->var != system_.gauge &&
                                   (induction->direction == 1 || induction->direction == -1)));
            auto without_hypothesis = (induction_ = induction) ? sets_of_ : decltype(sets_of_)();
            const Set claimed = induction ? imported.at(induction->set) : nothing;
            add(sandbox, sets.meet(claimed, sets.within(system_.gauge, {1, INT32_MAX})));
            std::ranges::for_each(steps, [&](Index step) { pull(strategy.pulls.at(step)); });
            if (induction) {
                require(sets.includes(at(sandbox), sets.initially(claimed, system_.gauge)));
                sets_of_ = std::move(without_hypothesis);
                add(sandbox, claimed);
            }
        }
    }

    Set at(Loc location) {
        const FormulaId goal = system_.locations[location].is_stop() ? question_.goal : falsity;
        const FormulaId won = question_.is_haven(location) ? truth : goal;
        return sets_of_.contains(location) ? sets_of_[location] : preimages_.where(won, down);
    }

    /// The lemmas of one kind that are proved for this question and context.
    std::vector<const std::optional<Errand>*> lemmas(const Objective& fact, bool are_errands) {
        std::vector<const std::optional<Errand>*> found;
        for (auto [each, end] = known_.lemmas.equal_range(fact); each != end; ++each) {
            const auto& [asked, diagram, set, errand] = each->second;
            if (errand.has_value() == are_errands && asked.game == question_.game &&
                asked.havens == question_.havens && asked.exits == question_.exits &&
                sets_.import(diagram)[set] == context) {
                found.push_back(&errand);
            }
        }
        return found;
    }

    Errand as_errand(const Objective& fact) const {
        Errand errand{fact, landmarks_, frame_, {}};
        // Each edge that was pulled, with the automatic interaction that it follows, or none.
        std::vector<std::pair<EdgeId, EdgeId>> rest;
        for (const EdgeId id : pulled_) {
            const bool is_automatic = system_.automatics.contains(id);
            if (is_automatic || system_.edges[id].from == system_.today().sandbox) {
                rest.emplace_back(id, is_automatic && !can_pass_over(id) ? id : none);
            }
        }
        std::set<std::pair<Loc, EdgeId>> seen;
        for (std::size_t next = 0; next < rest.size(); ++next) {
            const auto [id, automatic] = rest[next];
            const Location& to = system_.locations[system_.edges[id].to];
            if (automatic == none ||
                std::ranges::count(system_.automatics.at(automatic).edges, id) == 0) {
                add_drifts(system_, system_.edges[id], errand.frame);
            }
            if (to.is_in_conversation() && seen.emplace(system_.edges[id].to, automatic).second) {
                for (const EdgeId onward : to.edges()) {
                    rest.resize(rest.size() + pulled_.count(onward), {onward, automatic});
                }
            }
        }
        // In the sandbox none of them holds, so each waits for a change to what it reads.
        Frame all = errand.frame;
        for (std::size_t count = SIZE_MAX; std::exchange(count, all.size()) != all.size();) {
            errand.automatics.clear();
            for (const auto& [id, automatic] : system_.automatics) {
                known_.budget.spend(20);
                if (!is_dead(id) && !can_pass_over(id) && reads(system_.edges[id].guard, all)) {
                    errand.automatics.push_back(id);
                    all.insert(automatic.frame.begin(), automatic.frame.end());
                }
            }
        }
        return errand;
    }

    Set context;

private:
    bool reads(FormulaId id, const Frame& frame) const {
        const Formula& formula = system_.formulas[id];
        const auto drifts = [&](Term::Addend each) {
            return frame.lower_bound({each.var, -2}) != frame.lower_bound({each.var, 2});
        };
        return std::ranges::any_of(formula.term.addends, drifts) ||
               std::ranges::any_of(formula.operands, [&](auto each) { return reads(each, frame); });
    }

    /// The states that can drift into the set. No induction outlasts a setback of unknown size.
    Set before(const Frame& frame, Set set) {
        for (const Drift& drift : frame) {
            const bool is_setback = induction_ && drift.var == induction_->var &&
                                    drift.direction != induction_->direction;
            set = is_setback && set != nothing ? everything : preimages_.before(drift, set);
        }
        return set;
    }

    void run(const Errand& errand) {
        require(!is_silent() && std::ranges::includes(landmarks_, errand.landmarks));
        const Set done = sets_.meet(context, sets_.within(errand.fact));
        Set lost = sets_.minus(done, at(system_.today().sandbox));
        // An automatic interaction begins where its guard holds, and may go on in any way.
        for (Set last = none; std::exchange(last, lost) != lost;) {
            lost = before(errand.frame, lost);
            for (const EdgeId id : errand.automatics) {
                Set within = lost;
                for (Set old = none; std::exchange(old, within) != within;) {
                    within = before(system_.automatics.at(id).frame, within);
                    within = within != old ? before(errand.frame, within) : within;
                }
                lost = preimages_.branch(system_.edges[id].guard, within, lost, up);
            }
        }
        frame_.insert(errand.frame.begin(), errand.frame.end());
        add(system_.today().sandbox, sets_.minus(context, lost));
    }

    void add(Loc location, Set set) {
        for (const auto [var, range] :
             location == system_.today().sandbox ? std::span(bounds_) : std::span<Fact>()) {
            set = preimages_.before({var, Assignment::Mode::add, {}, range}, set, down);
        }
        sets_of_.insert_or_assign(location, sets_.join(at(location), set));
    }
    bool is_silent() const { return question_.scope == WayOut::Scope::silent; }
    bool is_dead(EdgeId id) const { return known_.is_dead(question_.game, id); }
    bool can_pass_over(EdgeId id) const { return system_.edges[id].can_pass_over(question_.game); }

    // Under an induction the gauge follows what is added to its variable. That must really be
    // gained, so neither may be cut short by clamping, and the variable may not be set.
    Set before(const Edge& edge, Set set) {
        for (const Assignment& each : edge.assignments | std::views::reverse) {
            if (!induction_ || each.var != induction_->var) {
                set = preimages_.before(each, set, down);
                continue;
            }
            const auto& [var, mode, amount, bounds, when] = each;
            const Term gain = Term().plus(amount, induction_->direction);
            const Interval room{-Interval::far, bounds.times(induction_->direction).high};
            Set yes = mode == Assignment::Mode::add
                          ? preimages_.before({var, mode, amount, bounds}, set, down)
                          : nothing;
            // A step in the direction need not be counted at all.
            const Set uncounted =
                gain.is_constant() && gain.constant >= 0 && bounds.contains(preimages_.domain(var))
                    ? yes
                    : nothing;
            yes = preimages_.before({system_.gauge, mode, gain}, yes, down);
            // The gauge's lowest value stands for a setback of any size, which no gain makes up.
            yes = sets_.meet(yes, sets_.within(system_.gauge, {INT32_MIN + 1, INT32_MAX}));
            yes = sets_.meet(
                yes, preimages_.within(gain.plus(Term::of(system_.gauge)), {INT32_MIN}, down));
            yes = sets_.meet(yes, preimages_.within(gain.plus(Term::of(var), induction_->direction),
                                                    room, down));
            set = preimages_.branch(when, sets_.join(yes, uncounted), set, down);
        }
        return set;
    }

    void pull(const Strategy::Pull& step) {
        if (step.errand) {
            std::ranges::for_each(lemmas(*step.errand, true), [this](auto* each) { run(**each); });
            return;
        }
        const Location& location = system_.locations.at(step.location);
        std::vector<EdgeId> edges = step.edges;
        if (location.is_ordered && step.location != system_.today().arrival) {
            // An exit to the sink may be left out, as whatever takes it wins anyway.
            edges.clear();
            std::ranges::copy_if(location.edges(), back_inserter(edges), [&](EdgeId id) {
                return system_.edges[id].to != system_.sink || !question_.is_exit(id) ||
                       !step.edges.empty();
            });
        }
        require(system_.is_today(step.location) && std::ranges::is_sorted(edges));
        std::optional<Set> set;
        double steps = 0;
        for (const EdgeId id : edges | std::views::reverse) {
            const Edge& edge = system_.edges.at(id);
            known_.budget.spend(30);
            require(edge.from == step.location && !edge.is_outside_help());
            if (is_dead(id) && !edge.is_fallback) {
                continue;
            }
            pulled_.insert(id);
            // States that would take a dead edge cannot be reached.
            Set onward =
                is_dead(id) || question_.is_exit(id) ? everything : before(edge, at(edge.to));
            onward = edge.is_fallback ? preimages_.taking(id, onward, Game::strict, down) : onward;
            const bool is_counted = is_silent() && onward != nothing;
            steps = std::max(steps, is_counted ? edge.steps + steps_[edge.to] : 0);
            // Where all later edges of an ordered location are dead, this one's guard holds.
            const bool is_forced = location.is_ordered && !can_pass_over(id);
            const Set rest = set.value_or(is_forced ? onward : nothing);
            onward = is_forced ? onward : sets_.join(onward, rest);
            set = preimages_.branch(edge.guard, onward, rest, down);
        }
        if (step.location == system_.today().arrival) {
            require(!edges.empty() && edges.back() + 1 == location.end_edge);
            steps += require_harmless(edges, set.value_or(nothing));
        }
        add(step.location, set.value_or(nothing));
        steps = is_silent() ? steps_[step.location] = std::max(steps_[step.location], steps) : 0;
        // The edge from the stop before takes two steps at most.
        require(steps + 2 <= static_cast<double>(system_.silent_step_limit));
    }

    /// An automatic interaction that is not listed must be over after a while, lose no game, and
    /// keep play in the set. Returns the most steps that all of them can take.
    double require_harmless(const std::vector<EdgeId>& listed, Set set) {
        const auto is_left_out = [&](EdgeId id) {
            return !is_dead(id) && !can_pass_over(id) && !std::ranges::binary_search(listed, id);
        };
        double steps = 0;
        for (const auto& [id, automatic] : system_.automatics) {
            known_.budget.spend(10);
            steps += is_left_out(id) ? known_.ranked.at(id) : 0;
            for (const EdgeId end : automatic.ends) {
                require(!is_left_out(id) || is_dead(end) || question_.is_exit(end) ||
                        at(system_.edges[end].to) == everything);
            }
        }
        std::set<Var> vars = sets_.support(system_.automatics.empty() ? nothing : set);
        vars.insert(induction_ ? induction_->var : system_.gauge);
        for (const Var var : vars) {
            for (const auto& [id, inner] : system_.automatic_writers.at(var)) {
                require(!is_left_out(id) || is_dead(inner) ||
                        sets_.includes(before(system_.edges[inner], set), set));
            }
        }
        return steps;
    }

    const Knowledge& known_;
    const System& system_;
    Sets& sets_;
    const WayOut& question_;
    std::vector<Fact> landmarks_;
    std::vector<Fact> bounds_;
    Preimages preimages_;
    std::set<EdgeId> pulled_;
    /// What the errands that were run may change.
    Frame frame_;
    std::unordered_map<Loc, Set> sets_of_;
    /// The most silent steps that the way out takes.
    std::unordered_map<Loc, double> steps_;
    std::optional<Strategy::Induction> induction_;
};

} // namespace plotproof::proof::checker
