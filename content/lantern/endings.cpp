#include "shared.hpp"

namespace lantern {

constinit const Module endings = {
    .id = "endings",
    .interactions = {{.id = "festival", .when = day >= 56 && !daytime, .automatic = true, .to = "festival.1"}},
    .nodes = {
        {.id = "festival.1", .cues = {"bg.festival", "music.festival"}, .to = following},
        say("festival.2", "okafor"),
        {.id = "festival.who", .branch = {
            {.when = partner == "rin", .to = "rin.ending"}, {.when = partner == "elias", .to = "elias.ending"},
            {.when = partner == "noor", .to = "noor.ending"}, {.when = partner == "jude", .to = "jude.ending"},
            {.when = love<"rin"> >= 40 && love<"elias"> >= 40 && love<"noor"> >= 40 && love<"jude"> >= 40, .to = "ending.friends"},
            {.when = money >= 1500, .to = "ending.rich"},
            {.to = "ending.alone"},
        }},
        {.id = "ending.friends", .cues = {"cg.friends_end"}, .to = following},
        {.id = "ending.friends.2", .to = end_story},
        tell("ending.rich"),
        {.id = "ending.rich.2", .to = end_story},
        tell("ending.alone"),
        {.id = "ending.alone.2", .to = end_story},
        say("ending.evicted", "okafor"),
        {.id = "ending.evicted.2", .to = end_story},
    },
    .goals = {
        {.id = "end_friends", .reach = visited("ending.friends")}, {.id = "end_rich", .reach = visited("ending.rich")},
    },
};

} // namespace lantern
