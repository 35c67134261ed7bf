// Odile, the harbourmaster, who has the permits and the spare lens.
#include "shared.hpp"

namespace saltmere {

constexpr int permit_fee = 8;
constexpr Effects grant_permit = {give(permit), set_stage("permit.granted")};

extern constinit const Module harbor_office = {
    .id = "harbor_office",
    .characters = {{.id = "odile"}},
    .items = {{.id = permit}, {.id = lens}},
    .quests = {{.id = "permit", .stages = {
        {.id = "permit.asked"},
        {.id = "permit.vouched"},
        {.id = "permit.granted", .outcome = Outcome::completed},
    }}},
    .interactions = {
        {.id = "office.notices", .when = at(office), .to = "office.notices"},
        {.id = "office.odile", .when = at(office), .to = "odile.chat"},
    },
    .nodes = {
        {.id = "office.notices", .branch = {
            {.when = lamp_is_lit, .to = "office.notices.lit"},
            {.when = day >= 4, .to = "office.notices.late"},
            {.to = "office.notices.early"},
        }},
        {.id = "office.notices.early", .to = end_conversation},
        {.id = "office.notices.late", .to = end_conversation},
        {.id = "office.notices.lit", .to = end_conversation},

        {.id = "odile.chat", .branch = {
            {.when = visited("odile.hello"), .to = "odile.menu"},
            {.to = "odile.hello"},
        }},
        {.id = "odile.hello", .cues = {"portrait.odile"}, .to = following},
        {.id = "odile.menu", .speaker = "odile", .choices = {
            {.id = "odile.menu.ask", .when = !started("permit"),
             .effects = {set_stage("permit.asked")}, .to = "odile.terms"},
            {.id = "odile.menu.pay", .when = at_stage("permit.vouched") && has(coin, permit_fee),
             .shown = at_stage("permit.vouched"), .effects = {take(coin, permit_fee)},
             .to = "odile.stamp"},
            {.id = "odile.menu.favor",
             .when = started("permit") && !completed("permit") && lamp_is_lit, .to = "odile.favor"},
            {.id = "odile.menu.lens", .when = at_stage("lamp.dark"), .to = "odile.lens"},
            {.id = "odile.menu.bye", .to = end_conversation},
        }},
        {.id = "odile.terms", .speaker = "odile", .to = following},
        {.id = "odile.terms.bram", .speaker = "odile", .to = "odile.menu"},
        {.id = "odile.favor", .speaker = "odile", .to = following},
        {.id = "odile.favor.waived", .speaker = "odile", .to = following},
        {.id = "odile.stamp", .cues = {"sound.stamp"}, .effects = grant_permit, .to = following},
        {.id = "odile.stamp.skiff", .speaker = "odile", .to = end_conversation},

        {.id = "odile.lens", .speaker = "odile", .to = following},
        {.id = "odile.lens.form", .speaker = "odile", .choices = {
            {.id = "odile.lens.sign", .to = "odile.lens.signed"},
            {.id = "odile.lens.shout", .once = true, .to = "odile.lens.shouted"},
        }},
        {.id = "odile.lens.shouted", .speaker = "odile", .to = "odile.lens.form"},
        {.id = "odile.lens.signed", .speaker = "odile",
         .effects = {give(lens), set_stage("lamp.lens_found")}, .to = end_conversation},
    },
    .invariants = {{.id = "permit_is_earned", .holds = !has(permit) || completed("permit")}},
};

} // namespace saltmere
