// What guards and assignments mean for sets of states.
#pragma once

#include "validation/proof/trusted/checker/sets.hpp"

namespace plotproof::proof::checker {

/// A set is rounded `up` to show that something cannot be reached, and `down` to show that it can.
enum Round : unsigned char { down, up };
inline Round opposite(Round round) { return round == up ? down : up; }

struct Preimages {
    using Mode = Assignment::Mode;
    static constexpr Value far = Interval::far;

    const Knowledge& known;
    Sets& sets;
    /// If given, other variables have any value whenever they are read, and no set may test them.
    std::optional<std::map<Var, Interval>> visible = {};
    /// What follows is right only for states in which these hold.
    std::map<Var, Interval> facts = {};
    bool is_rough = false;
    std::unordered_map<FormulaId, Set> formulas = {};
    std::map<std::tuple<Var, Mode, Term, Interval, Round>, Index> changes = {};

    Interval domain(Var var) const { return known.system.variables[var].domain; }
    bool sees(Var var) const { return !visible || visible->contains(var); }

    /// Exact in the variable with the most values, and in the others as far as their spans go.
    Set may_lie(std::vector<Term::Addend> addends, Interval range) {
        if (addends.empty()) {
            return range.contains(0) ? everything : nothing;
        }
        const auto first = std::ranges::min_element(addends, {}, [&](Term::Addend each) {
            return sees(each.var) ? domain(each.var).size() : 0;
        });
        const auto [var, factor] = *first;
        addends.erase(first);
        if (sees(var) && addends.empty()) {
            return sets.within(var, range.over(factor));
        }
        const Interval span = is_rough || !sees(var) ? Interval{0, INT64_MIN}
                              : visible              ? visible->at(var)
                                                     : known.hints.spans.at(var);
        Cases cases;
        for (Value low = domain(var).low; low <= domain(var).high; low = cases.back().last + 1) {
            const Value high =
                domain(var).clamp(low > span.high ? INT32_MAX : std::max(low, span.low - 1));
            cases.push_back(
                {high, may_lie(addends, range.plus(Interval{low, high}.times(-factor)))});
        }
        return sets.select(var, cases);
    }

    Set within(const Term& term, Interval range, Round round) {
        range = range.plus(Interval::just(-term.constant));
        if (round == up) {
            return may_lie(term.addends, range);
        }
        const Set rest = sets.minus(everything, may_lie(term.addends, {-2 * far, range.low - 1}));
        return sets.minus(rest, may_lie(term.addends, {range.high + 1, 2 * far}));
    }

    Set where(FormulaId id, Round round) {
        if (is_negated(id)) {
            return sets.minus(everything, where(negation(id), opposite(round)));
        }
        const auto& [term, range, only, operands] = known.system.formulas[id];
        const Interval values = facts.contains(only) ? facts[only] : Interval();
        if (!formulas.contains(id + round)) {
            Set set = range.contains(values)          ? everything
                      : range.meet(values).is_empty() ? nothing
                                                      : within(term, range, round);
            for (const FormulaId operand : operands | std::views::reverse) {
                set = sets.meet(set, where(operand, round));
            }
            formulas[id + round] = set;
        }
        return formulas[id + round];
    }

    Set branch(FormulaId when, Set yes, Set no, Round round) {
        if (yes != no && where(when, up) != where(when, down)) {
            const Set unsure = round == up ? sets.join(yes, no) : sets.meet(yes, no);
            no = sets.choose(where(when, up), unsure, no);
        }
        return yes == no ? yes : sets.choose(where(when, down), yes, no);
    }

    /// Undoes the assignment for one test of its variable.
    Set undo(const Assignment& assignment, const Cases& cases, Round round) {
        const auto& [var, mode, amount, bounds, when] = assignment;
        const Term value = mode == Mode::set ? amount : amount.plus(Term::of(var));
        Set result = mode == Mode::input || round == up ? nothing : everything;
        Cases shifted;
        const Value last_turn = mode == Mode::wrap ? bounds.size() : 0;
        for (Value turn = 0; turn <= last_turn; turn += bounds.size()) {
            for (Value low = -far; const auto [last, set] : cases) {
                const Interval held = Interval{std::exchange(low, last + 1), last}.meet(bounds);
                if (held.is_empty()) {
                    continue;
                }
                // With the values that clamping brings into this case.
                const bool is_top = held.high == bounds.high && turn == last_turn;
                const Interval given{held.low == bounds.low ? -far : held.low,
                                     is_top ? far : held.high};
                if (mode == Mode::wrap || (mode == Mode::add && amount.is_constant())) {
                    shifted.push_back({given.high + turn - amount.constant, set});
                } else if (mode == Mode::input) {
                    result = sets.join(result, set);
                } else {
                    const Set here = within(value, given, up);
                    result = round == up ? sets.join(result, sets.meet(here, set))
                                         : sets.meet(result, sets.choose(here, set, everything));
                }
            }
        }
        return shifted.empty() ? result : sets.select(var, shifted);
    }

    /// The states from which the assignment, or all of the edge's, lead into the set.
    Set before(const Assignment& each, Set after, Round round) {
        if (after <= everything || !sees(each.var)) {
            return after;
        }
        const std::tuple key(each.var, each.mode, each.amount, each.bounds, round);
        const Index what = changes.try_emplace(key, sets.new_change()).first->second;
        const auto change = [&](const Cases& cases) { return undo(each, cases, round); };
        return branch(each.when, sets.rewrite(after, each.var, what, change), after, round);
    }
    Set before(const Edge& edge, Set after, Round round) {
        for (const Assignment& each : edge.assignments | std::views::reverse) {
            after = before(each, after, round);
        }
        return after;
    }

    Set before(const Drift& drift, Set after) {
        return sets.rewrite(after, drift.var, sets.new_change(), [&](Cases cases) {
            Set further = drift.direction == 0
                              ? undo({drift.var, Mode::input, {}, drift.values}, cases, up)
                              : nothing;
            for (std::size_t index = 0; index < cases.size(); ++index) {
                Set& each = cases[drift.direction > 0 ? cases.size() - 1 - index : index].set;
                each = sets.join(each, further);
                further = drift.direction != 0 ? each : further;
            }
            return sets.select(drift.var, cases);
        });
    }

    /// Those of the states in which the edge is the one that is taken.
    Set taking(EdgeId id, Set states, Game game, Round round) {
        const Edge& edge = known.system.edges[id];
        const Location& from = known.system.locations[edge.from];
        states = states != nothing ? sets.meet(states, where(edge.guard, round)) : nothing;
        const EdgeId first = from.is_ordered || edge.is_fallback ? from.first_edge : id;
        for (EdgeId rival = first; rival < id && states != nothing; ++rival) {
            known.budget.spend(5);
            if (!known.system.edges[rival].can_pass_over(game)) {
                states =
                    sets.minus(states, where(known.system.edges[rival].guard, opposite(round)));
            }
        }
        return states;
    }
};

} // namespace plotproof::proof::checker
