// Lantern Street: eight weeks, one flat, and four people worth staying for.
#pragma once

#include <plotproof/authoring.hpp>

namespace lantern {

using namespace plotproof::authoring;

constexpr Variable money{"money", 120, {.min = 0, .max = 9999, .clamped = true}};
constexpr Variable energy{"energy", 100, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable charm{"charm", 5, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable wits{"wits", 5, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable fitness{"fitness", 5, {.min = 0, .max = 100, .clamped = true}};
constexpr Variable partner{"partner", ""};

template <IdText who>
constexpr Variable<int> love{id_of<who, "love">, 0, {.min = 0, .max = 100, .clamped = true}};

constexpr Constant rent{"rent", 150};
constexpr Constant date_price{"price.date", 40};

constexpr auto weekend = on("sat") || on("sun");
constexpr auto daytime = during("morning") || during("afternoon");
constexpr auto awake = !during("night");

/// One line, and then the next node.
constexpr Node say(NewNodeId id, CharacterId who) { return {.id = id, .speaker = who, .to = following}; }
constexpr Node tell(NewNodeId id) { return {.id = id, .to = following}; }

extern const Module town, home, jobs, shop, events, rin, elias, noor, jude, endings;

} // namespace lantern
