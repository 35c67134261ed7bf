#include "validation/proof/search/workbench.hpp"

#include "validation/proof/search/backward.hpp"

namespace plotproof::proof {

Workbench::Workbench(System& checked, Budget& allowed)
    : system(checked), budget(allowed), topology(checked),
      diagrams(allowed, checked.cells.size(), checked.edges.size()), moments(checked, allowed),
      explorer(checked, topology, moments, allowed), is_dead_(checked.edges.size()),
      live_entries_(checked.spots.size()) {
    for (const SpotId spot : topology.in_order) {
        live_entries_[spot] = static_cast<Index>(topology.incoming.successors(spot).size()) +
                              (spot == system.start ? 1 : 0);
    }
}

void Workbench::kill(EdgeId edge) {
    if (!is_dead_[edge]) {
        is_dead_[edge] = true;
        --live_entries_[system.edges[edge].to];
        surely_returns_.clear();
    }
}

// Some edge of a spot is always enabled, as a spot that can run dry has an edge for that fault. So
// a spot leads there if all its edges do, or one that the player is always free to take.
std::vector<bool> Workbench::surely_leading_to(bool (*is_goal)(const Spot&)) const {
    const auto counts = [&](EdgeId edge) {
        return !is_dead_[edge] && !system.edges[edge].is_outside_help();
    };
    std::vector<bool> leads(system.spots.size());
    std::vector<Index> open_edges(system.spots.size());
    std::vector<SpotId> pending;
    for (const SpotId spot : topology.in_order) {
        open_edges[spot] =
            static_cast<Index>(std::ranges::count_if(system.spots[spot].edges(), counts));
        if (is_goal(system.spots[spot])) {
            leads[spot] = true;
            pending.push_back(spot);
        }
    }
    while (!pending.empty()) {
        const SpotId spot = pending.back();
        pending.pop_back();
        for (const EdgeId id : topology.incoming.successors(spot)) {
            const Edge& edge = system.edges[id];
            const bool is_free = !system.spots[edge.from].is_ordered &&
                                 edge.guard == Formulas::truth && !edge.is_fallback;
            if (counts(id) && !leads[edge.from] && (--open_edges[edge.from] == 0 || is_free)) {
                leads[edge.from] = true;
                pending.push_back(edge.from);
            }
        }
    }
    budget.spend(system.edges.size() / 4);
    return leads;
}

bool Workbench::surely_returns(SpotId spot) {
    if (surely_returns_.empty()) {
        surely_returns_ = surely_leading_to([](const Spot& each) { return each.is_junction(); });
    }
    return surely_returns_[spot];
}

// Looks only at the cells tested on the way to the edge, and asks whether any state just after it
// can come round to it again.
bool Workbench::is_taken_once(EdgeId id) {
    const Edge& edge = system.edges[id];
    if (edge.from == none || topology.depth[edge.from] != topology.depth[edge.to]) {
        return edge.from != none;
    }
    if (const auto known = is_taken_once_.find(id); known != is_taken_once_.end()) {
        return known->second;
    }
    Focus focus;
    for (const EdgeId earlier : topology.approach(system, id)) {
        const auto look_at = [&](EdgeId guarded) {
            for (const CellId cell : system.formulas.cells_of(system.edges[guarded].guard)) {
                if (has_few_writers(cell)) {
                    focus.reveal(cell);
                }
            }
        };
        look_at(earlier);
        if (!system.spots[system.edges[earlier].from].is_junction()) {
            system.for_each_rival(earlier, look_at);
        }
    }
    if (focus.cells().empty()) {
        return is_taken_once_[id] = false;
    }
    Abstraction abstraction(*this, focus);
    Guards guards(abstraction);
    Slice slice(*this, focus);
    Backward again(guards, slice, {.mode = Mode::may, .has_outside_help = true});
    // A second try that ends in a fault counts as well.
    const bool can_fault = system.edges[system.spots[edge.from].first_edge].is_fault();
    again.seed(edge.from, can_fault ? guards.of(edge.guard).may : guards.of_edge(id).may);
    again.run();
    again.run_with_havoc();
    // The edge may itself be what makes the second time impossible, as in a `once` choice.
    const bdd repeats =
        guards.of_edge(id).may & abstraction.before(id, again.at(edge.to), Mode::may);
    Backward first_time(guards, slice, {.mode = Mode::may, .has_outside_help = true});
    first_time.seed(edge.from, repeats);
    const auto is_start = [&](SpotId spot) {
        return system.spots[spot].is_junction() || spot == system.start;
    };
    return is_taken_once_[id] = !first_time.run(is_start);
}

bool Workbench::has_few_writers(CellId cell) const {
    constexpr std::size_t few = 12;
    return topology.writers.successors(cell).size() <= few * system.sides.size();
}

bool Workbench::is_rare(CellId cell) const {
    // A number that is counted up and down over many values is most likely money.
    constexpr Value few_values = 8;
    const Cell& described = system.cells[cell];
    return has_few_writers(cell) && !described.is_everyday &&
           (described.largest_step == 0 || described.domain.size() <= few_values);
}

std::vector<FormulaId> Workbench::demands(EdgeId edge) const {
    std::vector<FormulaId> found;
    for (const EdgeId earlier : topology.approach(system, edge)) {
        if (const Edge& step = system.edges[earlier];
            step.from != none && !system.spots[step.from].is_ordered) {
            std::ranges::copy(system.formulas.conjuncts(step.guard), std::back_inserter(found));
        }
    }
    return found;
}

std::vector<FormulaId> Workbench::rare_demands(EdgeId edge) const {
    std::vector<FormulaId> found = demands(edge);
    std::erase_if(found, [&](FormulaId demand) {
        return !std::ranges::all_of(system.formulas.cells_of(demand),
                                    [&](CellId cell) { return is_rare(cell); });
    });
    return found;
}

const std::vector<EdgeId>& Workbench::helpers(CellId cell) {
    constexpr std::size_t most = 64;
    if (const auto known = helpers_.find(cell); known != helpers_.end()) {
        return known->second;
    }
    std::vector<std::pair<std::size_t, EdgeId>> repeatable;
    for (const EdgeId writer : topology.writers.successors(cell)) {
        if (is_dead_[writer] || is_taken_once(writer)) {
            continue;
        }
        repeatable.emplace_back(rare_demands(writer).size(), writer);
    }
    std::ranges::sort(repeatable);
    repeatable.resize(std::min(repeatable.size(), most * system.sides.size()));
    std::vector<EdgeId>& found = helpers_[cell];
    for (const auto& entry : repeatable) {
        found.push_back(entry.second);
    }
    return found;
}

} // namespace plotproof::proof
