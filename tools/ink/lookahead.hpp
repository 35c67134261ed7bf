#pragma once

#include "tools/ink/evaluator.hpp"

namespace plotproof::ink {

/// The state once for each outcome: true and then false, or each number that may be drawn.
std::vector<State> outcomes(const State& state, const Fork& fork);
std::vector<State> outcomes(const State& state, const Draw& draw);

/// Whether glue may take back the end of the state's line. If none can, the line need not wait
/// for what comes next. In doubt, true.
bool may_rejoin(const Script& script, Variables& variables, const State& start);

} // namespace plotproof::ink
