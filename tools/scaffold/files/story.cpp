#include <plotproof/authoring.hpp>

using namespace plotproof::authoring;

constexpr ItemId coin = "coin";

// clang-format off
constinit const Module quay = {
    .id = "quay",
    .characters = {{.id = "ferryman"}},
    .items = {{.id = coin, .limit = 9, .clamped = true}},
    .interactions = {
        {.id = "quay.ferry", .to = "ferry.fare"},
        // Add `.once = true` after this ID, and the check finds that the fare can never be paid.
        {.id = "quay.work", .effects = {give(coin), advance_time()}, .to = end_conversation},
    },
    .nodes = {
        {.id = "arrival", .to = end_conversation},
        {.id = "ferry.fare", .speaker = "ferryman", .choices = {
            {.id = "ferry.pay", .when = has(coin, 2), .shown = always, .effects = {take(coin, 2)},
             .to = "crossing"},
            {.id = "ferry.leave", .to = end_conversation},
        }},
        {.id = "crossing", .to = end_story},
    },
};
// clang-format on

extern constinit const Story story = {.id = "game", .start = "arrival", .modules = {&quay}};
