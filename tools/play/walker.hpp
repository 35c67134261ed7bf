#pragma once

#include "tools/play/game.hpp"

namespace plotproof::tools {

/// Where a walkthrough's steps find what they name.
struct Surroundings {
    Registry content;
    /// The text of a save, by the path in a `load` step.
    std::function<std::string(const std::string&)> read_save = {};
    std::function<Registry(const std::string&)> release = {};
    /// Shown the events of the start, and of each command.
    std::function<void(std::span<const Event>)> watcher = {};
};

struct Walk {
    struct Failure {
        Step step;
        std::string reason;
    };
    /// As it stands after the last step that held; empty if it could not even begin.
    std::optional<Game> game;
    std::optional<Failure> failure;
    /// Whether it neither loads a save nor begins in a recorded release.
    bool is_new_game = true;
};

/// "`STEP` does not hold: REASON"
std::string describe(const Walk::Failure& failure);

/// A test must say so if it ends in a dead end. A start for further play need not.
enum class Ending : unsigned char { must_not_be_stuck, any };

/// Follows the steps up to the first that no longer holds.
Walk walk(const Walkthrough& steps, const Surroundings& surroundings, Ending ending);

} // namespace plotproof::tools
