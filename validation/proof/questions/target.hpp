#pragma once

#include "validation/proof/search/moments.hpp"

#include <functional>

namespace plotproof::proof {

/// Being at a spot where `before` holds; and, if there is an edge, taking it to where `after` does.
struct Target {
    SpotId spot;
    FormulaId before = Formulas::truth;
    EdgeId edge = none;
    FormulaId after = Formulas::truth;
};

/// A real moment at a target's spot, and the move along its edge.
struct Arrival {
    MomentId moment;
    Target target;
    Value value = 0;
};

bool meets(const System& system, const Target& target, Value value,
           const std::function<Value(CellId)>& read);

/// The arrival, if the moment is one without giving an input another value than it has.
std::optional<Arrival> arrival_at(const System& system, const Moments& moments, MomentId moment,
                                  const Target& target);

} // namespace plotproof::proof
