#pragma once

#include "tools/play/game.hpp"
#include "tools/player/screen.hpp"
#include "tools/project/project.hpp"

namespace plotproof::tools {

/// Plays from standard input until it ends. Returns whether every line was accepted.
bool play_from_input(Game& game, const Screen& screen, const Invocation& invocation,
                     Project& project);

/// Throws Failure.
Game load_game(Project& project, const std::string& given_path);

} // namespace plotproof::tools
