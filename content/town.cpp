// The places, the ways between them, and the passing of time.
#include "shared.hpp"

namespace saltmere {

extern constinit const Module town = {
    .id = "town",
    .locations = {{.id = quay}, {.id = office}, {.id = tavern}, {.id = lighthouse}},
    .items = {{.id = coin, .initial = 2, .limit = 20, .clamped = true}},
    .interactions = {
        {.id = "walk.lighthouse", .when = at(quay), .effects = {move_to(lighthouse)},
         .to = "walk.cliff"},
        // `shown` keeps the door in the menu, disabled, while the office is shut.
        {.id = "walk.office", .when = at(quay) && daylight, .shown = at(quay),
         .effects = {move_to(office)}, .to = end_conversation},
        {.id = "walk.quay", .when = !at(quay), .effects = {move_to(quay)}, .to = end_conversation},
        {.id = "walk.tavern", .when = at(quay), .effects = {move_to(tavern)},
         .to = end_conversation},
        {.id = "watch.tide", .when = at(quay), .effects = {advance_time()}, .to = "watch.tide"},
    },
    .nodes = {
        {.id = "arrival", .cues = {"music.harbor"}, .to = following},
        {.id = "arrival.purse", .to = following},
        {.id = "arrival.bollard", .call = "gulls", .to = "mira.first_meeting"},

        {.id = "walk.cliff", .branch = {
            {.when = !visited("walk.cliff.first"), .to = "walk.cliff.first"},
            {.to = end_conversation},
        }},
        {.id = "walk.cliff.first", .to = end_conversation},

        {.id = "watch.tide", .branch = {
            {.when = daylight, .to = "watch.tide.day"},
            {.when = lamp_is_lit, .to = "watch.tide.beam"},
            {.to = "watch.tide.dark"},
        }},
        {.id = "watch.tide.day", .call = "gulls", .to = end_conversation},
        {.id = "watch.tide.beam", .to = end_conversation},
        {.id = "watch.tide.dark", .to = end_conversation},

        // A scene that any node can call, and that returns to it.
        {.id = "gulls", .random = {
            {.weight = 2, .to = "gulls.quarrel"},
            {.weight = 1, .to = "gulls.stare"},
        }},
        {.id = "gulls.quarrel", .cues = {"sound.gulls"}, .to = return_to_caller},
        {.id = "gulls.stare", .to = return_to_caller},
    },
};

} // namespace saltmere
