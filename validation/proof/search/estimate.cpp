#include "validation/proof/search/estimate.hpp"

namespace plotproof::proof {

FormulaId condition_to_take(System& system, EdgeId edge) {
    std::vector<FormulaId> parts = {system.edges[edge].guard};
    if (const SpotId from = system.edges[edge].from;
        from != none && !system.spots[from].is_junction()) {
        system.for_each_rival(edge, [&](EdgeId rival) {
            parts.push_back(system.formulas.negation(system.edges[rival].guard));
        });
    }
    return system.formulas.all(parts);
}

Estimate::Estimate(Workbench& bench, SpotId spot, FormulaId goal)
    : bench_(bench), system_(bench.system), way_{{spot, goal}} {
    if (const EdgeId last = bench.topology.via[spot];
        last != none && !system_.spots[spot].is_junction()) {
        for (const EdgeId edge : bench.topology.approach(system_, last)) {
            goal = bench.system.formulas.all({goal, condition_to_take(bench.system, edge)});
            way_.emplace_back(system_.edges[edge].from, goal);
        }
    }
}

Gap Estimate::from(MomentId moment) {
    moment_ = moment;
    known_.clear();
    const auto here =
        std::ranges::find(way_, bench_.moments.spot(moment), &std::pair<SpotId, FormulaId>::first);
    return of((here != way_.end() ? *here : way_.back()).second, true) +
           Gap{.errand = here - way_.begin()};
}

Gap Estimate::of(FormulaId id, bool wanted) {
    bench_.budget.spend(1);
    const Formula::Op op = system_.formulas[id].op;
    if (op == Formula::Op::within) {
        return of_test(id, wanted);
    }
    const bool needs_all = (op == Formula::Op::all) == wanted;
    Gap gap{needs_all ? 0 : Gap::hopeless};
    // Looking for providers adds formulas, which may move this one.
    for (std::size_t at = 0; at < system_.formulas[id].operands.size(); ++at) {
        const FormulaId operand = system_.formulas[id].operands[at];
        if (op == Formula::Op::negation) {
            return of(operand, !wanted);
        }
        gap = needs_all ? gap + of(operand, wanted) : std::min(gap, of(operand, wanted));
    }
    return gap;
}

Gap Estimate::of_test(FormulaId id, bool wanted) {
    const Formula& test = system_.formulas[id];
    const auto read = bench_.moments.reader(moment_);
    const Value value = read(test.cell) + (test.other != none ? test.sign * read(test.other) : 0);
    if (test.range.contains(value) == wanted) {
        return {};
    }
    const Value up = test.range.high + 1 - value;
    const Value down = test.range.low - 1 - value;
    const Value change = wanted ? test.range.clamp(value) - value : up < -down ? up : down;
    const Cell& cell = system_.cells[test.cell];
    if (test.cell == system_.day) {
        return change > 0 ? Gap{.wait = change} : Gap{Gap::hopeless};
    }
    if (cell.is_everyday) {
        return {.errand = Gap::step};
    }
    const Gap scene = nearest_provider(id, wanted, change);
    if (cell.largest_step == 0 || cell.domain.size() == 2) {
        return Gap{Gap::step} + Gap{scene.work, scene.means};
    }
    return {std::min(Gap::hopeless, 1 + Gap::step * std::abs(change) / cell.largest_step),
            scene.work + scene.means + scene.errand};
}

// A provider that needs the test itself counts as near.
Gap Estimate::nearest_provider(FormulaId test, bool wanted, Value change) {
    if (known_.try_emplace(test).second) {
        std::optional<Gap> nearest;
        for (const FormulaId demands : providers(test, wanted, change > 0)) {
            const Gap gap = of(demands, true);
            nearest = std::min(nearest.value_or(gap), gap);
        }
        known_[test] = nearest.value_or(Gap());
    }
    return known_[test];
}

const std::vector<FormulaId>& Estimate::providers(FormulaId id, bool wanted, bool must_rise) {
    const auto [found, is_new] = providers_.try_emplace({id, wanted, must_rise});
    const CellId cell = system_.formulas[id].cell;
    const Interval range = system_.formulas[id].range;
    if (!is_new || !bench_.has_few_writers(cell)) {
        return found->second;
    }
    const auto provides = [&](const Assignment& each) {
        if (each.cell != cell || each.source != none || each.mode == Assignment::Mode::input) {
            return each.cell == cell;
        }
        return each.mode == Assignment::Mode::set ? range.contains(each.amount(0)) == wanted
                                                  : (each.amount(0) > 0) == must_rise;
    };
    for (const EdgeId writer : bench_.topology.writers.successors(cell)) {
        if (!bench_.is_dead(writer) &&
            std::ranges::any_of(system_.edges[writer].assignments, provides)) {
            std::vector<FormulaId> demands;
            for (const EdgeId edge : bench_.topology.approach(system_, writer)) {
                demands.push_back(condition_to_take(bench_.system, edge));
            }
            found->second.push_back(bench_.system.formulas.all(demands));
        }
    }
    return found->second;
}

} // namespace plotproof::proof
