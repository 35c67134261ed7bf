// The lighthouse and Tobias, its keeper.
#include "shared.hpp"

namespace saltmere {

extern constinit const Module headland = {
    .id = "headland",
    .characters = {{.id = "tobias"}},
    .quests = {{.id = "lamp", .stages = {
        {.id = "lamp.dark"},
        {.id = "lamp.lens_found"},
        {.id = "lamp.lens_fitted"},
        {.id = "lamp.lit", .outcome = Outcome::completed},
    }}},
    .interactions = {
        {.id = "lighthouse.knock", .when = at(lighthouse), .to = "tobias.chat"},
        {.id = "lighthouse.log", .when = at(lighthouse) && started("lamp"), .once = true,
         .to = "lighthouse.log"},
        {.id = "lighthouse.wait", .when = at(lighthouse) && daylight,
         .effects = {advance_to("evening")}, .to = "lighthouse.dusk"},
    },
    .nodes = {
        {.id = "lighthouse.log", .to = following},
        {.id = "lighthouse.log.blank", .to = end_conversation},
        {.id = "lighthouse.dusk", .call = "gulls", .to = end_conversation},

        {.id = "tobias.chat", .branch = {
            {.when = !started("lamp"), .to = "tobias.hello"},
            {.when = lamp_is_lit, .to = "tobias.after"},
            {.to = "tobias.menu"},
        }},
        {.id = "tobias.hello", .speaker = "tobias", .cues = {"portrait.tobias"}, .to = following},
        {.id = "tobias.hello.door", .choices = {
            {.id = "tobias.hello.offer", .effects = {set_stage("lamp.dark")}, .to = "tobias.needs"},
            {.id = "tobias.hello.lost", .to = "tobias.hello.down"},
        }},
        {.id = "tobias.hello.down", .speaker = "tobias", .to = end_conversation},
        {.id = "tobias.needs", .speaker = "tobias", .to = following},
        {.id = "tobias.menu", .speaker = "tobias", .choices = {
            {.id = "tobias.menu.lens", .when = has(lens),
             .effects = {take(lens), set_stage("lamp.lens_fitted")}, .to = "tobias.fitting"},
            {.id = "tobias.menu.light",
             .when = at_stage("lamp.lens_fitted") && has(oil) && during("evening"),
             .shown = at_stage("lamp.lens_fitted"), .effects = {take(oil)}, .to = "tobias.lighting"},
            {.id = "tobias.menu.petrel", .when = visited("lighthouse.log"), .once = true,
             .to = "tobias.petrel"},
            {.id = "tobias.menu.bye", .to = end_conversation},
        }},
        {.id = "tobias.petrel", .speaker = "tobias", .to = following},
        {.id = "tobias.petrel.saw", .speaker = "tobias", .to = "tobias.menu"},
        {.id = "tobias.fitting", .speaker = "tobias", .to = following},
        {.id = "tobias.fitting.hands", .to = "tobias.menu"},
        {.id = "tobias.lighting", .choices = {
            {.id = "tobias.lighting.give", .effects = {add(affinity, 1)}, .to = "tobias.lighting.his"},
            {.id = "tobias.lighting.strike", .to = "tobias.lighting.yours"},
        }},
        {.id = "tobias.lighting.his", .to = "tobias.lit"},
        {.id = "tobias.lighting.yours", .speaker = "tobias", .to = following},
        {.id = "tobias.lit", .cues = {"music.light"}, .effects = {set_stage("lamp.lit")},
         .to = following},
        {.id = "tobias.lit.log", .speaker = "tobias", .to = end_conversation},

        {.id = "tobias.after", .speaker = "tobias", .choices = {
            {.id = "tobias.after.stay", .to = "ending.keeper"},
            {.id = "tobias.after.mira", .when = mira_agreed, .once = true, .to = "tobias.blessing"},
            {.id = "tobias.after.bye", .to = end_conversation},
        }},
        {.id = "tobias.blessing", .speaker = "tobias", .to = end_conversation},
    },
};

} // namespace saltmere
