// Shows that something can be reached, by playing. As in Go-Explore (Ecoffet and others, 2021),
// each rollout starts from an archived state. It then follows the planner, wanders now and then,
// and keeps the states that are best on the way to its aim as starts for later rollouts.
//
// Limits: it never shows that something cannot be reached, and it does not find the best schedule,
// so a goal that only perfect play reaches before a deadline may stay open.
#pragma once

#include "validation/proof/search/planner.hpp"
#include "validation/proof/search/player.hpp"

namespace plotproof::proof {

/// An aim, and what earlier rollouts have learned about it.
struct Pursuit {
    struct Start {
        StateId state;
        std::uint64_t seed;
        Value time = 0;
        float gap = 0;
        /// Rollouts from it that have found no better start.
        int failures = 0;
    };
    Aim aim;
    unsigned tries = 0;
    /// The earliest state at each distance from the aim, and the nearest at each time.
    std::map<int, Start> cells = {};
};

class Explorer {
public:
    Explorer(const Context& context, Archive& archive, Player& player)
        : context_(context), system_(context.system), archive_(archive), player_(player),
          cursor_(player.cursor()), planner_(context) {}

    /// Follows one of the player's leads.
    void follow_lead();
    /// Plays one rollout, and returns the state in which it meets the aim, or none.
    StateId pursue(Pursuit& pursuit);
    /// The same from where the player is, and without taking the edge.
    StateId head_for(Aim aim);
    /// Plays on from where the player is, for as long as that shows new things.
    void wander();

    /// Plays on from where the player is, and then makes a few tries for each edge.
    void cover(const std::vector<EdgeId>& edges);

    /// States that one of these leaves out cannot finish the story, so most rollouts avoid them.
    std::vector<Closure> hopeful;

private:
    struct Rollout;

    float luck() { return jitter(++draws_, 0); }
    std::size_t below(std::size_t count) {
        return std::min(count - 1, static_cast<std::size_t>(luck() * static_cast<float>(count)));
    }
    Pursuit::Start choose_start(const Pursuit& pursuit);
    Value time() const;
    StateId play(Rollout& rollout);
    bool replan(Rollout& rollout);
    static void note_distance(Rollout& rollout, float gap);
    void note_start(Rollout& rollout);
    void repeat_lap(Rollout& rollout, float gap);
    void back_out_if_lost(Rollout& rollout);
    void take(Rollout& rollout, Move move);
    bool is_met(const Aim& aim);
    EdgeId way_back(const Rollout& rollout);
    EdgeId any_edge(std::size_t most_tries);
    std::int32_t any_value(EdgeId edge);

    const Context& context_;
    const System& system_;
    Archive& archive_;
    Player& player_;
    Cursor& cursor_;
    Planner planner_;
    std::uint64_t draws_ = 0;
    std::optional<Pursuit::Start> last_success_;
};

} // namespace plotproof::proof
