// What stands behind the C interface's handles.
#pragma once

#include "engine/adapters/c/exported.hpp"
#include "engine/adapters/common/plain_values.hpp"

// NOLINTBEGIN(readability-identifier-naming): C names them.
struct plotproof_error {
    std::string cause;
    std::string message;
};
struct plotproof_registry {
    plotproof::Registry registry;
};
struct plotproof_text {
    plotproof::CompiledText text;
};
struct plotproof_game {
    plotproof::Registry registry;
    plotproof::Playthrough play;
    plotproof::adapters::Voice voice = {};
    std::vector<plotproof::ForcedDraw> draws = {};
};
// NOLINTEND(readability-identifier-naming)
