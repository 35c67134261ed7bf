#include "validation/proof/questions/milestones.hpp"

#include "validation/proof/questions/way_out.hpp"

namespace plotproof::proof {

const Milestone& Milestones::operator[](FormulaId condition) {
    // Each proof in progress holds some of the call stack.
    constexpr std::size_t deepest = 1000;
    const auto [entry, is_new] = known_.try_emplace(condition);
    if (is_new && depth_ < deepest) {
        Milestone& milestone = entry->second;
        ++depth_;
        const bool is_decided = bench_.budget.attempt(bench_.budget.remaining(), [&] {
            if (is_lasting(condition)) {
                milestone = prove(condition);
            }
        });
        --depth_;
        if (!is_decided) {
            known_.erase(entry);
            throw Undecided();
        }
    }
    return entry->second;
}

bool Milestones::is_lasting(FormulaId condition) {
    System& system = bench_.system;
    std::vector<Target> undoings;
    for (const CellId cell : system.formulas.cells_of(condition)) {
        if (!bench_.is_rare(cell)) {
            return false;
        }
        for (const EdgeId writer : bench_.topology.writers.successors(cell)) {
            const SpotId from = system.edges[writer].from;
            if (from == none) {
                return false;
            }
            // What happens before the sandbox cannot undo what was earned there.
            if (!bench_.is_dead(writer) && !system.spots[from].is_old &&
                bench_.topology.depth[from] >= bench_.topology.depth[system.today().sandbox]) {
                undoings.push_back({from, condition, writer, system.formulas.negation(condition)});
            }
        }
    }
    return !reach(bench_, undoings);
}

Milestone Milestones::prove(FormulaId condition) {
    const SpotId sandbox = bench_.system.today().sandbox;
    const auto at_sandbox = [sandbox](FormulaId formula) {
        return [=](SpotId spot) { return spot == sandbox ? formula : Formulas::falsity; };
    };
    const std::vector<CellId> cells = bench_.system.formulas.cells_of(condition);
    WayOut way(bench_, *this,
               {.scope = WayOut::Scope::milestone,
                .goal = at_sandbox(condition),
                .from = at_sandbox(Formulas::truth),
                .cells = cells,
                .tested = cells});
    return way.as_milestone();
}

} // namespace plotproof::proof
