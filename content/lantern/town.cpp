#include "shared.hpp"

namespace lantern {

constexpr Variable name{"player.name", "Alex"};
constexpr Variable cleared{"host.cleared_once", false, {.host = true}};

constinit const Module town = {
    .id = "town",
    .variables = {money, energy, charm, wits, fitness, partner, name, cleared},
    .characters = {{.id = "okafor"}, {.id = "dev"}, {.id = "mum"}},
    .locations = {{.id = "flat"}, {.id = "square"}, {.id = "cafe"}, {.id = "library"}, {.id = "gym"}, {.id = "park"}, {.id = "bar"}},
    .interactions = {
        {.id = "go.flat", .when = !at("flat"), .effects = {move_to("flat")}, .to = end_conversation},
        {.id = "go.square", .when = !at("square") && awake, .effects = {move_to("square")}, .to = end_conversation},
        {.id = "go.cafe", .when = !at("cafe") && daytime, .shown = !at("cafe"), .effects = {move_to("cafe")}, .to = end_conversation},
        {.id = "go.library", .when = !at("library") && awake && !on("sun"), .shown = !at("library"), .effects = {move_to("library")}, .to = end_conversation},
        {.id = "go.gym", .when = !at("gym") && awake, .effects = {move_to("gym")}, .to = end_conversation},
        {.id = "go.park", .when = !at("park"), .effects = {move_to("park")}, .to = end_conversation},
        {.id = "go.bar", .when = !at("bar") && !daytime, .shown = !at("bar"), .effects = {move_to("bar")}, .to = end_conversation},
        {.id = "wait", .when = awake, .effects = {advance_time()}, .to = end_conversation},
    },
    .nodes = {
        {.id = "intro.1", .cues = {"bg.street", "music.theme"}, .to = following},
        say("intro.2", "okafor"),
        {.id = "intro.name", .speaker = "okafor", .input = name, .to = following},
        say("intro.3", "okafor"),
        say("intro.4", "okafor"),
        {.id = "intro.past", .speaker = "okafor", .choices = {
            {.id = "intro.past.sales", .effects = {add(charm, 10)}, .to = "intro.5"},
            {.id = "intro.past.study", .effects = {add(wits, 10)}, .to = "intro.5"},
            {.id = "intro.past.movers", .effects = {add(fitness, 10)}, .to = "intro.5"},
            {.id = "intro.past.again", .when = cleared, .effects = {add(money, 300)}, .to = "intro.5"},
        }},
        say("intro.5", "okafor"),
        {.id = "intro.6", .cues = {"bg.flat"}, .to = end_conversation},
    },
    .constants = {rent, date_price},
};

} // namespace lantern
