// Earning a living on the quay, and Pip, who sees everything.
#include "shared.hpp"

namespace saltmere {

// The game plays a knot-tying minigame and answers with the score.
constexpr Variable knots_tied{"pip.knots_tied", 0, {.min = 0, .max = 10}};

extern constinit const Module quayside = {
    .id = "quayside",
    .variables = {knots_tied},
    .characters = {{.id = "pip"}},
    .items = {{.id = fish, .limit = 3}},
    .interactions = {
        {.id = "quay.fish", .when = at(quay) && count(fish) < 3, .effects = {advance_time()},
         .to = "quay.fishing"},
        {.id = "quay.market", .when = at(quay) && on("market") && during("morning"), .once = true,
         .automatic = true, .to = "quay.market"},
        {.id = "quay.pip", .when = at(quay) && daylight, .to = "pip.chat"},
        {.id = "quay.work", .when = at(quay) && daylight && !on("restday"),
         .effects = {advance_time(), give(coin, 2)}, .to = "quay.hauling"},
    },
    .nodes = {
        {.id = "quay.fishing", .random = {
            {.weight = 3, .effects = {give(fish)}, .to = "quay.fishing.catch"},
            {.weight = 2, .to = "quay.fishing.nothing"},
            {.weight = 1, .effects = {give(coin)}, .to = "quay.fishing.boot"},
        }},
        {.id = "quay.fishing.catch", .to = end_conversation},
        {.id = "quay.fishing.nothing", .call = "gulls", .to = end_conversation},
        {.id = "quay.fishing.boot", .to = end_conversation},

        {.id = "quay.hauling", .branch = {
            {.when = on("market"), .effects = {give(coin)}, .to = "quay.hauling.market"},
            {.to = "quay.hauling.usual"},
        }},
        {.id = "quay.hauling.usual", .to = end_conversation},
        {.id = "quay.hauling.market", .to = end_conversation},

        {.id = "quay.market", .cues = {"music.market"}, .to = following},
        {.id = "quay.market.goose", .choices = {
            {.id = "quay.market.catch", .effects = {give(coin, 2)}, .to = "quay.market.caught"},
            {.id = "quay.market.cheer", .to = "quay.market.free"},
        }},
        {.id = "quay.market.caught", .to = end_conversation},
        {.id = "quay.market.free", .to = end_conversation},

        {.id = "pip.chat", .branch = {
            {.when = visited("pip.hello"), .to = "pip.menu"},
            {.to = "pip.hello"},
        }},
        {.id = "pip.hello", .speaker = "pip", .to = following},
        {.id = "pip.menu", .speaker = "pip", .choices = {
            {.id = "pip.menu.sketchbook", .when = at_stage("sketchbook.missing"),
             .to = "pip.sketchbook"},
            {.id = "pip.menu.wreck", .when = at_stage("lamp.dark"), .once = true, .to = "pip.wreck"},
            {.id = "pip.menu.bye", .to = end_conversation},
        }},
        {.id = "pip.wreck", .speaker = "pip", .to = "pip.menu"},
        {.id = "pip.sketchbook", .speaker = "pip", .to = following},
        {.id = "pip.terms", .speaker = "pip", .choices = {
            {.id = "pip.terms.fish", .when = has(fish, 2), .shown = always,
             .effects = {take(fish, 2)}, .to = "pip.deal"},
            {.id = "pip.terms.knots", .to = "pip.knots"},
            {.id = "pip.terms.later", .to = end_conversation},
        }},
        {.id = "pip.knots", .speaker = "pip", .cues = {"minigame.knots"}, .input = knots_tied,
         .to = following},
        {.id = "pip.knots.count", .branch = {
            {.when = knots_tied > 7, .to = "pip.knots.won"},
            {.to = "pip.knots.lost"},
        }},
        {.id = "pip.knots.lost", .speaker = "pip", .to = "pip.terms"},
        {.id = "pip.knots.won", .speaker = "pip", .to = following},
        {.id = "pip.deal", .speaker = "pip",
         .effects = {give(sketchbook), set_stage("sketchbook.found")}, .to = end_conversation},
    },
};

} // namespace saltmere
