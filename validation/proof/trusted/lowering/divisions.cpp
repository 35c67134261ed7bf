#include "validation/proof/trusted/lowering/divisions.hpp"

#include "engine/support/strings.hpp"
#include "validation/proof/trusted/lowering/differences.hpp"

#include <bit>

namespace plotproof::proof {
namespace {

using Mode = Assignment::Mode;

/// What one of a large quotient's upper variable stands for.
constexpr Value upper_unit = Value{1} << 30U;
/// With no more quotients than this, each gets a case of its own, which the searches follow best.
constexpr Value few_quotients = 32;

/// The searches tell all the values of a cycle apart, as they do those of the weekday.
constexpr Value longest_cycle = 400;

Value floor_mod(Value value, Value divisor) { return (value % divisor + divisor) % divisor; }

} // namespace

Term Divisions::quotient(const Term& dividend, Value divisor) {
    return dividend.is_constant() ? Term{dividend.constant / divisor}
                                  : find_or_add({Division::Part::quotient, dividend, divisor});
}

Term Divisions::remainder(const Term& dividend, Value divisor) {
    if (dividend.is_constant()) {
        return {dividend.constant % divisor};
    }
    const Term residue = find_or_add({Division::Part::residue, dividend, divisor});
    return extent(system_, dividend).low >= 0
               ? residue
               : find_or_add({Division::Part::remainder, dividend, divisor});
}

Value Divisions::initial(const Term& term) const {
    Value value = term.constant;
    for (const auto [var, factor] : term.addends) {
        value += factor * system_.variables[var].initial;
    }
    return value;
}

Var Divisions::add_variable(const Division& division, Interval domain, Value initial) {
    const Var first = division.dividend.addends.front().var;
    const bool is_quotient = division.part == Division::Part::quotient;
    const bool is_of_days = division.dividend.addends.size() == 1 && first == system_.day;
    system_.variables.push_back(
        {concat(system_.variables[first].name, is_quotient ? " / " : " % ", division.divisor),
         is_of_days && is_quotient                                   ? Variable::Sort::date
         : is_of_days && Interval{0, longest_cycle}.contains(domain) ? Variable::Sort::cycle
                                                                     : Variable::Sort::number,
         domain, initial});
    return static_cast<Var>(system_.variables.size() - 1);
}

// A scratch one is 0 between edges.
Term Divisions::add_quotient(const Division& division, bool is_scratch) {
    const Interval values = extent(system_, division.dividend);
    const Interval range =
        Interval{values.low / division.divisor, values.high / division.divisor}.hull(
            Interval::just(0));
    const Value first = is_scratch ? 0 : initial(division.dividend) / division.divisor;
    const Division named{Division::Part::quotient, division.dividend, division.divisor};
    if (Interval::int32().contains(range)) {
        return Term::of(add_variable(named, range, first));
    }
    const Term lower = Term::of(add_variable(named, {-upper_unit, upper_unit}, first % upper_unit));
    return lower.plus(
        Term::of(add_variable(named, {range.low / upper_unit, range.high / upper_unit},
                              first / upper_unit)),
        upper_unit);
}

Term Divisions::find_or_add(Division division) {
    for (const Division& known : divisions_) {
        if (known.part == division.part && known.dividend == division.dividend &&
            known.divisor == division.divisor) {
            return known.result;
        }
    }
    const Value divisor = division.divisor;
    const Value first = initial(division.dividend);
    division.result =
        division.part == Division::Part::quotient ? add_quotient(division, false)
        : division.part == Division::Part::residue
            ? Term::of(add_variable(division, {0, divisor - 1}, floor_mod(first, divisor)))
            : Term::of(add_variable(division, {1 - divisor, divisor - 1}, first % divisor));
    return divisions_.emplace_back(std::move(division)).result;
}

void Divisions::mark_dividends(std::vector<bool>& is_read) const {
    for (const Division& division : divisions_) {
        for (const Term::Addend& addend : division.dividend.addends) {
            is_read[addend.var] = true;
        }
    }
}

// Long division: the quotient moves away from 0 by each power of two that still fits.
void Divisions::divide(const Division& division, const Term& quotient, Assignments& out) {
    const Value divisor = division.divisor;
    const Interval values = extent(system_, division.dividend);
    const Term rest = division.dividend.plus(quotient, -divisor);
    for (const Term::Addend& digit : quotient.addends) {
        out.push_back({digit.var, Mode::set, {0}});
    }
    for (const Value sign : {1, -1}) {
        const Value most = std::max<Value>(values.times(sign).high / divisor, 0);
        const Term::Addend lower = quotient.addends.front();
        for (Value step = 1; most <= few_quotients && step <= most; ++step) {
            out.push_back(
                {.var = lower.var,
                 .mode = Mode::set,
                 .amount = {sign * step},
                 .when = system_.formulas.within(
                     division.dividend, Interval{step * divisor, Interval::far}.times(sign))});
        }
        for (auto step = static_cast<Value>(std::bit_floor(static_cast<std::uint64_t>(most)));
             most > few_quotients && step > 0; step /= 2) {
            const Term::Addend digit = step >= upper_unit ? quotient.addends.back() : lower;
            out.push_back({.var = digit.var,
                           .mode = Mode::add,
                           .amount = {sign * step / digit.factor},
                           .when = system_.formulas.within(
                               rest, Interval{step * divisor, Interval::far}.times(sign))});
        }
    }
}

// It is made only when it is needed, as its tests would count as reading the dividend.
const Divisions::Assignments& Divisions::working_out(std::size_t index) {
    const auto [entry, is_new] = workings_.try_emplace(index);
    Assignments& out = entry->second;
    if (!is_new) {
        return out;
    }
    const Division& division = divisions_[index];
    const auto& [part, dividend, divisor, result] = division;
    Formulas& formulas = system_.formulas;
    const Var var = result.addends.front().var;
    const Interval values = extent(system_, dividend);
    if (part == Division::Part::quotient) {
        divide(division, result, out);
    } else if (part == Division::Part::remainder) {
        const Term residue = find_or_add({Division::Part::residue, dividend, divisor});
        out.push_back({var, Mode::set, residue});
        out.push_back({.var = var,
                       .mode = Mode::add,
                       .amount = {-divisor},
                       .when = formulas.all({formulas.within(dividend, {-Interval::far, -1}),
                                             formulas.within(residue, {1, Interval::far})})});
    } else if (values.size() / divisor <= few_quotients) {
        for (Value low = values.low - floor_mod(values.low, divisor); low <= values.high;
             low += divisor) {
            out.push_back({.var = var,
                           .mode = Mode::set,
                           .amount = dividend.plus({-low}),
                           .when = formulas.within(dividend, {low, low + divisor - 1})});
        }
    } else {
        const Term scratch = add_quotient(division, true);
        divide(division, scratch, out);
        const Term rest = dividend.plus(scratch, -divisor);
        out.push_back({var, Mode::set, rest});
        out.push_back({.var = var,
                       .mode = Mode::set,
                       .amount = rest.plus({divisor}),
                       .when = formulas.within(rest, {-Interval::far, -1})});
        for (const Term::Addend& digit : scratch.addends) {
            out.push_back({digit.var, Mode::set, {0}});
        }
    }
    return out;
}

void Divisions::keep_up(const Assignment& change, bool is_slow, Assignments& out) {
    const Interval domain = system_.variables[change.var].domain;
    const bool is_step = change.mode == Mode::add && change.amount.is_constant();
    const Value edge = change.amount.constant > 0 ? change.bounds.meet(domain).high
                                                  : change.bounds.meet(domain).low;
    // An unclamped number faults before it passes an edge that was declared.
    const bool is_exact =
        edge == INT32_MIN || edge == INT32_MAX ? is_slow : change.bounds == Interval::int32();
    std::set<Var> stale = {change.var};
    for (std::size_t index = 0; index < divisions_.size(); ++index) {
        const auto& [part, dividend, divisor, result] = divisions_[index];
        const auto reached = std::ranges::count_if(
            dividend.addends, [&](Term::Addend each) { return stale.contains(each.var); });
        const Value factor = dividend.factor_of(change.var);
        if (reached == 0) {
            continue;
        }
        if (part == Division::Part::residue && is_step && is_exact && reached == 1 && factor != 0) {
            const Value turn = floor_mod(
                floor_mod(factor, divisor) * floor_mod(change.amount.constant, divisor), divisor);
            out.push_back(
                {result.addends.front().var, Mode::wrap, {turn}, {0, divisor - 1}, change.when});
        } else {
            std::ranges::copy(working_out(index), back_inserter(out));
        }
        for (const Term::Addend& addend : result.addends) {
            stale.insert(addend.var);
        }
    }
}

void Divisions::add_upkeep(Budget& budget) {
    if (divisions_.empty()) {
        return;
    }
    const std::vector<bool> is_slow = find_slow_variables(system_);
    for (Edge& edge : system_.edges) {
        Assignments all;
        for (const Assignment& each : edge.assignments) {
            all.push_back(each);
            keep_up(each, is_slow[each.var], all);
        }
        budget.spend(20 * all.size() + edge.assignments.size() * divisions_.size());
        edge.assignments = std::move(all);
    }
}

} // namespace plotproof::proof
