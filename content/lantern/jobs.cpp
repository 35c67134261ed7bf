#include "shared.hpp"

namespace lantern {

constexpr Variable shifts{"cafe.shifts", 0};
constexpr Variable wage{"cafe.wage", 30};
constexpr Constant gym_price{"price.gym", 10};
constexpr Constant karaoke_price{"price.karaoke", 8};

constinit const Module jobs = {
    .id = "jobs",
    .variables = {shifts, wage},
    .interactions = {
        {.id = "job.cafe", .when = at("cafe") && daytime && !on("sun") && energy >= 30, .shown = at("cafe"), .effects = {subtract(energy, 30), add(money, wage), add(shifts, 1), advance_time()}, .to = "job.cafe"},
        {.id = "job.tutor", .when = at("library") && during("afternoon") && !weekend && wits >= 30 && energy >= 20, .shown = at("library"), .effects = {subtract(energy, 20), add(money, 40 + wits / 2), advance_time()}, .to = "job.tutor"},
        {.id = "job.door", .when = at("bar") && during("evening") && (on("fri") || on("sat")) && fitness >= 35 && energy >= 40, .shown = at("bar"), .effects = {subtract(energy, 40), add(money, 80), only_if(has("suit"), add(money, 20)), advance_time()}, .to = "job.door"},
        {.id = "train.study", .when = at("library") && awake && energy >= 20, .effects = {subtract(energy, 20), add(wits, 3), advance_time()}, .to = "train.study"},
        {.id = "train.lift", .when = at("gym") && awake && energy >= 35 && money >= gym_price, .shown = at("gym"), .effects = {subtract(energy, 35), subtract(money, gym_price), add(fitness, 4), advance_time()}, .to = "train.lift"},
        {.id = "train.jog", .when = at("park") && daytime && energy >= 25, .effects = {subtract(energy, 25), add(fitness, 2), advance_time()}, .to = "event.park"},
        {.id = "train.karaoke", .when = at("bar") && during("evening") && energy >= 20 && money >= karaoke_price, .effects = {subtract(energy, 20), subtract(money, karaoke_price), add(charm, 4), advance_time()}, .to = "train.karaoke"},
    },
    .nodes = {
        {.id = "job.cafe", .branch = {{.when = shifts == 10, .effects = {add(wage, 12)}, .to = "job.cafe.raise"}, {.to = following}}},
        {.id = "job.cafe.day", .random = {{.weight = 6, .to = "job.cafe.calm"}, {.weight = 3, .effects = {add(money, 7)}, .to = "job.cafe.tip"}, {.effects = {subtract(money, 9)}, .to = "job.cafe.smash"}}},
        {.id = "job.cafe.calm", .to = end_conversation},
        {.id = "job.cafe.tip", .to = end_conversation},
        {.id = "job.cafe.smash", .to = end_conversation},
        {.id = "job.cafe.raise", .to = end_conversation},
        {.id = "job.tutor", .to = end_conversation},
        {.id = "job.door", .to = end_conversation},
        {.id = "train.study", .to = end_conversation},
        {.id = "train.lift", .to = end_conversation},
        {.id = "train.karaoke", .to = end_conversation},
    },
    .constants = {gym_price, karaoke_price},
};

} // namespace lantern
