#pragma once

#include "engine/link/draft.hpp"
#include "engine/link/linked.hpp"

namespace plotproof::authoring {
struct Story;
}

namespace plotproof::model {

Draft draft_of(const authoring::Story& story);

/// Sorts the definitions, resolves each reference and finds every defect.
Linked link(Draft draft);

} // namespace plotproof::model
