// The part of Reach that fetches what a route lacks, with searches of their own.
#include "validation/proof/questions/reach_search.hpp"

namespace plotproof::proof {

std::optional<Arrival> Reach::try_from(Backward& search, Guards& guards, MomentId start) {
    constexpr int most_tries = 3;
    constexpr std::size_t most_on_an_errand = 12;
    for (int tries = 0;; ++tries) {
        const auto arrival = play_out(search, guards, start);
        if (arrival || lacking_.empty()) {
            is_given_up_ =
                is_given_up_ || (sender_ != nullptr && focus_.cells().size() > most_on_an_errand);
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

bool Reach::spare_what_was_spoiled(const Backward& search, const Abstraction& abstraction,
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

MomentId Reach::last_in_sandbox(MomentId moment) const {
    while (moment != none &&
           system_.spots[bench_.moments.spot(moment)].role != Spot::Role::sandbox) {
        const bool can_go_back = moment != options_.from &&
                                 bench_.topology.is_after_sandbox[bench_.moments.spot(moment)];
        moment = can_go_back ? bench_.moments.parent(moment) : none;
    }
    return moment;
}

MomentId Reach::run_errands(MomentId from) {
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

bool Reach::is_errand_under_way(FormulaId formula, std::size_t depth) const {
    constexpr std::size_t deepest = 500;
    return sender_ != nullptr && (depth == deepest || errand_ == formula ||
                                  sender_->is_errand_under_way(formula, depth + 1));
}

} // namespace plotproof::proof
