#pragma once

#include "validation/proof/trusted/system.hpp"

namespace plotproof::proof {

/// Gives each comparison of two large numbers, such as `day >= due`, a variable of its own that
/// holds their difference. That often stays small where the two grow without end.
///
/// The difference is right until one of the two saturates. So it is used only for numbers that
/// move in small steps, which the proof takes never to count that far.
/// A number is large if it has more than `few` values.
void add_differences(System& system, Value few);

/// Which variables only small steps can bring near the edge of 32 bits.
std::vector<bool> find_slow_variables(const System& system);

} // namespace plotproof::proof
