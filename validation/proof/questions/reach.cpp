#include "validation/proof/questions/reach_search.hpp"

#include <bit>

namespace plotproof::proof {

std::optional<Arrival> Reach::decide() {
    if (auto known = among_known_moments()) {
        return known;
    }
    start_focus();
    while (!is_decided_ && !focus_.is_costly(system_)) {
        search_once();
    }
    if (!options_.accepts_near_miss) {
        take_turns();
    }
    search_to_the_end();
    return arrival_;
}

void Reach::search_to_the_end() {
    while (!is_decided_) {
        search_once();
    }
}

void Reach::search_once() {
    Abstraction abstraction(bench_, focus_);
    Guards guards(abstraction);
    Slice slice(bench_, focus_, options_.from != none ? bench_.moments.spot(options_.from) : none);
    Backward search(guards, slice,
                    {.mode = Mode::may,
                     .has_outside_help = options_.has_outside_help,
                     .among = not_before_start(guards)});
    seed(search, guards);
    const MomentId start = find_start(search, abstraction);
    arrival_ = start != none ? try_from(search, guards, start) : std::nullopt;
    is_decided_ = start == none || arrival_ || is_given_up_;
}

std::span<const MomentId> Reach::starts_at(SpotId spot) const {
    if (options_.from == none) {
        return bench_.explorer.kept_at(spot);
    }
    return {&options_.from, bench_.moments.spot(options_.from) == spot ? 1U : 0U};
}

std::optional<Arrival> Reach::among_known_moments() const {
    for (const Target& target : targets_) {
        if (target.edge != none && system_.edges[target.edge].takes_value() &&
            target.after != Formulas::truth) {
            continue;
        }
        const auto known = starts_at(target.spot);
        for (auto moment = known.rbegin(); moment != known.rend(); ++moment) {
            bench_.budget.spend(1);
            if (auto arrival = arrival_at(system_, bench_.moments, *moment, target)) {
                return arrival;
            }
        }
    }
    return std::nullopt;
}

void Reach::start_focus() {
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

bdd Reach::not_before_start(Guards& guards) const {
    if (options_.from == none || !focus_.is_visible(system_.day)) {
        return bddtrue;
    }
    const Value day = bench_.moments.reader(options_.from)(system_.day);
    return guards.of(bench_.system.formulas.within(system_.day, {.low = day})).may;
}

void Reach::seed(Backward& search, Guards& guards) const {
    for (Index index = 0; index < targets_.size(); ++index) {
        const Target& target = targets_[index];
        bdd set = guards.of(target.before).may;
        if (target.edge != none) {
            set &= guards.of_edge(target.edge).may &
                   guards.abstraction().before(target.edge, guards.of(target.after).may, Mode::may);
        }
        search.seed(target.spot, set, index);
    }
}

MomentId Reach::find_start(Backward& search, const Abstraction& abstraction) const {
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

std::optional<Arrival> reach(Workbench& bench, const std::vector<Target>& targets,
                             const ReachOptions& options) {
    return targets.empty() ? std::nullopt : Reach(bench, targets, options).decide();
}

} // namespace plotproof::proof
