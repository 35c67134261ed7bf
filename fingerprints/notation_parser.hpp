// Reads what engine/canonical/notation.hpp writes.
#pragma once

#include "engine/link/draft.hpp"

namespace plotproof::model {

using Cue = std::pair<std::string_view, std::vector<NarrativeValue>>;

// Names and texts are added to the draft; names point into `text`. An error says what is expected.
Result<Condition, std::string> parse_condition(std::string_view text, Draft& draft);
Result<Effect, std::string> parse_effect(std::string_view text, Draft& draft);
Result<IdChange, std::string> parse_id_change(std::string_view text, Draft& draft);
Result<Cue, std::string> parse_cue(std::string_view text, Draft& draft);
Target parse_target(std::string_view text, Draft& draft);

} // namespace plotproof::model
