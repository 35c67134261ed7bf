// Mira, the keeper's daughter, who draws charts of waters she has never sailed.
#include "shared.hpp"

namespace saltmere {

constexpr Variable chosen_name{"player.chosen_name", ""};
// The game sets this one, when the player owns the art book.
constexpr Variable owns_artbook{"host.owns_artbook", false, {.host = true}};

extern constinit const Module mira = {
    .id = "mira",
    .variables = {met_mira, affinity, mira_agreed, chosen_name, owns_artbook},
    .characters = {{.id = "mira"}},
    .items = {{.id = sketchbook}},
    .quests = {{.id = "sketchbook", .stages = {
        {.id = "sketchbook.missing"},
        {.id = "sketchbook.found"},
        {.id = "sketchbook.returned", .outcome = Outcome::completed},
        {.id = "sketchbook.sold", .outcome = Outcome::failed},
    }}},
    .interactions = {
        {.id = "mira.talk", .when = at(quay) && daylight, .to = "mira.chat"},
    },
    .nodes = {
        {.id = "mira.first_meeting", .speaker = "mira", .cues = {"portrait.mira"}, .choices = {
            {.id = "mira.first_meeting.greet", .effects = {set(met_mira, true), add(affinity, 1)},
             .to = "mira.first_meeting.greet_response"},
            {.id = "mira.first_meeting.leave", .to = "mira.first_meeting.goodbye"},
        }},
        {.id = "mira.first_meeting.greet_response", .speaker = "mira", .to = following},
        {.id = "mira.first_meeting.name", .speaker = "mira", .input = chosen_name, .to = following},
        {.id = "mira.first_meeting.named", .branch = {
            {.when = chosen_name == "", .to = "mira.first_meeting.nameless"},
            {.to = "mira.first_meeting.welcome"},
        }},
        {.id = "mira.first_meeting.nameless", .speaker = "mira",
         .effects = {set(chosen_name, "Stranger")}, .to = following},
        {.id = "mira.first_meeting.welcome", .speaker = "mira", .to = following},
        {.id = "mira.first_meeting.goodbye", .speaker = "mira",
         .line = "dialogue.mira.first_meeting.goodbye", .to = end_conversation},

        {.id = "mira.chat", .branch = {
            {.when = !met_mira, .to = "mira.first_meeting"},
            {.when = at_stage("sketchbook.sold") && !visited("mira.betrayed"), .to = "mira.betrayed"},
            {.when = affinity < 0, .to = "mira.chat.cold"},
            {.when = affinity >= 2, .to = "mira.chat.warm"},
            {.to = "mira.topics"},
        }},
        {.id = "mira.chat.cold", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.chat.warm", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.topics", .speaker = "mira", .choices = {
            {.id = "mira.topics.lighthouse", .once = true, .effects = {add(affinity, 1)},
             .to = "mira.lighthouse"},
            {.id = "mira.topics.drawing", .when = !started("sketchbook"), .to = "mira.drawing"},
            {.id = "mira.topics.return", .when = has(sketchbook),
             .effects = {take(sketchbook), set_stage("sketchbook.returned"), add(affinity, 2)},
             .to = "mira.returned"},
            {.id = "mira.topics.invite",
             .when = has(permit) && !mira_agreed, .to = "mira.invite"},
            {.id = "mira.topics.gallery", .when = owns_artbook, .to = "mira.gallery"},
            {.id = "mira.topics.bye", .to = end_conversation},
        }},
        {.id = "mira.lighthouse", .speaker = "mira", .to = following},
        {.id = "mira.lighthouse.stay", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.drawing", .speaker = "mira", .to = following},
        {.id = "mira.drawing.lost", .speaker = "mira", .choices = {
            {.id = "mira.drawing.promise", .effects = {set_stage("sketchbook.missing")},
             .to = "mira.drawing.thanks"},
            {.id = "mira.drawing.shrug",
             .effects = {set_stage("sketchbook.missing"), subtract(affinity, 2)},
             .to = "mira.drawing.hurt"},
        }},
        {.id = "mira.drawing.thanks", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.drawing.hurt", .speaker = "mira", .to = end_conversation},
        {.id = "mira.returned", .cues = {"music.mira"}, .to = following},
        {.id = "mira.returned.thanks", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.betrayed", .speaker = "mira", .effects = {set(affinity, -3)}, .to = following},
        {.id = "mira.betrayed.price", .speaker = "mira", .to = end_conversation},
        {.id = "mira.gallery", .cues = {"gallery.open"}, .to = "mira.topics"},

        {.id = "mira.invite", .branch = {
            {.when = affinity < 2, .to = "mira.invite.stranger"},
            {.when = !lamp_is_lit, .to = "mira.invite.father"},
            {.when = !completed("sketchbook"), .to = "mira.invite.charts"},
            {.effects = {set(mira_agreed, true)}, .to = "mira.invite.yes"},
        }},
        {.id = "mira.invite.stranger", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.invite.father", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.invite.charts", .speaker = "mira", .to = "mira.topics"},
        {.id = "mira.invite.yes", .speaker = "mira", .cues = {"music.mira"}, .to = following},
        {.id = "mira.invite.tide", .speaker = "mira", .to = end_conversation},
    },
    .invariants = {
        {.id = "mira_leaves_nothing_undone",
         .holds = !mira_agreed || (lamp_is_lit && completed("sketchbook"))},
    },
    .goals = {
        {.id = "sail_with_mira", .reach = visited("ending.together")},
        // Until the story ends, nothing but selling the sketchbook may keep it from her.
        {.id = "return_the_sketchbook", .reach = completed("sketchbook"),
         .open_while = !failed("sketchbook") && !visited("ending.alone") &&
                       !visited("ending.keeper")},
    },
};

} // namespace saltmere
