#include "shared.hpp"

namespace lantern {

constexpr Constant flowers_price{"price.flowers", 20};
constexpr Constant novel_price{"price.novel", 35};
constexpr Constant shake_price{"price.shake", 12};
constexpr Constant vinyl_price{"price.vinyl", 45};
constexpr Constant coffee_price{"price.coffee", 5};
constexpr Constant suit_price{"price.suit", 220};
constexpr int most = 9;

template <IdText id, IdText item, const Constant& price>
constexpr Choice buy = {.id = id, .when = money >= price && count(item) < most, .shown = always,
                        .effects = {subtract(money, price), give(item)}, .to = "shop.thanks"};

constinit const Module shop = {
    .id = "shop",
    .items = {{.id = "flowers", .limit = most}, {.id = "novel", .limit = most}, {.id = "shake", .limit = most},
              {.id = "vinyl", .limit = most}, {.id = "coffee", .limit = most}, {.id = "suit"}},
    .interactions = {
        {.id = "shop.enter", .when = at("square") && daytime, .to = "shop.hello"},
        {.id = "use.coffee", .when = has("coffee") && energy < 100, .effects = {take("coffee"), add(energy, 20)}, .to = "use.coffee"},
    },
    .nodes = {
        say("shop.hello", "dev"),
        {.id = "shop.menu", .speaker = "dev", .choices = {
            buy<"buy.flowers", "flowers", flowers_price>,
            buy<"buy.novel", "novel", novel_price>,
            buy<"buy.shake", "shake", shake_price>,
            buy<"buy.vinyl", "vinyl", vinyl_price>,
            buy<"buy.coffee", "coffee", coffee_price>,
            {.id = "buy.suit", .when = money >= suit_price, .shown = always, .once = true,
             .effects = {subtract(money, suit_price), give("suit"), add(charm, 10)}, .to = "shop.suit"},
            {.id = "shop.leave", .to = end_conversation},
        }},
        {.id = "shop.thanks", .speaker = "dev", .to = "shop.menu"},
        {.id = "shop.suit", .speaker = "dev", .to = "shop.menu"},
        {.id = "use.coffee", .to = end_conversation},
    },
    .constants = {flowers_price, novel_price, shake_price, vinyl_price, coffee_price, suit_price},
};

} // namespace lantern
