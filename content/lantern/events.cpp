#include "shared.hpp"

namespace lantern {

constexpr Variable cat{"cat.trust", 0, {.min = 0, .max = 3, .clamped = true}};
constexpr Constant plumber{"price.plumber", 25};

constinit const Module events = {
    .id = "events",
    .variables = {cat},
    .nodes = {
        {.id = "event.morning", .random = {{.weight = 12, .to = return_to_caller}, {.weight = 2, .to = "event.cat"}, {.to = "event.leak"}, {.to = "event.cold"}, {.when = day >= 10 && !visited("event.parcel"), .to = "event.parcel"}}},
        {.id = "event.cat", .choices = {
            {.id = "event.cat.feed", .when = money >= 3, .effects = {subtract(money, 3), add(cat, 1)}, .to = "event.cat.fed"},
            {.id = "event.cat.shoo", .to = return_to_caller},
        }},
        {.id = "event.cat.fed", .branch = {{.when = cat >= 3, .to = "event.cat.stays"}, {.to = "event.cat.goes"}}},
        {.id = "event.cat.stays", .cues = {"achievement.cat"}, .to = return_to_caller},
        {.id = "event.cat.goes", .to = return_to_caller},
        {.id = "event.leak", .choices = {
            {.id = "event.leak.fix", .when = wits >= 20, .shown = always, .to = "event.leak.fixed"},
            {.id = "event.leak.pay", .effects = {subtract(money, plumber)}, .to = "event.leak.paid"},
        }},
        {.id = "event.leak.fixed", .to = return_to_caller},
        {.id = "event.leak.paid", .to = return_to_caller},
        {.id = "event.cold", .effects = {subtract(energy, 40)}, .to = return_to_caller},
        tell("event.parcel"),
        {.id = "event.parcel.2", .effects = {add(wits, 2)}, .to = return_to_caller},
        {.id = "event.park", .random = {{.weight = 6, .to = "event.park.plain"}, {.weight = 2, .to = "event.park.heron"}, {.when = !visited("event.wallet"), .to = "event.wallet"}}},
        {.id = "event.park.plain", .to = end_conversation},
        {.id = "event.park.heron", .to = end_conversation},
        {.id = "event.wallet", .choices = {
            {.id = "event.wallet.keep", .effects = {add(money, 90)}, .to = "event.wallet.kept"},
            {.id = "event.wallet.return", .effects = {add(love<"noor">, 8)}, .to = "event.wallet.returned"},
        }},
        {.id = "event.wallet.kept", .to = end_conversation},
        {.id = "event.wallet.returned", .speaker = "noor", .to = end_conversation},
    },
    .constants = {plumber},
};

} // namespace lantern
