#include "validation/proof/search/slice.hpp"

namespace plotproof::proof {

Slice::Slice(Workbench& bench, const Focus& focus, std::span<const SpotId> seeds, bool has_old_side)
    : bench_(bench), focus_(focus), is_for_ways_out_(true), has_old_side_(has_old_side) {
    gather(seeds);
}

const std::vector<EdgeId>& Slice::endings() {
    gather({});
    return endings_;
}

const std::vector<CellId>& Slice::loose() {
    gather({});
    return loose_;
}

bool Slice::is_stutter(EdgeId automatic) {
    return !writing_automatics_.contains(automatic) &&
           bench_.surely_returns(bench_.system.edges[automatic].to) &&
           bench_.is_taken_once(automatic);
}

void Slice::gather(std::span<const SpotId> seeds) {
    if (std::exchange(is_gathered_, true)) {
        return;
    }
    const System& system = bench_.system;
    const Topology& topology = bench_.topology;
    for (const CellId cell : focus_.cells()) {
        const auto writers = topology.writers.successors(cell);
        const bool is_loose = !focus_.is_tracked(cell) && !bench_.has_few_writers(cell) &&
                              bench_.helpers(cell).size() < writers.size();
        for (const EdgeId writer : writers) {
            const SpotId from = system.edges[writer].from;
            if (from != none && (!is_loose || (topology.is_automatic[from] &&
                                               system.spots[from].role != Spot::Role::sandbox))) {
                add_with_approaches(writer);
            }
        }
        if (is_loose) {
            loose_.push_back(cell);
            std::ranges::for_each(bench_.helpers(cell),
                                  [&](EdgeId helper) { add_with_approaches(helper); });
        }
    }
    writing_automatics_ = listed_;
    std::ranges::for_each(seeds, [&](SpotId seed) { add_approaches(seed); });
    if (start_ != none) {
        add_approaches(start_);
    }
    for (const Side& side :
         std::span(system.sides).first(has_old_side_ ? system.sides.size() : 1)) {
        members_.insert({side.arrival, side.sandbox});
        spots_.insert(spots_.end(), {side.arrival, side.sandbox});
        std::ranges::for_each(system.spots[side.arrival].edges(),
                              [&](EdgeId edge) { add_edge(edge); });
        const auto offers = system.spots[side.sandbox].edges();
        for (auto edge = offers.end();
             edge != offers.begin() &&
             (focus_.is_whole() || system.edges[edge[-1]].is_outside_help());) {
            add_edge(*--edge);
        }
    }
    // The list grows as it is walked.
    for (std::size_t next = 0; next < spots_.size(); ++next) { // NOLINT(modernize-loop-convert)
        if (const Spot& spot = system.spots[spots_[next]]; !spot.is_junction()) {
            std::ranges::for_each(spot.edges(), [&](EdgeId edge) { add_edge(edge); });
        }
    }
    for (const EdgeId edge : topology.first_arrivals) {
        if (!listed_.contains(edge)) {
            endings_.push_back(edge);
        }
    }
    std::ranges::stable_sort(endings_, std::greater(),
                             [&](EdgeId edge) { return bench_.explorer.times_taken(edge); });
    bench_.budget.spend(2 * edges_.size());
}

// What comes before the sandbox is never left out, and so needs no listing.
bool Slice::admits(SpotId spot) const {
    const Spot& described = bench_.system.spots[spot];
    return !described.is_junction() && bench_.topology.is_after_sandbox[spot] &&
           bench_.may_be_reached(spot) && (has_old_side_ || !described.is_old) &&
           (is_for_ways_out_ || bench_.topology.is_before_sandbox[spot]);
}

void Slice::add_with_approaches(EdgeId edge) {
    const SpotId from = bench_.system.edges[edge].from;
    if (from != none && bench_.system.spots[from].is_junction()) {
        add_edge(edge);
    } else if (from != none && !bench_.is_dead(edge)) {
        add_approaches(from);
    }
}

void Slice::add_approaches(SpotId spot) {
    std::vector<SpotId> pending = {spot};
    while (!pending.empty()) {
        const SpotId next = pending.back();
        pending.pop_back();
        if (!admits(next) || !approached_.insert(next).second) {
            continue;
        }
        if (members_.insert(next).second) {
            spots_.push_back(next);
        }
        for (const EdgeId edge : bench_.topology.incoming.successors(next)) {
            if (const SpotId from = bench_.system.edges[edge].from;
                bench_.system.spots[from].is_junction()) {
                add_edge(edge);
            } else if (!bench_.is_dead(edge)) {
                pending.push_back(from);
            }
        }
    }
}

void Slice::add_edge(EdgeId id) {
    const Edge& edge = bench_.system.edges[id];
    if (bench_.is_dead(id) || (!has_old_side_ && bench_.system.spots[edge.from].is_old) ||
        !listed_.insert(id).second) {
        return;
    }
    edges_.push_back(id);
    if (bench_.system.spots[edge.to].role == Spot::Role::arrival) {
        endings_.push_back(id);
    } else if (admits(edge.to) && members_.insert(edge.to).second) {
        spots_.push_back(edge.to);
    }
}

} // namespace plotproof::proof
