#include "validation/proof/questions/reach.hpp"

#include "validation/proof/search/backward.hpp"

#include <bit>

namespace plotproof::proof {
namespace {

class Reach {
public:
    Reach(Workbench& bench, const std::vector<Target>& targets, const ReachOptions& options,
          const Reach* sender = nullptr, FormulaId errand = none)
        : bench_(bench), system_(bench.system), targets_(targets), options_(options),
          sender_(sender), errand_(errand),
          spared_(sender != nullptr ? sender->spared_ : Formulas::truth) {}

    std::optional<Arrival> decide() {
        if (auto known = among_known_moments()) {
            return known;
        }
        start_focus();
        for (;;) {
            Abstraction abstraction(bench_, focus_);
            Guards guards(abstraction);
            Slice slice(bench_, focus_);
            Backward search(guards, slice,
                            {.mode = Mode::may, .has_outside_help = options_.has_outside_help});
            seed(search, guards);
            const MomentId start = find_start(search, abstraction);
            if (start == none) {
                return std::nullopt;
            }
            if (auto arrival = try_from(search, guards, start)) {
                return arrival;
            }
            if (is_given_up_) {
                return std::nullopt;
            }
        }
    }

private:
    std::span<const MomentId> starts_at(SpotId spot) const {
        if (options_.from == none) {
            return bench_.explorer.kept_at(spot);
        }
        return {&options_.from, bench_.moments.spot(options_.from) == spot ? 1U : 0U};
    }

    std::optional<Arrival> among_known_moments() const {
        for (const Target& target : targets_) {
            if (target.edge != none && system_.edges[target.edge].takes_value() &&
                target.after != Formulas::truth) {
                continue;
            }
            const auto known = starts_at(target.spot);
            for (auto moment = known.rbegin(); moment != known.rend(); ++moment) {
                bench_.budget.spend(1);
                if (const Value value = usual_value(target, *moment);
                    meets(system_, target, value, bench_.moments.reader(*moment))) {
                    return Arrival{*moment, target, value};
                }
            }
        }
        return std::nullopt;
    }

    Value usual_value(const Target& target, MomentId moment) const {
        if (target.edge == none || !system_.edges[target.edge].takes_value()) {
            return 0;
        }
        const Assignment& input = system_.edges[target.edge].assignments.front();
        return input.bounds.clamp(bench_.moments.reader(moment)(input.cell));
    }

    void start_focus() {
        constexpr std::size_t few_demands = 4;
        std::set<FormulaId> formulas;
        for (const Target& target : targets_) {
            for (const FormulaId formula :
                 {target.before, target.after,
                  target.edge != none ? system_.edges[target.edge].guard : target.before}) {
                // Of a long list of demands, most are best met by errands.
                if (formulas.insert(formula).second &&
                    (system_.formulas[formula].operands.size() <= few_demands ||
                     system_.formulas[formula].op != Formula::Op::all)) {
                    focus_.reveal(system_.formulas.cells_of(formula));
                }
            }
        }
    }

    void seed(Backward& search, Guards& guards) const {
        for (Index index = 0; index < targets_.size(); ++index) {
            const Target& target = targets_[index];
            bdd set = guards.of(target.before).may;
            if (target.edge != none) {
                set &= guards.of_edge(target.edge).may &
                       guards.abstraction().before(target.edge, guards.of(target.after).may,
                                                   Mode::may);
            }
            search.seed(target.spot, set, index);
        }
    }

    /// A real moment that the search has come to, or none once it is complete.
    MomentId find_start(Backward& search, const Abstraction& abstraction) const {
        MomentId start = none;
        const auto look_at = [&](SpotId spot) {
            const auto known = starts_at(spot);
            bench_.budget.spend(known.size());
            const bdd& set = search.at(spot);
            const auto found = std::find_if(known.rbegin(), known.rend(), [&](MomentId moment) {
                return abstraction.contains(set, bench_.moments.reader(moment));
            });
            start = found != known.rend() ? *found : none;
            return start != none;
        };
        // The sandbox may know thousands of moments, so they are tried less and less often.
        std::size_t growths = 0;
        const auto watch = [&](SpotId spot) {
            return (system_.spots[spot].role != Spot::Role::sandbox ||
                    std::has_single_bit(++growths)) &&
                   look_at(spot);
        };
        const auto look_at_sandboxes = [&] {
            return growths > 0 && std::ranges::any_of(system_.sides, look_at, &Side::sandbox);
        };
        if (search.run(watch) || look_at_sandboxes()) {
            return start;
        }
        growths = 0;
        return search.run_with_havoc(watch) || look_at_sandboxes() ? start : none;
    }

