// Turns authored conditions and effects into the model's.
#pragma once

#include "engine/link/draft.hpp"

#include <plotproof/authoring.hpp>

namespace plotproof::model {

/// Null reads as empty, which the ID checks then report.
inline std::string_view text_of(const char* text) { return text != nullptr ? text : ""; }

/// `holder` is blamed for what is wrong in the condition.
Condition read_condition(Draft& draft, const authoring::detail::FormulaStart& formula, Kind kind,
                         const Named& holder);
Effects read_effects(Draft& draft, authoring::Effects effects);

} // namespace plotproof::model
