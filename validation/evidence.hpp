#pragma once

#include "engine/model/model.hpp"

namespace plotproof::validation {

/// Everything that rules may look at. A group's rules run only when its part is present.
struct Evidence {
    const model::Model& model;
    std::span<const Defect> defects;
    /// Allowances that silenced nothing. Known once every other rule has run.
    std::vector<const model::Allowance*> idle_allowances = {};
};

} // namespace plotproof::validation
