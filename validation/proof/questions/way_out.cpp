#include "validation/proof/questions/last_day.hpp"
#include "validation/proof/questions/way_out_round.hpp"

namespace plotproof::proof {

WayOut::WayOut(Workbench& bench, Milestones& milestones, Question question)
    : bench_(bench), system_(bench.system), milestones_(milestones),
      question_(std::move(question)) {
    focus_.reveal(question_.cells);
    for (const CellId cell : question_.tested) {
        focus_.track(cell);
    }
    for (const std::vector<SpotId>& trap : question_.traps) {
        for (const SpotId spot : trap) {
            std::ranges::for_each(system_.spots[spot].edges(),
                                  [&](EdgeId edge) { reveal(system_.edges[edge].guard); });
        }
    }
    std::ranges::sort(question_.loop);
}

WayOut::~WayOut() = default;

std::optional<Arrival> WayOut::find_lost() {
    constexpr std::ptrdiff_t most_for_a_milestone = 6;
    for (bool may_take_shortcut = question_.is_one_loss_enough;;) {
        anticipate();
        if (may_take_shortcut && focus_.is_costly(system_)) {
            may_take_shortcut = false;
            std::optional<Arrival> lost;
            bench_.budget.attempt(bench_.budget.allowed() / 2,
                                  [&] { lost = loss_on_last_day(bench_, question_); });
            if (lost) {
                return lost;
            }
        }
        begin_round();
        const std::optional<Arrival> unsure = find_unsure();
        if (!unsure && is_blind_to_returns()) {
            focus_.take_whole();
            continue;
        }
        if (!unsure || !may_reach_goal(unsure->moment)) {
            // The target is narrowed to what is lost, so that any way to it shows the fault.
            return unsure ? std::optional(Arrival{
                                unsure->moment,
                                {unsure->target.spot,
                                 system_.formulas.all({unsure->target.before,
                                                       round_->abstraction.formula_of(
                                                           !possible().at(unsure->target.spot))})}})
                          : std::nullopt;
        }
        refine(unsure->moment);
        if (question_.scope == Scope::milestone &&
            std::ranges::count_if(focus_.cells(), [&](CellId cell) {
                return bench_.is_rare(cell);
            }) > most_for_a_milestone) {
            return unsure;
        }
    }
}

Milestone WayOut::as_milestone() {
    if (find_lost()) {
        return {Milestone::Status::doubtful};
    }
    Milestone proved{
        Milestone::Status::granted, {}, SIZE_MAX, std::vector<bool>(system_.cells.size())};
    for (const EdgeId edge : round_->slice.edges()) {
        for (const Assignment& assignment : system_.edges[edge].assignments) {
            proved.changes[assignment.cell] = true;
        }
    }
    for (const FormulaId assumed : late_) {
        const Milestone& earlier = milestones_[assumed];
        if (earlier.status == Milestone::Status::doubtful) {
            proved.needs.insert(assumed);
        }
        proved.needs.insert(earlier.needs.begin(), earlier.needs.end());
        if (earlier.status == Milestone::Status::doubtful || !earlier.needs.empty()) {
            proved.distance = std::min(proved.distance, earlier.distance + 1);
        }
        for (CellId cell = 0; cell < earlier.changes.size(); ++cell) {
            proved.changes[cell] = proved.changes[cell] || earlier.changes[cell];
        }
    }
    return proved;
}

std::size_t WayOut::longest_way() const { return round_->sure->growths(); }

void WayOut::begin_round() {
    anticipate();
    for (std::set<FormulaId>* assumed : {&late_, &early_}) {
        std::erase_if(*assumed, [&](FormulaId formula) {
            return std::ranges::any_of(system_.formulas.cells_of(formula),
                                       [&](CellId cell) { return focus_.is_visible(cell); });
        });
    }
    round_.reset();
    round_ = std::make_unique<Round>(bench_, focus_, seeds(),
                                     question_.scope >= Scope::both_releases, late_, early_);
    Round& round = *round_;
    if (question_.scope == Scope::loop) {
        round.spots = question_.loop;
    } else if (question_.scope <= Scope::milestone) {
        round.spots = round.slice.spots();
    } else {
        bench_.budget.spend(bench_.topology.in_order.size());
        std::ranges::copy_if(bench_.topology.in_order, std::back_inserter(round.spots),
                             [&](SpotId spot) { return is_within(spot); });
    }
    if (question_.scope == Scope::milestone) {
        round.sure = search(round.granting_late, Mode::must, bddfalse);
        return;
    }
    bdd in_sandbox = bddfalse;
    if (!late_.empty()) {
        in_sandbox = sure_in_sandbox(round.granting_late, late_, premise(), in_sandbox);
    }
    if (!early_.empty()) {
        in_sandbox = sure_in_sandbox(round.granting_early, early_, Formulas::truth, in_sandbox);
    }
    round.sure = search(round.plain, Mode::must, in_sandbox);
}

// Spots that the slice must hold, whatever they write.
std::vector<SpotId> WayOut::seeds() const {
    std::vector<SpotId> spots = question_.loop;
    if (question_.scope == Scope::today || question_.scope == Scope::both_releases) {
        std::ranges::copy_if(bench_.topology.in_order, std::back_inserter(spots), [&](SpotId spot) {
            return bench_.topology.is_after_sandbox[spot] &&
                   (focus_.is_whole() || !bench_.surely_returns(spot));
        });
    }
    for (const std::vector<SpotId>& trap : question_.traps) {
        spots.insert(spots.end(), trap.begin(), trap.end());
    }
    return spots;
}

bool WayOut::is_within(SpotId spot) const {
    if (question_.scope == Scope::loop) {
        return std::ranges::binary_search(question_.loop, spot);
    }
    if (!bench_.may_be_reached(spot) ||
        (system_.spots[spot].is_old && question_.scope != Scope::both_releases)) {
        return false;
    }
    return round_->slice.contains(spot) ||
           (question_.scope >= Scope::today && bench_.topology.is_prologue[spot]);
}

std::unique_ptr<Backward> WayOut::search(Guards& guards, Mode mode, const bdd& in_sandbox) {
    Round& round = *round_;
    const auto leave = [&](Backward& escape, std::span<const SpotId> loop) {
        for (const SpotId spot : loop) {
            for (const EdgeId edge : system_.spots[spot].edges()) {
                escape.seed(system_.edges[edge].to,
                            std::ranges::binary_search(loop, system_.edges[edge].to) ? bddfalse
                                                                                     : bddtrue,
                            none);
            }
        }
    };
    auto found = std::make_unique<Backward>(
        guards, round.slice, Backward::Options{.mode = mode, .is_within = [this](SpotId spot) {
                                                   return is_within(spot);
                                               }});
    leave(*found, question_.loop);
    for (const SpotId spot : round.spots) {
        if (const FormulaId goal = question_.goal(spot); goal != Formulas::falsity) {
            found->seed(spot, guards.of(goal).in(mode), goal);
        }
    }
    found->seed(system_.today().sandbox, in_sandbox);
    for (const std::vector<SpotId>& trap : question_.traps) {
        Backward escape(
            mode == Mode::may ? round.plain : round.exact, round.slice,
            {.mode = mode == Mode::may ? Mode::must : Mode::may,
             .is_within = [&](SpotId spot) { return std::ranges::binary_search(trap, spot); }});
        leave(escape, trap);
        escape.run();
        std::ranges::for_each(trap,
                              [&](SpotId spot) { found->seed(spot, !escape.at(spot), none); });
    }
    if (mode == Mode::must) {
        found->run();
    }
    return found;
}

// The sandbox states from which the goal is sure, if the player first earns what is assumed.
bdd WayOut::sure_in_sandbox(Guards& guards, const std::set<FormulaId>& assumed, FormulaId premise,
                            const bdd& further) {
    const SpotId sandbox = system_.today().sandbox;
    const bdd sure = search(guards, Mode::must, further)->at(sandbox);
    const bdd given = round_->plain.of(premise).must & round_->plain.of(question_.lasting).must;
    // Earning it leads to another reachable state, so if all of those are sure, all is well.
    if (!reach(bench_, {{sandbox, round_->abstraction.formula_of(given - sure)}})) {
        return further | given;
    }
    std::set<CellId> changed;
    for (const FormulaId formula : assumed) {
        const std::vector<bool>& changes = milestones_[formula].changes;
        for (const CellId& cell : focus_.cells()) {
            if (changes[cell] &&
                !same(sure, bdd_exist(sure, round_->abstraction.variables_of({&cell, 1})))) {
                changed.insert(cell);
                round_->disturbing.insert(formula);
            }
        }
    }
    return further | (given & bdd_forall(sure, round_->abstraction.variables_of(
                                                   std::vector(changed.begin(), changed.end()))));
}

// Searches only as far as it takes to tell.
bool WayOut::may_reach_goal(MomentId moment) {
    if (!round_->possible) {
        round_->possible =
            search(question_.scope == Scope::milestone ? round_->granting_late : round_->exact,
                   Mode::may, bddfalse);
    }
    Backward& found = *round_->possible;
    const auto is_found = [&](SpotId spot) {
        return moment != none && spot == bench_.moments.spot(moment) && found.contains(moment);
    };
    if ((moment != none && found.contains(moment)) || found.run(is_found) ||
        found.run_with_havoc(is_found)) {
        return true;
    }
    round_->is_possible_complete = true;
    return false;
}

const Backward& WayOut::possible() {
    if (!round_->is_possible_complete) {
        may_reach_goal(none);
    }
    return *round_->possible;
}

std::vector<Target> WayOut::targets(const std::function<bdd(SpotId)>& set) {
    std::vector<Target> found;
    for (const SpotId spot : round_->spots) {
        const FormulaId from = question_.from(spot);
        if (from == Formulas::falsity) {
            continue;
        }
        if (const bdd states = set(spot); !is_empty(states & round_->exact.of(from).may)) {
            found.push_back(
                {spot, system_.formulas.all({from, round_->abstraction.formula_of(states)})});
        }
    }
    return found;
}

std::optional<Arrival> WayOut::find_unsure() {
    const std::vector<Target> unsure =
        targets([&](SpotId spot) { return !round_->sure->at(spot); });
    if (last_unsure_ != none) {
        const auto same_spot =
            std::ranges::find(unsure, bench_.moments.spot(last_unsure_), &Target::spot);
        if (same_spot != unsure.end() &&
            system_.formulas.holds(same_spot->before, bench_.moments.reader(last_unsure_))) {
            return Arrival{last_unsure_, *same_spot};
        }
    }
    const std::optional<Arrival> found = reach(bench_, unsure);
    last_unsure_ = found ? found->moment : none;
    return found;
}

// A stop outside the slice is as good as the arrival that it surely returns to. That may be a
// moment of which `from` asks nothing, as it is no stop.
bool WayOut::is_blind_to_returns() {
    const Side& today = system_.today();
    if (question_.scope != Scope::today || focus_.is_whole() ||
        question_.from(today.arrival) != Formulas::falsity ||
        system_.spots[today.arrival].edges().size() == 1) {
        return false;
    }
    const FormulaId unsure = round_->abstraction.formula_of(!round_->sure->at(today.arrival));
    return reach(bench_,
                 {{today.arrival, system_.formulas.all({question_.from(today.sandbox), unsure})}})
        .has_value();
}

} // namespace plotproof::proof
