#include "validation/proof/trusted/lowering/differences.hpp"

#include "engine/support/strings.hpp"

namespace plotproof::proof {
namespace {

using Mode = Assignment::Mode;

constexpr Interval small_steps{-100'000, 100'000};
constexpr Interval modest_values{INT32_MIN / 4, INT32_MAX / 4};

class Differences {
public:
    Differences(System& system, Value few)
        : system_(system), few_(few), is_slow_(find_slow_variables(system)),
          involving_(system.variables.size()) {
        // A difference could not follow a number that turns like a wheel.
        for (const Edge& edge : system.edges) {
            for (const Assignment& each : edge.assignments) {
                is_slow_[each.var] = is_slow_[each.var] && each.mode != Mode::wrap;
            }
        }
        for (std::size_t index = 0; index < system.formulas.table().size(); ++index) {
            abbreviated(system.formulas.table()[index].term);
        }
        if (variables_.empty()) {
            return;
        }
        // Keeping one difference up to date can call for another.
        for (std::size_t known = 0; known < variables_.size();) {
            known = variables_.size();
            for (const Edge& edge : system.edges) {
                with_upkeep(edge.assignments);
            }
        }
        for (Edge& edge : system.edges) {
            edge.assignments = with_upkeep(edge.assignments);
        }
        system.formulas.abbreviate(variables_);
    }

private:
    /// The same term, as a difference's variable if it deserves one.
    Term abbreviated(const Term& term) {
        if (term.addends.size() != 2 || std::abs(term.addends[0].factor) != 1 ||
            term.addends[1].factor != -term.addends[0].factor) {
            return term;
        }
        const Var left = term.addends[0].var;
        const Var right = term.addends[1].var;
        const auto is_large = [&](Var var) { return system_.variables[var].domain.size() > few_; };
        // The day is the first variable, so it stands on the left.
        if (!is_slow_[left] || !is_slow_[right] ||
            !(left == system_.day || (is_large(left) && is_large(right)))) {
            return term;
        }
        const Term difference{0, {{left, 1}, {right, -1}}};
        const auto [entry, is_new] =
            variables_.try_emplace(difference, static_cast<Var>(system_.variables.size()));
        if (is_new) {
            const Variable first = system_.variables[left];
            const Variable second = system_.variables[right];
            system_.variables.push_back({concat(first.name, " - ", second.name), first.sort,
                                         extent(system_, difference).meet(Interval::int32()),
                                         first.initial - second.initial});
            involving_[left].push_back(&*entry);
            involving_[right].push_back(&*entry);
        }
        return Term{term.constant}.plus(Term::of(entry->second), term.addends[0].factor);
    }

    std::vector<Assignment> with_upkeep(const std::vector<Assignment>& assignments) {
        std::vector<Assignment> all;
        for (const Assignment& each : assignments) {
            if (each.mode == Mode::input) {
                all.push_back(each);
            }
            // The list grows while it is read.
            for (std::size_t index = 0; index < involving_[each.var].size(); ++index) {
                const auto& [difference, var] = *involving_[each.var][index];
                keep_up(difference, var, each, all);
            }
            if (each.mode != Mode::input) {
                all.push_back(each);
                mend_after_clamping(each, all);
            }
        }
        return all;
    }

    /// Sets `var` to what the difference is once `changed` has the value.
    Assignment set_for(const Term& difference, Var var, Var changed, const Term& value,
                       FormulaId when) {
        const Term amount =
            difference.plus(value.plus(Term::of(changed), -1), difference.factor_of(changed));
        return {.var = var,
                .mode = Mode::set,
                .amount = amount == difference ? amount : abbreviated(amount),
                .when = when};
    }

    void keep_up(const Term& difference, Var var, const Assignment& change,
                 std::vector<Assignment>& all) {
        const Term own = Term::of(change.var);
        const auto last = std::find_if(all.rbegin(), all.rend(), [&](const auto& each) {
            return each.var == var || each.when != truth || each.amount.factor_of(var) != 0;
        });
        if (change.mode == Mode::input) {
            all.push_back(set_for(difference, var, change.var, own, truth));
        } else if (change.mode == Mode::add && change.when == truth &&
                   change.amount.is_constant() && last != all.rend() && last->var == var &&
                   last->mode == Mode::set && last->when == truth && last->amount.is_constant()) {
            // A date is set and then moved on. As one assignment, that shows a cooldown for what it
            // is.
            last->amount.constant += difference.factor_of(change.var) * change.amount.constant;
        } else if (change.mode == Mode::add) {
            all.push_back({.var = var,
                           .mode = Mode::add,
                           .amount = Term().plus(change.amount, difference.factor_of(change.var)),
                           .when = change.when});
        } else if (change.amount != own) {
            all.push_back(set_for(difference, var, change.var, change.amount, change.when));
        }
    }

    // This tests the variable afterwards. A test of the sum beforehand could itself be a
    // difference, and be read when it is half updated.
    void mend_after_clamping(const Assignment& change, std::vector<Assignment>& all) {
        const Interval results =
            extent(system_, change.amount.plus(Term::of(change.var), change.mode == Mode::add));
        for (const auto& [edge, is_passed] :
             {std::pair(change.bounds.low, results.low < change.bounds.low),
              std::pair(change.bounds.high, results.high > change.bounds.high)}) {
            if (!is_passed || edge == INT32_MIN || edge == INT32_MAX) {
                continue;
            }
            for (const auto* entry : involving_[change.var]) {
                all.push_back(set_for(entry->first, entry->second, change.var, {edge},
                                      system_.formulas.equals(change.var, edge)));
            }
        }
    }

    System& system_;
    Value few_;
    std::vector<bool> is_slow_;
    std::map<Term, Var> variables_;
    std::vector<std::vector<const std::pair<const Term, Var>*>> involving_;
};

} // namespace

std::vector<bool> find_slow_variables(const System& system) {
    std::vector<bool> is_slow;
    is_slow.reserve(system.variables.size());
    for (const Variable& variable : system.variables) {
        is_slow.push_back(modest_values.contains(variable.initial));
    }
    const auto is_gentle = [&](const Assignment& each) {
        const Interval amounts = extent(system, each.amount);
        if (each.mode != Mode::set) {
            return each.mode == Mode::input ? modest_values.contains(each.bounds)
                                            : small_steps.contains(amounts);
        }
        const auto& addends = each.amount.addends;
        return modest_values.contains(amounts) ||
               (addends.size() == 1 && std::abs(addends[0].factor) == 1 &&
                is_slow[addends[0].var] && small_steps.contains(each.amount.constant));
    };
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (const Edge& edge : system.edges) {
            for (const Assignment& each : edge.assignments) {
                if (is_slow[each.var] && each.var != system.day && !is_gentle(each) &&
                    !modest_values.contains(system.variables[each.var].domain)) {
                    is_slow[each.var] = false;
                    has_changed = true;
                }
            }
        }
    }
    return is_slow;
}

void add_differences(System& system, Value few) { const Differences added(system, few); }

} // namespace plotproof::proof
