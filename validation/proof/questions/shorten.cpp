#include "validation/proof/questions/shorten.hpp"

#include "engine/canonical/fingerprint.hpp"

#include <bit>
#include <deque>
#include <map>
#include <set>
#include <unordered_set>

namespace plotproof::proof {
namespace {

using Path = std::vector<Move>;

bool is_decision(const Edge& edge) {
    return edge.act == Edge::Act::choose || edge.takes_value() || edge.act == Edge::Act::update;
}

/// The fewest decisions, by plain search. Inputs take the values that the long way used.
std::optional<Path> shortest(Workbench& bench, const Arrival& arrival, const Path& known) {
    const System& system = bench.system;
    Moments& moments = bench.moments;
    const Moments::Trial trial(moments);
    std::deque<MomentId> queue = {Moments::first};
    std::unordered_set<std::string> seen;
    std::vector<std::int32_t> values;
    std::map<EdgeId, std::set<Value>> inputs;
    for (const Move& move : known) {
        inputs[move.edge].insert(move.value);
    }
    while (!queue.empty()) {
        const MomentId here = queue.front();
        const SpotId spot = moments.spot(here);
        queue.pop_front();
        moments.copy_values(here, values);
        values.push_back(static_cast<std::int32_t>(spot));
        bench.budget.spend(5 + values.size() / 32 + system.spots[spot].edges().size());
        if (!seen.emplace(Fingerprint::of({reinterpret_cast<const char*>(values.data()),
                                           values.size() * sizeof values[0]})
                              .hex())
                 .second) {
            continue;
        }
        if (spot == arrival.target.spot &&
            meets(system, arrival.target, arrival.value, moments.reader(here))) {
            return moments.path(here);
        }
        const auto try_edge = [&](EdgeId edge) {
            if (bench.is_dead(edge) || !system.is_enabled(edge, moments.reader(here))) {
                return;
            }
            for (const Value value : inputs.contains(edge) ? inputs[edge]
                                     : system.edges[edge].act == Edge::Act::write_host
                                         ? std::set<Value>()
                                         : std::set<Value>{0}) {
                const MomentId next = moments.after(
                    here, {edge, system.edges[edge].takes_value()
                                     ? system.edges[edge].assignments.front().bounds.clamp(value)
                                     : 0});
                is_decision(system.edges[edge]) ? queue.push_back(next) : queue.push_front(next);
            }
        };
        std::ranges::for_each(system.spots[spot].edges(), try_edge);
        std::ranges::for_each(system.host_writes_at(spot), try_edge);
    }
    return std::nullopt;
}

/// Cuts out stretches that end where they began, the longest first, while the rest still arrives.
class Pruner {
public:
    Pruner(Workbench& bench, const Arrival& arrival, Path& path)
        : bench_(bench), system_(bench.system), arrival_(arrival), path_(path) {}

    void prune() {
        for (std::size_t before = SIZE_MAX; path_.size() < before;) {
            before = path_.size();
            for (std::size_t laps = std::bit_floor(path_.size()); laps > 0; laps /= 2) {
                cut_stretches(laps);
            }
        }
    }

private:
    struct Play {
        std::vector<std::int32_t> values;
        SpotId spot;
    };

    void cut_stretches(std::size_t laps) {
        Play play{{}, system_.start};
        bench_.moments.copy_values(Moments::first, play.values);
        for (std::size_t at = 0; at < path_.size();) {
            const std::size_t end =
                system_.spots[play.spot].is_stop() ? end_of_laps(play.spot, at, laps) : at;
            if (end > at && arrives(play, end)) {
                path_.erase(path_.begin() + static_cast<std::ptrdiff_t>(at),
                            path_.begin() + static_cast<std::ptrdiff_t>(end));
                continue;
            }
            for (const std::size_t next = laps > 2 && end > at ? end : at + 1; at < next; ++at) {
                step(play, path_[at]);
            }
        }
    }

    /// Where the path is at the spot again for the Nth time, or `at` if it is not.
    std::size_t end_of_laps(SpotId spot, std::size_t at, std::size_t laps) {
        constexpr std::size_t longest_conversation = 200;
        const bool is_sandbox = system_.spots[spot].role == Spot::Role::sandbox;
        SpotId here = spot;
        for (std::size_t next = at;
             next < path_.size() && (is_sandbox || (next - at < longest_conversation &&
                                                    !system_.spots[here].is_junction()));
             ++next) {
            here = system_.destination(path_[next].edge, here);
            bench_.budget.spend(next % 8 == 0 ? 1 : 0);
            if (here == spot && --laps == 0) {
                return next + 1;
            }
        }
        return at;
    }

    bool arrives(Play play, std::size_t from) {
        bench_.budget.spend(play.values.size() / 64);
        return std::ranges::all_of(std::span(path_).subspan(from),
                                   [&](Move move) { return step(play, move); }) &&
               meets(system_, arrival_.target, arrival_.value,
                     [&](CellId cell) { return Value{play.values[cell]}; });
    }

    bool step(Play& play, Move move) {
        bench_.budget.spend(++steps_ % 4 == 0 ? 1 : 0);
        const auto read = [&](CellId cell) { return Value{play.values[cell]}; };
        if (!system_.is_enabled(move.edge, read)) {
            return false;
        }
        system_.apply(move.edge, move.value, read, [&](CellId cell, Value value) {
            play.values[cell] = static_cast<std::int32_t>(value);
        });
        play.spot = system_.destination(move.edge, play.spot);
        return true;
    }

    Workbench& bench_;
    const System& system_;
    const Arrival& arrival_;
    Path& path_;
    std::size_t steps_ = 0;
};

} // namespace

Arrival shorten(Workbench& bench, Arrival arrival, std::uint64_t allowance) {
    Path path = bench.moments.path(arrival.moment);
    const std::size_t length = path.size();
    bool is_shortest = false;
    bench.budget.attempt(allowance / 8, [&] {
        if (auto found = shortest(bench, arrival, path)) {
            path = std::move(*found);
            is_shortest = true;
        }
    });
    if (!is_shortest) {
        // The moment was probably found from the end of a long stroll. Try from the start.
        bench.budget.attempt(allowance / 2, [&] {
            const auto direct = reach(bench, {arrival.target}, {.from = Moments::first});
            if (direct && bench.moments.path(direct->moment).size() < path.size()) {
                path = bench.moments.path(direct->moment);
                arrival = *direct;
            }
        });
        bench.budget.attempt(allowance / 3, [&] { Pruner(bench, arrival, path).prune(); });
    }
    if (is_shortest || path.size() < length) {
        arrival.moment = bench.moments.after_all(Moments::first, path);
    }
    return arrival;
}

} // namespace plotproof::proof
