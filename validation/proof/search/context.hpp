#pragma once

#include "validation/proof/search/topology.hpp"

namespace plotproof::proof {

/// What every search over one system shares.
struct Context {
    const System& system;
    const Tuning& tuning;
    Budget& budget;
    const Topology& topology;
    /// For each game, the edges that are proved never to be taken.
    const std::array<std::vector<bool>, 2>& dead;
    /// For each game, what is proved to hold in today's sandbox.
    const std::array<std::map<Var, Interval>, 2>& bounds;

    bool is_dead(EdgeId edge, Game game = Game::strict) const {
        return dead[static_cast<std::size_t>(game)][edge];
    }
};

/// A number in [0, 1) that looks random, and is the same on every machine.
inline float jitter(std::uint64_t seed, std::uint64_t subject) {
    std::uint64_t mixed = (seed * 0x9E3779B97F4A7C15U + subject) * 0xBF58476D1CE4E5B9U;
    mixed = (mixed ^ mixed >> 31U) * 0x94D049BB133111EBU;
    return static_cast<float>(mixed >> 40U) / (1U << 24U);
}

} // namespace plotproof::proof
