#pragma once

#include "engine/link/linked_story.hpp"
#include "engine/play/state.hpp"

namespace plotproof::save {

/// Reads, migrates and validates a save. Its position may be no stop; play then runs on.
Result<play::State, ReadError> load_state(const LinkedStory& story, std::string text);

} // namespace plotproof::save
