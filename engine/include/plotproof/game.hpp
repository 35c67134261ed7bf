// Tells an adapter, such as the C library or the Godot extension, which story is the game's.
#pragma once

namespace plotproof {

namespace authoring {
struct Story;
}

/// The game defines it, in one of its files.
const authoring::Story& game_story();

} // namespace plotproof
