#pragma once

#include "validation/proof/system/track.hpp"

namespace plotproof::proof {

/// A system, and the meaning of its cells in today's content. It refers to itself, so it stays put.
struct Lowered {
    /// With `old`, play begins in that release and may update at any stop.
    Lowered(const model::Model& model, const model::Model* old, Budget& budget,
            const std::function<bool(Edge::Act, model::Ref)>& is_error);
    Lowered(const Lowered&) = delete;
    Lowered& operator=(const Lowered&) = delete;

    System system;
    Vocabulary words;
};

} // namespace plotproof::proof
