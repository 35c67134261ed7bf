#pragma once

#include "validation/proof/search/context.hpp"

namespace plotproof::proof {

/// How the places of a story are joined, as if every door were open.
class Atlas {
public:
    Atlas(const Context& context, Var place);

    /// Whether an edge that moves the player lies on a shortest way from the place.
    bool leads_on(Value from, EdgeId edge);

private:
    struct Road {
        Interval from;
        Index to;
    };

    const Context& context_;
    std::unordered_map<EdgeId, Road> roads_;
    /// The last vertex stands for anywhere.
    Digraph graph_;
    std::unordered_map<Value, std::vector<Index>> distances_;
};

} // namespace plotproof::proof
