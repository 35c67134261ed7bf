// The proof checker. It shares no code with the searches and believes nothing that they say: a
// question is cleared only by what it has admitted. docs/prover.md argues why that is sound.
#pragma once

#include "validation/proof/trusted/checker/knowledge.hpp"

namespace plotproof::proof::checker {

// Each returns whether the certificate holds, and throws Undecided if the budget runs out.
bool admit(Knowledge& known, const Traces& traces);
bool admit(Knowledge& known, const Refutation& refutation);
bool admit(Knowledge& known, const std::vector<Ranking>& rankings);
bool admit(Knowledge& known, const WayOut& question, const Lemma& lemma);
bool admit(Knowledge& known, const std::shared_ptr<const StateGraph>& graph);
bool proves(const Knowledge& known, const WayOut& question, const Escape&, const IsReported&);
bool proves(const Knowledge& known, const WayOut& question, const GraphEscape&, const IsReported&);

} // namespace plotproof::proof::checker
