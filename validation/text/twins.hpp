#pragma once

#include "validation/proof/wording.hpp"

#include <functional>

namespace plotproof::validation {

/// Adds each group of a menu's choices, or of interactions, for which words(choice) is the same and
/// not empty.
void find_twins(const model::Model& model, const std::string& locale,
                const std::function<std::string_view(model::Index)>& words,
                std::vector<proof::Wording::Twins>& twins);

} // namespace plotproof::validation
