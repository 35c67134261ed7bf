#pragma once

#include "validation/proof/search/guards.hpp"
#include "validation/proof/search/slice.hpp"

#include <queue>

namespace plotproof::proof {

/// A way through an abstraction, tried from a real moment. Its edges were taken enabled or not.
struct Route {
    enum class End : unsigned char {
        arrived,
        /// It needs conversations outside the slice to change the `cells`.
        needs_havoc,
        /// The last step led elsewhere than the abstraction allowed for.
        drifted,
    };
    struct Step {
        MomentId from;
        /// None for a conversation outside the slice.
        EdgeId edge;
    };
    std::vector<Step> steps;
    MomentId last;
    End end = End::arrived;
    /// The seed that it arrived at.
    Index seed = none;
    std::vector<CellId> cells = {};
};

/// For an input or a host write, a value that leads into `wanted`.
Value choose_value(const Abstraction& abstraction, MomentId from, EdgeId edge, const bdd& wanted,
                   bool extremes);

/// For each spot, the states from which play may, or must, be able to come to a seed.
class Backward {
public:
    struct Options {
        Mode mode;
        bool has_outside_help = false;
        /// The spots to consider; all, if not given.
        std::function<bool(SpotId)> is_within = {};
        /// The states to consider.
        bdd among = bddtrue;
    };
    /// Told of each spot whose set has grown; true ends the search.
    using Watcher = std::function<bool(SpotId)>;

    Backward(Guards& guards, Slice& slice, Options options);

    void seed(SpotId spot, const bdd& set, Index label = 0);
    /// Returns whether the watcher ended it.
    bool run(const Watcher& watcher = {});
    /// Goes on, allowing for the conversations outside the slice. Only then is `may` complete.
    bool run_with_havoc(const Watcher& watcher = {});

    const bdd& at(SpotId spot) const;
    std::size_t growths() const { return time_; }
    bool contains(MomentId moment) const;
    /// From a moment that it contains. Where an input may be anything large, `extremes` takes the
    /// limit.
    Route follow(MomentId from, bool extremes = false) const;

private:
    static constexpr EdgeId by_havoc = none - 1;
    /// The set as it was after one addition; the edge is none for a seed.
    struct Growth {
        bdd set;
        std::size_t time;
        EdgeId edge;
        Index label;
    };
    struct Entry {
        bdd set = bddfalse;
        std::vector<Growth> history;
        bool is_queued = false;
        bool has_grown = false;
        bool has_doubt = false;
    };

    void add(SpotId spot, const bdd& set, EdgeId edge, Index label = 0);
    void enqueue(SpotId spot, Entry& entry);
    void pull(EdgeId edge, const bdd& after);
    void spread(SpotId spot);
    void settle_doubt(SpotId spot);
    bool pull_next_ending();
    const Growth* swerve(Route& route, EdgeId planned, std::size_t deadline) const;
    const Growth* earliest(MomentId moment, std::size_t before) const;
    bdd as_of(SpotId spot, std::size_t before) const;
    std::vector<CellId> cells_to_change(MomentId moment, const bdd& wanted) const;

    Guards& guards_;
    Abstraction& abstraction_;
    Workbench& bench_;
    Slice& slice_;
    Options options_;
    bool has_havoc_ = false;
    bool has_arrived_ = false;
    std::unordered_map<SpotId, Entry> entries_;
    /// Positions in the topology's order, the last first.
    std::priority_queue<Index> queue_;
    std::size_t time_ = 0;
    /// For each of the slice's endings, the set last pulled through it.
    std::vector<bdd> pulled_;
    std::size_t last_ending_ = 0;
};

} // namespace plotproof::proof
