// A record of what steps changed. It is how a command is taken back and told as events, at a cost
// that does not depend on the story's size.
#pragma once

#include "engine/play/state.hpp"

#include <plotproof/events.hpp>

namespace plotproof::play {

struct Entry {
    enum class What : unsigned char {
        entered,
        chose,
        drew,
        called,
        returned,
        variable,
        item,
        stage,
        moved,
        time,
        sandbox,
        ended,
        /// It has no event, as it follows from the choices taken and the time.
        cooldown,
    };
    What what;
    Index index = none;
    // For `time`, these three are the period, weekday and day.
    std::int32_t before = 0;
    std::int32_t after = 0;
};

using Journal = std::vector<Entry>;

/// Takes back the entries from position `size` on. The caller restores the Bearings.
void undo(State& state, Journal& journal, std::size_t size);

Event event_of(const Model& model, const State& state, const Entry& entry);
Time time_of(const Model& model, std::int32_t day, Index period, Index weekday);

} // namespace plotproof::play
