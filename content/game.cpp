#include "story.hpp"

#include <plotproof/game.hpp>

const plotproof::authoring::Story& plotproof::game_story() { return saltmere::story; }
