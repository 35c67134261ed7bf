// The three ways the story ends.
#include "shared.hpp"

namespace saltmere {

extern constinit const Module endings = {
    .id = "endings",
    .interactions = {
        {.id = "quay.sail", .when = at(quay) && has(permit) && during("morning"),
         .shown = at(quay) && has(permit), .to = "skiff"},
    },
    .nodes = {
        {.id = "skiff", .choices = {
            {.id = "skiff.together", .when = mira_agreed, .to = "ending.together"},
            {.id = "skiff.alone", .to = "ending.alone"},
            {.id = "skiff.stay", .to = end_conversation},
        }},

        {.id = "ending.alone", .cues = {"music.open_sea"}, .branch = {
            {.when = lamp_is_lit, .to = "ending.alone.light"},
            {.to = "ending.alone.dark"},
        }},
        {.id = "ending.alone.light", .to = "ending.alone.onward"},
        {.id = "ending.alone.dark", .to = following},
        {.id = "ending.alone.onward", .to = end_story},

        {.id = "ending.together", .cues = {"music.mira"}, .to = following},
        {.id = "ending.together.edge", .speaker = "mira", .to = following},
        {.id = "ending.together.page", .to = end_story},

        {.id = "ending.keeper", .speaker = "tobias", .cues = {"music.light"}, .to = following},
        {.id = "ending.keeper.years", .to = following},
        {.id = "ending.keeper.log", .to = end_story},
    },
    .goals = {
        {.id = "ending_alone", .reach = visited("ending.alone")},
        {.id = "ending_keeper", .reach = visited("ending.keeper")},
    },
};

} // namespace saltmere