    /// Arrives, or else grows the focus. What only a few conversations can provide, such as a
    /// finished quest, is first fetched on an errand: a search of its own, with a small focus.
    std::optional<Arrival> try_from(Backward& search, Guards& guards, MomentId start) {
        constexpr int most_tries = 3;
        constexpr std::size_t most_on_an_errand = 12;
        for (int tries = 0;; ++tries) {
            const auto arrival = play_out(search, guards, start);
            if (arrival || lacking_.empty()) {
                is_given_up_ = is_given_up_ ||
                               (sender_ != nullptr && focus_.cells().size() > most_on_an_errand);
                return arrival;
            }
            start = last_in_sandbox(start);
            MomentId ready = tries < most_tries ? run_errands(start) : none;
            if (ready != none && !search.contains(ready)) {
                // The search had stopped at the first moment that it met.
                search.run([&](SpotId spot) {
                    return spot == bench_.moments.spot(ready) && search.contains(ready);
                });
            }
            if (ready != none && !search.contains(ready) &&
                spare_what_was_spoiled(search, guards.abstraction(), start, ready)) {
                ready = run_errands(start);
            }
            if (ready == none || !search.contains(ready)) {
                is_given_up_ = sender_ != nullptr;
                std::ranges::for_each(lacking_, [&](FormulaId formula) {
                    focus_.reveal(system_.formulas.cells_of(formula));
                });
                return std::nullopt;
            }
            start = ready;
        }
    }

    /// Errands may let a deadline pass, say. Returns whether it found a cell for them to spare.
    bool spare_what_was_spoiled(const Backward& search, const Abstraction& abstraction,
                                MomentId before, MomentId after) {
        const bdd& set = search.at(bench_.moments.spot(before));
        const auto read = bench_.moments.reader(before);
        const FormulaId known = spared_;
        for (const CellId cell : focus_.cells()) {
            const auto is_fine = [&](Value value) {
                return abstraction.contains(
                    set, [&](CellId each) { return each == cell ? value : read(each); });
            };
            const Value now = bench_.moments.reader(after)(cell);
            if (is_fine(now) || !is_fine(read(cell))) {
                continue;
            }
            Value last_fine = read(cell);
            const int direction = now > last_fine ? 1 : -1;
            while (is_fine(last_fine + direction)) {
                bench_.budget.spend(1);
                last_fine += direction;
            }
            Formulas& formulas = bench_.system.formulas;
            spared_ = formulas.all(
                {spared_, formulas.within(cell, direction > 0 ? Interval{.high = last_fine}
                                                              : Interval{.low = last_fine})});
        }
        return spared_ != known;
    }

    MomentId last_in_sandbox(MomentId moment) const {
        while (moment != none &&
               system_.spots[bench_.moments.spot(moment)].role != Spot::Role::sandbox) {
            const bool can_go_back = moment != options_.from &&
                                     bench_.topology.is_after_sandbox[bench_.moments.spot(moment)];
            moment = can_go_back ? bench_.moments.parent(moment) : none;
        }
        return moment;
    }

    MomentId run_errands(MomentId from) {
        const SpotId sandbox = bench_.moments.spot(from);
        for (const FormulaId lacking : lacking_) {
            const std::vector<Target> errand = {
                {sandbox, bench_.system.formulas.all({lacking, spared_})}};
            const ReachOptions options{from, options_.has_outside_help};
            Reach runner(bench_, errand, options, this, lacking);
            const auto done = is_errand_under_way(lacking, 0) ? std::nullopt : runner.decide();
            if (!done) {
                lacking_ = {lacking};
                return none;
            }
            from = done->moment;
        }
        return from;
    }

