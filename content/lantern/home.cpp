#include "shared.hpp"

namespace lantern {

constexpr Variable strikes{"rent.strikes", 0, {.min = 0, .max = 2}};

template <IdText id, IdText who>
constexpr Choice message = {.id = id, .when = at_stage(id_of<who, "troubled">), .once = true, .to = id_of<who, "sms">};

constinit const Module home = {
    .id = "home",
    .variables = {strikes},
    .interactions = {
        {.id = "home.sleep", .when = at("flat") && !daytime, .to = "sleep"},
        {.id = "home.nap", .when = at("flat") && daytime, .cooldown = 1, .effects = {add(energy, 30), advance_time()}, .to = "nap"},
        {.id = "home.mirror", .when = at("flat") && awake && energy >= 10, .effects = {add(charm, 2), subtract(energy, 10), advance_time()}, .to = "mirror"},
        {.id = "home.rent", .when = on("mon") && day > 1, .cooldown = 1, .automatic = true, .to = "rent.knock"},
        {.id = "phone.open", .to = "phone"},
    },
    .nodes = {
        {.id = "sleep", .effects = {advance_to("morning"), set(energy, 100)}, .call = "event.morning", .to = end_conversation},
        {.id = "nap", .to = end_conversation},
        {.id = "mirror", .to = end_conversation},
        {.id = "rent.knock", .speaker = "okafor", .choices = {
            {.id = "rent.pay", .when = money >= rent, .shown = always, .effects = {subtract(money, rent)}, .to = "rent.paid"},
            {.id = "rent.charm", .when = charm >= 40, .once = true, .to = "rent.charmed"},
            {.id = "rent.skip", .effects = {add(strikes, 1)}, .to = "rent.missed"},
        }},
        {.id = "rent.paid", .speaker = "okafor", .to = end_conversation},
        {.id = "rent.charmed", .speaker = "okafor", .to = end_conversation},
        {.id = "rent.missed", .branch = {{.when = strikes >= 2, .to = "ending.evicted"}, {.to = "rent.warning"}}},
        {.id = "rent.warning", .speaker = "okafor", .to = end_conversation},
        {.id = "phone", .cues = {"ui.phone"}, .choices = {
            {.id = "phone.mum", .shown = always, .cooldown = 5, .to = "mum.call"},
            message<"phone.rin", "rin">,
            message<"phone.elias", "elias">,
            message<"phone.noor", "noor">,
            message<"phone.jude", "jude">,
            {.id = "phone.close", .to = end_conversation},
        }},
        {.id = "mum.call", .branch = {{.when = money < 50, .to = "mum.broke"}, {.when = partner != "", .to = "mum.nosy"}, {.to = "mum.fine"}}},
        {.id = "mum.broke", .speaker = "mum", .effects = {add(money, 40)}, .to = "phone"},
        {.id = "mum.nosy", .speaker = "mum", .to = "phone"},
        {.id = "mum.fine", .speaker = "mum", .effects = {add(energy, 10)}, .to = "phone"},
    },
};

} // namespace lantern
