// The parts of a script that nothing leads to.
#pragma once

#include "tools/ink/script.hpp"

namespace plotproof::ink {

struct Stray {
    const Container* part;
    /// Where to begin so as to come to it.
    Place entry;
};

/// Each knot, stitch and label, and each choice that follows a divert, unless it needs the value of
/// a parameter or temporary.
std::vector<Stray> possible_strays(const Script& script);

/// The names of the knots, stitches and choices that were not entered.
std::vector<std::string> left_out(const Script& script, const std::set<const Container*>& entered);

} // namespace plotproof::ink
