// The tavern: Bram's trade, a game of dice and a bed.
#include "shared.hpp"

namespace saltmere {

constexpr int oil_price = 4;
constexpr auto needs_oil = started("lamp") && !lamp_is_lit && !has(oil);

extern constinit const Module drowned_bell = {
    .id = "drowned_bell",
    .characters = {{.id = "bram"}},
    .items = {{.id = oil}},
    .interactions = {
        {.id = "tavern.bram", .when = at(tavern), .to = "bram.chat"},
        {.id = "tavern.dice", .when = at(tavern) && during("evening") && has(coin),
         .effects = {take(coin)}, .to = "tavern.dice"},
        {.id = "tavern.sleep", .when = at(tavern), .effects = {advance_to("morning")},
         .to = "tavern.sleep"},
    },
    .nodes = {
        {.id = "tavern.dice", .cues = {"sound.dice"}, .random = {
            {.weight = 2, .effects = {give(coin, 2)}, .to = "tavern.dice.won"},
            {.weight = 3, .to = "tavern.dice.lost"},
        }},
        {.id = "tavern.dice.won", .to = end_conversation},
        {.id = "tavern.dice.lost", .to = end_conversation},
        {.id = "tavern.sleep", .to = following},
        {.id = "tavern.sleep.wake", .to = end_conversation},

        {.id = "bram.chat", .branch = {
            {.when = visited("bram.hello"), .to = "bram.menu"},
            {.to = "bram.hello"},
        }},
        {.id = "bram.hello", .speaker = "bram", .cues = {"portrait.bram"}, .to = following},
        {.id = "bram.menu", .speaker = "bram", .choices = {
            {.id = "bram.menu.vouch", .when = at_stage("permit.asked"), .to = "bram.vouch"},
            {.id = "bram.menu.oil", .when = needs_oil && has(coin, oil_price), .shown = needs_oil,
             .effects = {take(coin, oil_price), give(oil)}, .to = "bram.oil"},
            {.id = "bram.menu.sell_fish", .when = has(fish), .effects = {take(fish), give(coin, 2)},
             .to = "bram.fish"},
            {.id = "bram.menu.sell_sketchbook", .when = has(sketchbook),
             .effects = {take(sketchbook), give(coin, 10), set_stage("sketchbook.sold")},
             .to = "bram.sketchbook"},
            {.id = "bram.menu.name", .once = true, .to = "bram.bell"},
            {.id = "bram.menu.bye", .to = end_conversation},
        }},
        {.id = "bram.vouch", .speaker = "bram", .choices = {
            {.id = "bram.vouch.fish", .when = has(fish), .shown = always, .effects = {take(fish)},
             .to = "bram.vouched"},
            {.id = "bram.vouch.wash", .effects = {advance_time(2)}, .to = "bram.washing"},
        }},
        {.id = "bram.washing", .to = following},
        {.id = "bram.vouched", .speaker = "bram", .effects = {set_stage("permit.vouched")},
         .to = "bram.menu"},
        {.id = "bram.oil", .speaker = "bram", .to = "bram.menu"},
        {.id = "bram.fish", .speaker = "bram", .to = "bram.menu"},
        {.id = "bram.sketchbook", .speaker = "bram", .to = following},
        {.id = "bram.sketchbook.knife", .to = end_conversation},
        {.id = "bram.bell", .speaker = "bram", .to = following},
        {.id = "bram.bell.heard", .speaker = "bram", .to = "bram.menu"},
    },
};

} // namespace saltmere
