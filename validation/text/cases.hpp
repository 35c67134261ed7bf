// Whether a translation's selects and plurals tell apart what those of its source do.
#pragma once

#include "engine/text/message.hpp"
#include "validation/text/faults.hpp"
#include "validation/text/text_values.hpp"

namespace plotproof::validation {

/// Whether a case is a sentence with no word of `other`. Such a choice is not one of grammar, so
/// no language can do without it.
bool chooses_between_sentences(const text::Placeholder& placeholder);

/// Finds the cases that a translation's selects on text variables misspell or drop.
void compare_cases(std::span<const text::Placeholder> source,
                   std::span<const text::Placeholder> translation, const TextVariables& variables,
                   std::vector<MessageFault>& faults);

} // namespace plotproof::validation
