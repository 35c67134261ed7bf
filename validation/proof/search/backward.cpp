#include "validation/proof/search/backward.hpp"

namespace plotproof::proof {

using Role = Spot::Role;

Backward::Backward(Guards& guards, Slice& slice, Options options)
    : guards_(guards), abstraction_(guards.abstraction()), bench_(abstraction_.bench()),
      slice_(slice), options_(std::move(options)) {}

void Backward::seed(SpotId spot, const bdd& set, Index label) {
    add(spot, abstraction_.knowing_initial_values(spot, set), none, label);
}

bool Backward::run(const Watcher& watcher) {
    do {
        while (!queue_.empty()) {
            const SpotId spot = bench_.topology.in_order[queue_.top()];
            queue_.pop();
            Entry& entry = entries_[spot];
            if (std::exchange(entry.has_doubt, false)) {
                settle_doubt(spot);
            }
            entry.is_queued = false;
            if (std::exchange(entry.has_grown, false)) {
                spread(spot);
                if (watcher && watcher(spot)) {
                    return true;
                }
            }
        }
    } while (has_arrived_ && pull_next_ending());
    return false;
}

bool Backward::run_with_havoc(const Watcher& watcher) {
    has_havoc_ = true;
    for (const Side& side : bench_.system.sides) {
        if (!is_empty(at(side.arrival))) {
            spread(side.arrival);
        }
    }
    return run(watcher);
}

const bdd& Backward::at(SpotId spot) const {
    const auto found = entries_.find(spot);
    if (found == entries_.end()) {
        return bddfalse;
    }
    return found->second.set;
}

bool Backward::contains(MomentId moment) const {
    return abstraction_.contains(at(bench_.moments.spot(moment)), bench_.moments.reader(moment));
}

void Backward::add(SpotId spot, const bdd& set, EdgeId edge, Index label) {
    if (is_empty(set) || bench_.topology.order[spot] == none) {
        return;
    }
    Entry& entry = entries_[spot];
    const bdd grown = entry.set | (set & options_.among);
    bench_.diagrams.charge(grown);
    if (same(grown, entry.set)) {
        return;
    }
    entry.set = grown;
    entry.has_grown = true;
    ++time_;
    if (options_.mode == Mode::may) {
        entry.history.push_back({grown, time_, edge, label});
    }
    enqueue(spot, entry);
}

void Backward::enqueue(SpotId spot, Entry& entry) {
    if (!std::exchange(entry.is_queued, true)) {
        queue_.push(bench_.topology.order[spot]);
    }
}

void Backward::pull(EdgeId id, const bdd& after) {
    const Edge& edge = bench_.system.edges[id];
    if (bench_.is_dead(id) || (edge.is_outside_help() && !options_.has_outside_help) ||
        (options_.is_within && !options_.is_within(edge.from))) {
        return;
    }
    const Guess& enabled = guards_.of_edge(id);
    if (!is_empty(enabled.in(options_.mode))) {
        const bdd before = abstraction_.before(id, after, options_.mode);
        add(edge.from,
            abstraction_.knowing_initial_values(edge.from, enabled.in(options_.mode) & before), id);
    }
    if (options_.mode == Mode::must && !enabled.is_exact() &&
        bench_.system.spots[edge.from].role != Role::sandbox) {
        Entry& entry = entries_[edge.from];
        entry.has_doubt = true;
        enqueue(edge.from, entry);
    }
}

void Backward::spread(SpotId spot) {
    const System& system = bench_.system;
    const Side& side = system.side_of(spot);
    const bdd set = at(spot);
    // What the host writes in the sandbox leads to the arrival; elsewhere it stays at its stop.
    const SpotId writer = spot == side.arrival ? side.sandbox : spot;
    const bool is_writer_within = !options_.is_within || options_.is_within(writer);
    if (options_.has_outside_help && spot != side.sandbox && is_writer_within) {
        for (const EdgeId write : system.host_writes_at(writer)) {
            add(writer, abstraction_.before(write, set, options_.mode), write);
        }
    }
    if (spot != side.arrival) {
        for (const EdgeId edge : bench_.topology.incoming.successors(spot)) {
            pull(edge, set);
        }
        return;
    }
    has_arrived_ = true;
    if (has_havoc_ && is_writer_within && !system.spots[side.sandbox].edges().empty()) {
        add(side.sandbox, bdd_exist(set, abstraction_.variables_of(slice_.loose())), by_havoc);
    }
}

// Where hidden cells decide which edges are enabled, some edge still is. So a state must lead
// there if every edge that may be enabled does.
void Backward::settle_doubt(SpotId spot) {
    bdd sure = bddtrue;
    for (const EdgeId edge : bench_.system.spots[spot].edges()) {
        if (!guards_.is_negligible(edge) && !is_empty(sure)) {
            sure &= guards_.of_edge(edge).may >>
                    abstraction_.before(edge, at(bench_.system.edges[edge].to), Mode::must);
        }
    }
    add(spot, abstraction_.knowing_initial_values(spot, sure), none);
}

// One conversation at a time: again for as long as it helps, and then from the first. The everyday
// ones come first, such as travel and work, so the sets soon stop depending on what those change.
bool Backward::pull_next_ending() {
    const std::vector<EdgeId>& endings = slice_.endings();
    pulled_.resize(endings.size(), bddfalse);
    const bdd today = at(bench_.system.today().arrival);
    const bdd old = at(bench_.system.sides.back().arrival);
    for (std::size_t tried = 0; tried <= endings.size() && !endings.empty(); ++tried) {
        const std::size_t index = tried == 0 ? last_ending_ : tried - 1;
        const bdd& set =
            bench_.system.edges[endings[index]].to == bench_.system.today().arrival ? today : old;
        if (!same(set, pulled_[index])) {
            pulled_[last_ending_ = index] = set;
            pull(endings[index], set);
            return true;
        }
    }
    return false;
}

} // namespace plotproof::proof