    bool is_errand_under_way(FormulaId formula, std::size_t depth) const {
        constexpr std::size_t deepest = 500;
        return sender_ != nullptr && (depth == deepest || errand_ == formula ||
                                      sender_->is_errand_under_way(formula, depth + 1));
    }

    /// Arrives, or notes what is `lacking_`, or grows the focus.
    std::optional<Arrival> play_out(const Backward& search, Guards& guards, MomentId start) {
        for (const bool extremes : {false, true}) {
            Moments::Trial trial(bench_.moments);
            const Route route = search.follow(start, extremes);
            blamed_.clear();
            lacking_.clear();
            can_run_errands_ = last_in_sandbox(start) != none;
            const bool is_real = check_steps(route) && route.end == Route::End::arrived;
            if (route.end == Route::End::arrived) {
                const Target& target = targets_[route.seed];
                const Value value =
                    target.edge != none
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

    bool check_steps(const Route& route) {
        bool is_real = true;
        for (const Route::Step& step : route.steps) {
            is_real = step.edge != none && check_edge(step.edge, step.from) && is_real;
        }
        return is_real;
    }

    bool check_target(const Target& target, Value value, MomentId moment) {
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

    bool check_edge(EdgeId edge, MomentId moment) {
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
                        : std::ranges::count_if(system_.formulas.cells_of(guard), [&](CellId cell) {
                              return !focus_.is_visible(cell);
                          });
                if (simplest == none || hidden < fewest) {
                    simplest = guard;
                    fewest = hidden;
                }
            }
        });
        const bool is_unrivalled = simplest == none || check(simplest, false, moment);
        return check(system_.edges[edge].guard, true, moment) && is_unrivalled;
    }

    /// If the formula does not come out as wanted, blames the cells of the parts that do not.
    bool check(FormulaId id, bool wanted, MomentId moment) {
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

    bool learn_from_end(const Route& route) {
        bool has_learned = false;
        if (route.end == Route::End::needs_havoc) {
            for (const CellId cell : route.cells) {
                has_learned = focus_.track(cell) || has_learned;
            }
        } else if (route.end == Route::End::drifted) {
            for (const Assignment& assignment :
                 system_.edges[route.steps.back().edge].assignments) {
                if (focus_.is_visible(assignment.cell)) {
                    blamed_.insert(blamed_.end(),
                                   {assignment.cell, assignment.source != none ? assignment.source
                                                                               : assignment.cell});
                }
            }
            has_learned = focus_.reveal(blamed_);
        }
        return has_learned;
    }

    Workbench& bench_;
    const System& system_;
    const std::vector<Target>& targets_;
    const ReachOptions& options_;
    /// For an errand, the search that sent it. An errand may give up, and so proves nothing.
    const Reach* sender_;
    FormulaId errand_;
    /// What errands must leave true.
    FormulaId spared_;
    bool is_given_up_ = false;
    bool can_run_errands_ = false;
    Focus focus_;
    std::vector<FormulaId> lacking_;
    std::vector<CellId> blamed_;
};

} // namespace

std::optional<Arrival> reach(Workbench& bench, const std::vector<Target>& targets,
                             const ReachOptions& options) {
    return targets.empty() ? std::nullopt : Reach(bench, targets, options).decide();
}

bool meets(const System& system, const Target& target, Value value,
           const std::function<Value(CellId)>& read) {
    if (!system.formulas.holds(target.before, read) ||
        (target.edge != none && !system.is_enabled(target.edge, read))) {
        return false;
    }
    if (target.after == Formulas::truth) {
        return true;
    }
    std::map<CellId, Value> written;
    const auto read_after = [&](CellId cell) {
        return written.contains(cell) ? written[cell] : read(cell);
    };
    system.apply(target.edge, value, read_after,
                 [&](CellId cell, Value result) { written[cell] = result; });
    return system.formulas.holds(target.after, read_after);
}

} // namespace plotproof::proof
