// Plans by goal regression. To take an edge, it finds the route there whose guards are nearest to
// holding. If one of them is false, it turns to the edges whose effects would help, and so on,
// until it has an edge that can be taken now. A seed varies which helpers it prefers.
//
// Limits: it does not look at what a step undoes, but for numbers that can end the story. It only
// guides play.
#pragma once

#include "validation/proof/search/archive.hpp"
#include "validation/proof/search/atlas.hpp"

namespace plotproof::proof {

/// What play is heading for: to be at the location, or at any stop if that is none, while the
/// condition and the facts hold, and then to take the edge, if there is one.
struct Aim {
    Loc location;
    EdgeId edge = none;
    FormulaId condition = truth;
    std::vector<Fact> facts = {};
};

class Planner {
public:
    /// A gap this wide cannot be closed.
    static constexpr float hopeless = 1e8F;

    struct Plan {
        /// Edges to take on the way to the aim, the next one last.
        Path subgoals;
        /// The edges to take now, the next one last. Empty if play must first go to the sandbox, or
        /// to a later release.
        Path route;
        /// How far the aim is, in about the number of actions.
        float gap = 0;
        /// Whether it is only to let time pass.
        bool is_waiting = false;
    };

    explicit Planner(const Context& context);

    /// Looks at `width` edges at most. `value` is for the aim's edge, if it takes one.
    std::optional<Plan> plan(const Cursor& cursor, const Aim& aim, std::int32_t value,
                             std::uint64_t seed, std::uint64_t luck, std::size_t width);
    /// Where a number should be kept, if it has come near to setting off an end of the story.
    std::optional<Fact> threat(const Cursor& cursor, std::uint64_t seed) const;
    /// About how far the aim is from a state, by the least demanding way in.
    float estimate(const Aim& aim, const std::function<Value(Var)>& read);
    /// The same, with how far it is to the few edges that can meet each need, and so on.
    float estimate_deeply(const Aim& aim, const std::function<Value(Var)>& read);

private:
    /// The variable must come into the range, or out of it.
    struct Need {
        Var var;
        Interval range;
        bool is_outside = false;
    };
    struct Helpers {
        /// By the value that they set.
        std::vector<std::pair<Value, EdgeId>> setters;
        /// The least demanding first.
        std::vector<EdgeId> movers;
    };

    float gap(const Need& need, Value value) const;
    Need need_of(FormulaId comparison, const auto& read, std::uint64_t luck) const;
    float gap(FormulaId formula, const auto& read);
    float gap_of_edge(EdgeId edge, const auto& read);
    float gap_to_writers(FormulaId comparison, const Need& need,
                         const std::function<Value(Var)>& read);
    void collect(FormulaId formula, const Cursor& cursor, std::uint64_t luck);
    void collect_for_edge(EdgeId edge, const Cursor& cursor, std::uint64_t luck);
    float harm(EdgeId edge, const Cursor& cursor);
    /// Fills `route_`, the last edge last. Returns the location that it starts from, or none.
    Loc find_route(const Cursor& cursor, Loc target, std::uint64_t seed, float& total);
    const Helpers& helpers(Var var, Index side);
    void for_each_helper(const Need& need, const Cursor& cursor, std::uint64_t luck,
                         const std::function<void(Move, float)>& visit);

    const Context& context_;
    const System& system_;
    std::unordered_map<std::uint64_t, Helpers> helpers_;
    std::map<Var, Atlas> atlases_;
    std::vector<Need> needs_;
    std::vector<EdgeId> route_;
    struct Visit {
        Index search = 0;
        float cost = 0;
        EdgeId next = none;
    };
    std::vector<Visit> visits_;
    std::vector<Index> queued_in_;
    Index searches_ = 0;
    Index plans_ = 0;
    std::vector<Fact> hazards_;
    /// How much deeper an estimate may look, and the comparisons that it has looked behind.
    int depth_left_ = 0;
    std::set<FormulaId> expanded_;
};

} // namespace plotproof::proof
