#pragma once

#include "validation/proof/budget.hpp"
#include "validation/proof/trusted/certificate.hpp"

namespace plotproof::proof::checker {

/// What has been verified about a system so far.
struct Knowledge {
    const System& system;
    const Hints& hints;
    Budget& budget;
    std::vector<bool> taken = std::vector<bool>(system.edges.size());
    /// For each game, the edges that are never taken.
    std::array<std::vector<bool>, 2> dead = {taken, taken};
    /// For each game, what holds in today's sandbox.
    std::array<std::map<Var, Interval>, 2> bounds = {};
    std::vector<std::optional<bool>> claims = decltype(claims)(system.claims.size());
    /// For each automatic interaction that is ranked, the most silent steps that it takes in a row.
    std::map<EdgeId, double> ranked = {};
    /// Each with the question that it was proved for, its context, and what it does as an errand.
    std::multimap<Objective, std::tuple<WayOut, Diagram, Index, std::optional<Errand>>> lemmas = {};
    /// The whole graph of one game, until whoever needs the memory resets it.
    std::shared_ptr<const class WholeGraph> graph = {};

    bool is_dead(Game game, EdgeId edge) const { return dead[static_cast<int>(game)][edge]; }
    void kill(Game game, EdgeId edge) { dead[0][edge] = dead[static_cast<int>(game)][edge] = true; }
};

/// Whether the softlock that an edge, or for none the start, would be blamed for is reported.
using IsReported = std::function<bool(EdgeId)>;

} // namespace plotproof::proof::checker
