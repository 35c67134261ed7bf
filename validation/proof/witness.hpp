#pragma once

#include <plotproof/value.hpp>

#include <vector>

namespace plotproof::proof {

struct Action {
    enum class Verb : unsigned char { advance, choose, answer, write_host, draw, update };
    Verb verb;
    /// The choice, variable or node; or the release that an update leads to, unless that is today's
    /// content.
    std::string id = {};
    std::optional<NarrativeValue> value = {};
    /// For a draw, from 0.
    std::size_t arm = 0;
};

/// A playthrough that shows a fault. The engine has played it.
struct Witness {
    enum class Turn : unsigned char { none, point_of_no_return, loop };

    /// The recorded release that it begins in, if any.
    std::string release;
    std::vector<Action> actions;
    /// What is special about the action at `turn_at`. A loop is shown once, although the fault
    /// takes thousands of laps.
    Turn turn = Turn::none;
    std::size_t turn_at = 0;
    /// The engine's refusal of the last action, or else where play then stands.
    std::string outcome;
    bool is_refused = false;
    /// Whether it ends at a menu with nothing to choose.
    bool is_dead_end = false;
    /// Whether what is refused is the loading of the save.
    bool stops_loading = false;
};

} // namespace plotproof::proof
