// The part of Reach that plays a route out, and finds what to blame if it is not real.
#include "validation/proof/questions/reach_search.hpp"

namespace plotproof::proof {

std::optional<Arrival> Reach::play_out(const Backward& search, Guards& guards, MomentId start) {
    for (const bool extremes : {false, true}) {
        Moments::Trial trial(bench_.moments);
        const Route route = search.follow(start, extremes);
        blamed_.clear();
        lacking_.clear();
        can_run_errands_ = last_in_sandbox(start) != none;
        const bool is_real = check_steps(route) && route.end == Route::End::arrived;
        if (route.end == Route::End::arrived) {
            const Target& target = targets_[route.seed];
            const Value value = target.edge != none
                                    ? choose_value(guards.abstraction(), route.last, target.edge,
                                                   guards.of(target.after).may, extremes)
                                    : 0;
            if (check_target(target, value, route.last) && is_real) {
                trial.keep();
                return Arrival{route.last, target, value};
            }
        }
        if (focus_.reveal(blamed_) || (lacking_.empty() && learn_from_end(route))) {
            lacking_.clear();
            return std::nullopt;
        }
        if (!lacking_.empty()) {
            return std::nullopt;
        }
        if (!extremes && is_real && options_.accepts_near_miss) {
            trial.keep();
            if (options_.accepts_near_miss(route.last)) {
                return Arrival{route.last, targets_[route.seed]};
            }
        }
    }
    bool has_widened = false;
    for (const CellId cell : std::set(blamed_.begin(), blamed_.end())) {
        has_widened = focus_.widen(system_.cells[cell], cell) || has_widened;
    }
    if (!has_widened && sender_ == nullptr) {
        throw Undecided();
    }
    is_given_up_ = !has_widened;
    return std::nullopt;
}

bool Reach::check_steps(const Route& route) {
    bool is_real = true;
    for (const Route::Step& step : route.steps) {
        is_real = step.edge != none && check_edge(step.edge, step.from) && is_real;
    }
    return is_real;
}

bool Reach::check_target(const Target& target, Value value, MomentId moment) {
    bool is_met = check(target.before, true, moment);
    if (target.edge != none) {
        is_met = check_edge(target.edge, moment) && is_met;
        if (!check(target.after, true, bench_.moments.after(moment, {target.edge, value}))) {
            is_met = false;
            for (const Assignment& assignment : system_.edges[target.edge].assignments) {
                if (assignment.source != none && focus_.is_visible(assignment.cell)) {
                    blamed_.push_back(assignment.source);
                }
            }
        }
    }
    return is_met;
}

bool Reach::check_edge(EdgeId edge, MomentId moment) {
    // One enabled rival is reason enough: the one that asks for the least.
    FormulaId simplest = none;
    std::ptrdiff_t fewest = 0;
    system_.for_each_rival(edge, [&](EdgeId rival) {
        const FormulaId guard = system_.edges[rival].guard;
        if (system_.formulas.holds(guard, bench_.moments.reader(moment))) {
            // A dead rival only holds where an earlier one does.
            const auto hidden =
                bench_.is_dead(rival)
                    ? PTRDIFF_MAX
                    : std::ranges::count_if(system_.formulas.cells_of(guard),
                                            [&](CellId cell) { return !focus_.is_visible(cell); });
            if (simplest == none || hidden < fewest) {
                simplest = guard;
                fewest = hidden;
            }
        }
    });
    const bool is_unrivalled = simplest == none || check(simplest, false, moment);
    return check(system_.edges[edge].guard, true, moment) && is_unrivalled;
}

bool Reach::check(FormulaId id, bool wanted, MomentId moment) {
    if (system_.formulas.holds(id, bench_.moments.reader(moment)) == wanted) {
        return true;
    }
    const Formula& formula = system_.formulas[id];
    const auto is_rare_and_hidden = [&](CellId cell) {
        return !focus_.is_visible(cell) && bench_.is_rare(cell);
    };
    if (can_run_errands_ && wanted && formula.op != Formula::Op::all &&
        std::ranges::all_of(system_.formulas.cells_of(id), is_rare_and_hidden)) {
        lacking_.push_back(id);
        return false;
    }
    if (formula.op == Formula::Op::negation) {
        return check(formula.operands.front(), !wanted, moment);
    }
    if (formula.op == (wanted ? Formula::Op::all : Formula::Op::any)) {
        std::ranges::for_each(formula.operands,
                              [&](FormulaId operand) { check(operand, wanted, moment); });
    } else {
        std::ranges::copy(system_.formulas.cells_of(id), std::back_inserter(blamed_));
    }
    return false;
}

bool Reach::learn_from_end(const Route& route) {
    bool has_learned = false;
    if (route.end == Route::End::needs_havoc) {
        for (const CellId cell : route.cells) {
            has_learned = focus_.track(cell) || has_learned;
        }
    } else if (route.end == Route::End::drifted) {
        for (const Assignment& assignment : system_.edges[route.steps.back().edge].assignments) {
            if (focus_.is_visible(assignment.cell)) {
                blamed_.insert(blamed_.end(),
                               {assignment.cell,
                                assignment.source != none ? assignment.source : assignment.cell});
            }
        }
        has_learned = focus_.reveal(blamed_);
    }
    return has_learned;
}

} // namespace plotproof::proof
