#pragma once

#include "engine/model/model.hpp"

namespace plotproof::validation {

/// What some save of a release may hold, whatever the guards say. Every save holds every variable
/// and item, so those are not listed.
struct Holdings {
    /// By kind: nodes visited, choices chosen, and the locations, quests, stages, periods and
    /// weekdays that play can be at.
    std::array<std::vector<bool>, std::size(model::tabled_kinds)> held;
    std::vector<bool> stops;
    std::vector<bool> callers;
    /// Variables and items that can differ from their defaults.
    std::vector<bool> changed_variables;
    std::vector<bool> changed_items;

    std::vector<bool>& of(Kind kind) { return held[static_cast<std::size_t>(kind)]; }
    const std::vector<bool>& of(Kind kind) const { return held[static_cast<std::size_t>(kind)]; }
};

struct HeldRelease {
    const model::Model* model;
    Holdings holdings;
};

/// Saves of `earlier` releases may have been carried into this one, and played on from there.
Holdings holdings_of(const model::Model& model, std::span<const HeldRelease> earlier = {});

} // namespace plotproof::validation
