#pragma once

#include "tools/play/game.hpp"

namespace plotproof::tools {

/// Where a walkthrough's steps find what they name.
struct Surroundings {
    Registry content;
    /// The text of a save, by the path in a `load` step.
    std::function<std::string(const std::string&)> read_save = {};
    std::function<Registry(const std::string&)> release = {};
};

struct Walk {
    struct Failure {
        Step step;
        std::string reason;
    };
    /// As it stands after the last step that held; empty if it could not even begin.
    std::optional<Game> game;
    std::optional<Failure> failure;
};

/// Follows the steps up to the first that no longer holds.
Walk walk(const Walkthrough& steps, const Surroundings& surroundings);

} // namespace plotproof::tools
