#pragma once

#include "tools/play/walkthrough.hpp"
#include "validation/rules/rule.hpp"

namespace plotproof::tools {

std::string_view turn_note(proof::Witness::Turn turn);

/// `turn_at` is set to the position of the step that is the witness's turn.
Walkthrough walkthrough_of(const proof::Witness& witness, std::size_t* turn_at = nullptr);

/// A few indented lines: repeats are counted, and the middle of a long one is left out.
std::string brief_witness(const proof::Witness& witness);

/// One walkthrough file for each finding that has a witness.
void write_witnesses(const std::string& folder, const validation::Findings& findings);

} // namespace plotproof::tools
