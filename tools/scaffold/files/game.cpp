#include <plotproof/game.hpp>

extern const plotproof::authoring::Story story;

const plotproof::authoring::Story& plotproof::game_story() { return story; }
