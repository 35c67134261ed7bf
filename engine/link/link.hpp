#pragma once

#include "engine/link/draft.hpp"
#include "engine/model/model.hpp"

namespace plotproof::authoring {
struct Story;
}

namespace plotproof::model {

struct Linked {
    Model model;
    std::vector<Defect> defects;
};

Draft draft_of(const authoring::Story& story);

/// Sorts the definitions, resolves each reference and finds every defect.
Linked link(Draft draft);

} // namespace plotproof::model
