#pragma once

#include "tools/support/terminal.hpp"

#include <plotproof/view.hpp>

#include <functional>

namespace plotproof::tools {

/// The terminal player's presentation.
struct Screen {
    Style style;
    /// What to show for a key.
    std::function<std::string(KeyView, const View&)> text;

    /// Cues, items and quests, as short asides.
    std::string happenings(std::span<const Event> events) const;
    /// The speaker and line, if there is one.
    std::string line(const View& view) const;
    /// The numbered choices, the question, or the end.
    std::string decision(const View& view) const;
    std::string state(const View& view) const;

private:
    std::string setting(const View& view) const;
};

} // namespace plotproof::tools
