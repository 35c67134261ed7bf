#include "validation/proof/questions/last_day.hpp"

namespace plotproof::proof {

std::optional<Arrival> loss_on_last_day(Workbench& bench, const WayOut::Question& question) {
    System& system = bench.system;
    Formulas& formulas = system.formulas;
    const SpotId sandbox = system.today().sandbox;
    const Value last_day = system.cells[system.day].tested.high;
    std::vector<Target> goals;
    for (const SpotId spot : bench.topology.in_order) {
        if (!system.spots[spot].is_old && question.goal(spot) != Formulas::falsity) {
            goals.push_back({spot, question.goal(spot)});
        }
    }
    // A deadline may end the story, or only close what lies beyond it.
    for (const Value day : {last_day - 1, last_day + 1}) {
        const FormulaId is_late =
            formulas.all({question.from(sandbox), formulas.negation(question.goal(sandbox)),
                          formulas.within(system.day, {.low = day})});
        const auto late = day > 2 ? reach(bench, {{sandbox, is_late}}) : std::nullopt;
        if (late && !reach(bench, goals, {.from = late->moment, .has_outside_help = false})) {
            // Nothing is known of any state but this one.
            std::vector<FormulaId> values;
            values.reserve(system.cells.size());
            for (CellId cell = 0; cell < system.cells.size(); ++cell) {
                values.push_back(formulas.equals(cell, bench.moments.reader(late->moment)(cell)));
            }
            return Arrival{late->moment, {sandbox, formulas.all(values)}};
        }
    }
    return std::nullopt;
}

} // namespace plotproof::proof
