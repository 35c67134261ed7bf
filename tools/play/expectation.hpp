#pragma once

#include <plotproof/playthrough.hpp>

namespace plotproof::tools {

/// How the game differs from what an `expect` step says, if it does.
std::optional<std::string> unmet(std::string_view expectation, const Playthrough& game);

/// Whether the expectation can only be meant for a stop that needs the player, or for the end.
bool is_about_a_decision(std::string_view expectation);

} // namespace plotproof::tools
