// The prover's oracle: a plain search of every state of the real engine, for small stories.
#pragma once

#include "engine/api/linked_story.hpp"
#include "validation/proof/proof.hpp"

#include <set>

namespace plotproof::tests {

struct Verdict {
    /// "RULE SUBJECT". Only whether there is an endless loop is noted, as "endless-loop".
    std::set<std::string> faults;
    std::vector<std::string_view> unreachable_nodes;
    std::vector<std::string_view> unavailable_choices;
};

using IsError = std::function<bool(proof::Fault::Type, model::Ref)>;

/// With `released`, the errors that its saves can meet in `story`; a load that meets a fault is
/// noted as "load". Empty if there are too many states. The day must only be compared with numbers
/// below 8, and texts with those of random stories.
std::optional<Verdict> search_exhaustively(const LinkedStory& story, const IsError& is_error,
                                           const LinkedStory* released = nullptr);

} // namespace plotproof::tests
