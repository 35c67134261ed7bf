// A farm with no deadline: crops, seasons, energy, animals, a mine, crafting and villagers' requests.
// The story ends when the valley's mill is restored, in five stages, and the player opens it.
#include <plotproof/authoring.hpp>
#include <plotproof/gate.hpp>

using namespace plotproof::authoring;

constexpr Variable farm_name{"farm.name", ""};
constexpr Variable relaxed{"settings.relaxed", false, {.host = true}};

constexpr Variable today{"calendar.today", 1};
constexpr Variable season{"calendar.season", "spring"};
constexpr Variable season_ends{"calendar.season_ends", 28};
constexpr Variable year{"calendar.year", 1};
constexpr Variable raining{"calendar.raining", false};
constexpr Variable energy{"energy", 100, {.min = 0, .max = 150}};
constexpr Variable stamina{"stamina", 100, {.min = 100, .max = 150}};

constexpr Variable north{"north.crop", "none"};
constexpr Variable north_ripe{"north.ripe_on", 0};
constexpr Variable south{"south.crop", "none"};
constexpr Variable south_ripe{"south.ripe_on", 0};
constexpr Variable south_cleared{"south.cleared", false};
constexpr Variable sown{"sowing.crop", "none"};
constexpr Variable sown_ripe{"sowing.ripe_on", 0};
constexpr Variable watered{"fields.watered", false};
constexpr Variable harvests{"fields.harvests", 0};

constexpr Variable hens{"barn.hens", 0, {.min = 0, .max = 4}};
constexpr Variable has_sheep{"barn.sheep", false};
constexpr Variable fed_on{"barn.fed_on", 0};
constexpr Variable contentment{"barn.contentment", 0, {.min = 0, .max = 10, .clamped = true}};
constexpr Variable next_shearing{"barn.next_shearing", 0};

constexpr Variable axe{"tool.axe", 1, {.min = 1, .max = 2}};
constexpr Variable pick{"tool.pick", 1, {.min = 1, .max = 3}};
constexpr Variable pick_at_smith{"tool.pick_at_smith", false};
constexpr Variable pick_ready{"tool.pick_ready_on", 0};
constexpr Variable depth{"mine.depth", 0, {.min = 0, .max = 30, .clamped = true}};

constexpr Variable hay_order{"store.hay_order", 1, {.min = 1, .max = 20}};
constexpr Variable hay_price{"store.hay_price", 0};
constexpr Variable goodwill{"village.goodwill", 0, {.min = 0, .max = 50, .clamped = true}};
constexpr Variable next_gift{"village.next_gift", 0};
constexpr Variable pie_due{"pie.due", 0};
constexpr Variable next_pedlar{"pedlar.next_visit", 12};
constexpr Variable builders_done{"mill.builders_done_on", 0};

constexpr LocationId farm = "farm", village = "village", forest = "forest", mine = "mine";
constexpr ItemId gold = "gold";

constexpr auto winter = season == "winter";
constexpr auto shops_open = at(village) && !during("evening") && !on("sun");
constexpr auto can_dig = at(mine) && !pick_at_smith && energy >= 20;
constexpr auto site_is_free = day >= builders_done;

extern constinit const Module calendar = {
    .id = "calendar",
    .variables = {farm_name, relaxed, today, season, season_ends, year, raining, energy, stamina},
    .characters = {{.id = "mayor"}},
    .locations = {{.id = farm}, {.id = village}, {.id = forest}, {.id = mine}},
    .items = {{.id = gold, .initial = 200, .limit = 99999, .clamped = true}},
    .interactions = {
        {.id = "auto.dawn", .when = day > today, .automatic = true,
         .effects = {set(today, day), move_to(farm)}, .to = "dawn"},
        {.id = "go.farm", .when = !at(farm), .effects = {move_to(farm)}, .to = end_conversation},
        {.id = "go.village", .when = at(farm), .effects = {move_to(village)}, .to = end_conversation},
        {.id = "go.forest", .when = at(farm), .effects = {move_to(forest)}, .to = end_conversation},
        {.id = "go.mine", .when = at(forest) && day >= 5 && !during("evening"), .shown = at(forest),
         .effects = {move_to(mine), advance_time()}, .to = end_conversation},
        {.id = "home.nap", .when = at(farm) && !during("evening"), .effects = {advance_time()}, .to = end_conversation},
        {.id = "home.sleep", .when = at(farm), .effects = {set(energy, stamina)}, .to = "bed"},
    },
    .nodes = {
        {.id = "arrival", .speaker = "mayor", .to = following},
        {.id = "arrival.name", .input = farm_name, .to = following},
        {.id = "arrival.seeds", .speaker = "mayor", .effects = {give("seed.turnip", 2)}, .to = end_conversation},

        {.id = "bed", .branch = {
            {.when = during("morning"), .effects = {advance_time(3)}, .to = end_conversation},
            {.effects = {advance_to("morning")}, .to = end_conversation},
        }},
        {.id = "dawn", .line = silent, .call = "overnight", .to = following},
        {.id = "dawn.season", .branch = {
            {.when = day <= season_ends, .to = "dawn.weather"},
            {.when = season == "spring", .effects = {set(season, "summer")}, .to = following},
            {.when = season == "summer", .effects = {set(season, "autumn")}, .to = following},
            {.when = season == "autumn", .effects = {set(season, "winter")}, .to = "dawn.frost"},
            {.effects = {set(season, "spring"), add(year, 1)}, .to = following},
        }},
        {.id = "dawn.new_season", .effects = {add(season_ends, 28)}, .to = "dawn.weather"},
        {.id = "dawn.frost", .effects = {set(north, "none"), set(south, "none")}, .to = "dawn.new_season"},
        {.id = "dawn.weather", .random = {
            {.weight = 14, .effects = {set(raining, false), set(watered, false)}, .to = end_conversation},
            {.weight = 5, .effects = {set(raining, true), set(watered, true)}, .to = end_conversation},
            {.weight = 1, .effects = {set(raining, false), set(watered, false)}, .to = "dawn.crows"},
        }},
        {.id = "dawn.crows", .branch = {
            {.when = north != "none" && !has("scarecrow") && !relaxed, .to = "dawn.eaten"},
            {.to = end_conversation},
        }},
        {.id = "dawn.eaten", .effects = {set(north, "none")}, .to = end_conversation},
        {.id = "overnight", .branch = {
            {.when = watered || has("sprinkler"), .to = following},
            {.effects = {add(north_ripe, 1), add(south_ripe, 1)}, .to = following},
        }},
        {.id = "overnight.barn", .branch = {
            {.when = day > fed_on && contentment > 0 && !relaxed, .effects = {subtract(contentment, 1)},
             .to = return_to_caller},
            {.to = return_to_caller},
        }},
    },
    .invariants = {{.id = "energy_within_stamina", .holds = energy <= stamina}},
};

extern constinit const Module fields = {
    .id = "fields",
    .variables = {north, north_ripe, south, south_ripe, south_cleared, sown, sown_ripe, watered, harvests,
                  hens, has_sheep, fed_on, contentment, next_shearing},
    .items = {
        {.id = "seed.turnip", .limit = 9}, {.id = "seed.flax", .limit = 9},
        {.id = "seed.wheat", .limit = 9}, {.id = "seed.pumpkin", .limit = 9},
        {.id = "turnip", .limit = 99, .clamped = true}, {.id = "flax", .limit = 99, .clamped = true},
        {.id = "wheat", .limit = 99, .clamped = true}, {.id = "pumpkin", .limit = 99, .clamped = true},
        {.id = "hay", .limit = 99, .clamped = true}, {.id = "egg", .limit = 99, .clamped = true},
        {.id = "wool", .limit = 99, .clamped = true},
    },
    .interactions = {
        {.id = "north.sow", .when = at(farm) && north == "none" && !winter && energy >= 10, .to = "north.sow"},
        {.id = "north.reap", .when = at(farm) && north != "none" && day >= north_ripe, .to = "north.reap"},
        {.id = "south.clear", .when = at(farm) && !south_cleared && axe >= 2 && energy >= 60,
         .effects = {subtract(energy, 60), set(south_cleared, true), advance_time()}, .to = "south.stumps"},
        {.id = "south.sow", .when = at(farm) && south_cleared && south == "none" && !winter && energy >= 10,
         .to = "south.sow"},
        {.id = "south.reap", .when = at(farm) && south != "none" && day >= south_ripe, .to = "south.reap"},
        {.id = "fields.water", .when = at(farm) && !watered && (north != "none" || south != "none") && energy >= 15,
         .effects = {subtract(energy, 15), set(watered, true), advance_time()}, .to = end_conversation},
        {.id = "barn.feed", .when = at(farm) && (hens > 0 || has_sheep) && day >= fed_on && has("hay"),
         .effects = {take("hay"), set(fed_on, day), add(fed_on, 1), add(contentment, 1)}, .to = "barn"},
        {.id = "barn.shear", .when = at(farm) && has_sheep && contentment >= 5 && day >= next_shearing,
         .effects = {set(next_shearing, day), add(next_shearing, 4), give("wool", 2)}, .to = "barn.shearing"},
    },
    .nodes = {
        {.id = "north.sow", .line = silent, .call = "sow", .to = following},
        {.id = "north.sown", .branch = {
            {.when = sown == "turnip", .effects = {set(north, "turnip")}, .to = following},
            {.when = sown == "flax", .effects = {set(north, "flax")}, .to = following},
            {.when = sown == "wheat", .effects = {set(north, "wheat")}, .to = following},
            {.when = sown == "pumpkin", .effects = {set(north, "pumpkin")}, .to = following},
            {.to = end_conversation},
        }},
        {.id = "north.growing", .effects = {set(north_ripe, sown_ripe)}, .to = end_conversation},
        {.id = "north.reap", .branch = {
            {.when = north == "turnip", .effects = {give("turnip", 6)}, .to = following},
            {.when = north == "flax", .effects = {give("flax", 6)}, .to = following},
            {.when = north == "wheat", .effects = {give("wheat", 8), give("hay", 4)}, .to = following},
            {.effects = {give("pumpkin", 3)}, .to = following},
        }},
        {.id = "north.reaped", .effects = {set(north, "none"), add(harvests, 1)}, .to = end_conversation},
        {.id = "south.stumps", .to = end_conversation},
        {.id = "south.sow", .line = silent, .call = "sow", .to = following},
        {.id = "south.sown", .branch = {
            {.when = sown == "turnip", .effects = {set(south, "turnip")}, .to = following},
            {.when = sown == "flax", .effects = {set(south, "flax")}, .to = following},
            {.when = sown == "wheat", .effects = {set(south, "wheat")}, .to = following},
            {.when = sown == "pumpkin", .effects = {set(south, "pumpkin")}, .to = following},
            {.to = end_conversation},
        }},
        {.id = "south.growing", .effects = {set(south_ripe, sown_ripe)}, .to = end_conversation},
        {.id = "south.reap", .branch = {
            {.when = south == "turnip", .effects = {give("turnip", 9)}, .to = following},
            {.when = south == "flax", .effects = {give("flax", 9)}, .to = following},
            {.when = south == "wheat", .effects = {give("wheat", 12), give("hay", 6)}, .to = following},
            {.effects = {give("pumpkin", 5)}, .to = following},
        }},
        {.id = "south.reaped", .effects = {set(south, "none"), add(harvests, 1)}, .to = end_conversation},
        {.id = "sow", .effects = {set(sown, "none"), set(sown_ripe, day)}, .choices = {
            {.id = "sow.turnip", .when = has("seed.turnip"),
             .effects = {take("seed.turnip"), set(sown, "turnip"), add(sown_ripe, 4)}, .to = following},
            {.id = "sow.flax", .when = has("seed.flax") && season != "autumn",
             .effects = {take("seed.flax"), set(sown, "flax"), add(sown_ripe, 7)}, .to = following},
            {.id = "sow.wheat", .when = has("seed.wheat") && season != "spring",
             .effects = {take("seed.wheat"), set(sown, "wheat"), add(sown_ripe, 8)}, .to = following},
            {.id = "sow.pumpkin", .when = has("seed.pumpkin") && season == "autumn",
             .effects = {take("seed.pumpkin"), set(sown, "pumpkin"), add(sown_ripe, 13)}, .to = following},
            {.id = "sow.nothing", .to = return_to_caller},
        }},
        {.id = "sow.hoe", .line = silent, .effects = {subtract(energy, 10)}, .to = return_to_caller},

        {.id = "barn", .branch = {
            {.when = hens > 0 && contentment >= 3, .effects = {give("egg", hens)}, .to = "barn.eggs"},
            {.to = "barn.munching"},
        }},
        {.id = "barn.eggs", .to = end_conversation},
        {.id = "barn.munching", .to = end_conversation},
        {.id = "barn.shearing", .to = end_conversation},
    },
    .invariants = {
        {.id = "nothing_grows_in_winter", .holds = !winter || (north == "none" && south == "none")},
        {.id = "no_crop_among_stumps", .holds = south_cleared || south == "none"},
    },
};

extern constinit const Module wilds = {
    .id = "wilds",
    .variables = {axe, pick, depth},
    .items = {
        {.id = "wood", .limit = 199, .clamped = true}, {.id = "hardwood", .limit = 99, .clamped = true},
        {.id = "stone", .limit = 199, .clamped = true}, {.id = "berry", .limit = 99, .clamped = true},
        {.id = "ore.copper", .limit = 99, .clamped = true}, {.id = "ore.iron", .limit = 99, .clamped = true},
        {.id = "millstone"}, {.id = "locket"},
    },
    .interactions = {
        {.id = "forest.chop", .when = at(forest) && energy >= 20,
         .effects = {subtract(energy, 20), advance_time()}, .to = "chop"},
        {.id = "forest.forage", .when = at(forest) && !winter, .effects = {advance_time()}, .to = "forage"},
        {.id = "forest.spring", .when = at(forest) && raining && harvests >= 10, .once = true, .to = "hot_spring"},
        {.id = "mine.dig", .when = can_dig, .effects = {subtract(energy, 20), advance_time()}, .to = "dig"},
        {.id = "mine.descend", .when = can_dig && depth < 30 && (depth < 10 || pick >= 2) && (depth < 20 || pick >= 3),
         .effects = {subtract(energy, 20), add(depth, 1)}, .to = "descend"},
        {.id = "eat.berry", .when = has("berry") && energy <= 80,
         .effects = {take("berry"), add(energy, 10)}, .to = end_conversation},
    },
    .nodes = {
        {.id = "chop", .branch = {
            {.when = axe >= 2, .effects = {give("wood", 10), give("hardwood", 2)}, .to = end_conversation},
            {.effects = {give("wood", 6)}, .to = end_conversation},
        }},
        {.id = "forage", .random = {
            {.weight = 5, .effects = {give("berry", 3)}, .to = end_conversation},
            {.weight = 3, .effects = {give("hay", 2)}, .to = end_conversation},
            {.weight = 1, .to = "forage.glint"},
        }},
        {.id = "forage.glint", .branch = {
            {.when = at_stage("locket.asked"), .to = "forage.locket"},
            {.effects = {give(gold, 15)}, .to = end_conversation},
        }},
        {.id = "forage.locket", .effects = {give("locket"), set_stage("locket.found")}, .to = end_conversation},
        {.id = "hot_spring", .effects = {add(stamina, 25)}, .to = end_conversation},
        {.id = "dig", .effects = {give("stone", 5)}, .random = {
            {.weight = 6, .to = "dig.vein"},
            {.weight = 3, .to = end_conversation},
            {.weight = 1, .to = "dig.rockfall"},
        }},
        {.id = "dig.vein", .branch = {
            {.when = depth >= 12, .effects = {give("ore.iron", 4), give("ore.copper", 1)}, .to = end_conversation},
            {.when = depth >= 3, .effects = {give("ore.copper", 4)}, .to = end_conversation},
            {.to = end_conversation},
        }},
        {.id = "dig.rockfall", .effects = {set(energy, 0)}, .to = end_conversation},
        {.id = "descend", .branch = {{.when = depth == 30, .to = "descend.quarry"}, {.to = end_conversation}}},
        {.id = "descend.quarry", .effects = {give("millstone")}, .to = end_conversation},
    },
};

extern constinit const Module workshop = {
    .id = "workshop",
    .items = {
        {.id = "furnace"}, {.id = "loom"}, {.id = "scarecrow"}, {.id = "sprinkler"},
        {.id = "plank", .limit = 99, .clamped = true}, {.id = "coal", .limit = 99, .clamped = true},
        {.id = "bar.copper", .limit = 99, .clamped = true}, {.id = "bar.iron", .limit = 99, .clamped = true},
        {.id = "nails", .limit = 99, .clamped = true}, {.id = "beam", .limit = 20, .clamped = true},
        {.id = "gear", .limit = 20, .clamped = true}, {.id = "gearbox"},
        {.id = "thread", .limit = 99, .clamped = true}, {.id = "cloth", .limit = 20, .clamped = true},
        {.id = "sail", .limit = 4},
    },
    .interactions = {
        {.id = "craft.bench", .when = at(farm), .to = "bench"},
        {.id = "craft.furnace", .when = at(farm) && has("furnace"), .to = "furnace"},
        {.id = "craft.loom", .when = at(farm) && has("loom"), .to = "loom"},
    },
    .nodes = {
        {.id = "bench", .choices = {
            {.id = "make.plank", .when = has("wood", 3), .effects = {take("wood", 3), give("plank")}, .to = "bench"},
            {.id = "make.furnace", .when = has("stone", 25) && !has("furnace"),
             .effects = {take("stone", 25), give("furnace")}, .to = "crafted"},
            {.id = "make.scarecrow", .when = has("wood", 10) && has("hay", 5) && !has("scarecrow"),
             .effects = {take("wood", 10), take("hay", 5), give("scarecrow")}, .to = "crafted"},
            {.id = "make.loom", .when = has("plank", 8) && has("nails", 4) && !has("loom"),
             .effects = {take("plank", 8), take("nails", 4), give("loom")}, .to = "crafted"},
            {.id = "make.sprinkler", .when = has("bar.copper", 2) && has("gear") && !has("sprinkler"),
             .effects = {take("bar.copper", 2), take("gear"), give("sprinkler")}, .to = "crafted"},
            {.id = "make.beam", .when = has("hardwood", 3) && has("nails", 2),
             .effects = {take("hardwood", 3), take("nails", 2), give("beam")}, .to = "bench"},
            {.id = "make.gearbox", .when = has("gear", 4) && has("beam", 2) && !has("gearbox"),
             .effects = {take("gear", 4), take("beam", 2), give("gearbox")}, .to = "crafted"},
            {.id = "make.sail", .when = has("cloth", 2) && has("plank", 4) && count("sail") < 4,
             .effects = {take("cloth", 2), take("plank", 4), give("sail")}, .to = "crafted"},
            {.id = "bench.leave", .to = end_conversation},
        }},
        {.id = "furnace", .choices = {
            {.id = "make.coal", .when = has("wood", 5), .effects = {take("wood", 5), give("coal")}, .to = "furnace"},
            {.id = "make.copper", .when = has("ore.copper", 4) && has("coal"),
             .effects = {take("ore.copper", 4), take("coal"), give("bar.copper")}, .to = "furnace"},
            {.id = "make.iron", .when = has("ore.iron", 4) && has("coal", 2),
             .effects = {take("ore.iron", 4), take("coal", 2), give("bar.iron")}, .to = "furnace"},
            {.id = "make.nails", .when = has("bar.copper"), .effects = {take("bar.copper"), give("nails", 6)}, .to = "furnace"},
            {.id = "make.gear", .when = has("bar.iron", 2), .effects = {take("bar.iron", 2), give("gear")}, .to = "crafted"},
            {.id = "furnace.leave", .to = end_conversation},
        }},
        {.id = "loom", .choices = {
            {.id = "make.thread", .when = has("flax", 2), .effects = {take("flax", 2), give("thread")}, .to = "loom"},
            {.id = "make.cloth", .when = has("thread", 3) && has("wool"),
             .effects = {take("thread", 3), take("wool"), give("cloth")}, .to = "crafted"},
            {.id = "loom.leave", .to = end_conversation},
        }},
        {.id = "crafted", .cues = {"sound.hammer"}, .effects = {advance_time()}, .to = end_conversation},
    },
};

extern constinit const Module town = {
    .id = "town",
    .variables = {pick_at_smith, pick_ready, hay_order, hay_price, goodwill, next_gift, pie_due},
    .characters = {{.id = "grocer"}, {.id = "smith"}, {.id = "rancher"}, {.id = "baker"}, {.id = "widow"}},
    .quests = {
        {.id = "pie", .stages = {
            {.id = "pie.ordered"},
            {.id = "pie.baked", .outcome = Outcome::completed},
            {.id = "pie.late", .outcome = Outcome::failed},
        }},
        {.id = "locket", .stages = {
            {.id = "locket.asked"}, {.id = "locket.found"},
            {.id = "locket.returned", .outcome = Outcome::completed},
            {.id = "locket.sold", .outcome = Outcome::failed},
        }},
        {.id = "fence", .stages = {{.id = "fence.asked"}, {.id = "fence.mended", .outcome = Outcome::completed}}},
        {.id = "fair", .stages = {{.id = "fair.entered"}, {.id = "fair.ribbon", .outcome = Outcome::completed}}},
    },
    .interactions = {
        {.id = "visit.store", .when = shops_open && !on("wed"), .shown = at(village), .to = "store"},
        {.id = "visit.smith", .when = shops_open, .to = "smith"},
        {.id = "visit.ranch", .when = shops_open && !on("mon") && !raining, .to = "ranch"},
        {.id = "visit.baker", .when = at(village) && during("morning"), .to = "baker"},
        {.id = "visit.widow", .when = at(village) && during("evening"), .to = "widow"},
        {.id = "visit.fair", .when = at(village) && season == "autumn" && on("sun") && !completed("fair"),
         .effects = {set_stage("fair.entered")}, .to = "fair"},
        {.id = "auto.pie_late", .when = at_stage("pie.ordered") && day > pie_due, .automatic = true, .to = "baker.note"},
    },
    .nodes = {
        {.id = "store", .speaker = "grocer", .choices = {
            {.id = "store.buy", .to = "store.seeds"},
            {.id = "store.sell", .to = "store.scales"},
            {.id = "store.leave", .to = end_conversation},
        }},
        {.id = "store.seeds", .choices = {
            {.id = "buy.turnip", .when = has(gold, 20) && count("seed.turnip") < 9,
             .effects = {take(gold, 20), give("seed.turnip")}, .to = "store.seeds"},
            {.id = "buy.flax", .when = has(gold, 50) && count("seed.flax") < 9 && season == "spring",
             .effects = {take(gold, 50), give("seed.flax")}, .to = "store.seeds"},
            {.id = "buy.wheat", .when = has(gold, 40) && count("seed.wheat") < 9 && season == "summer",
             .effects = {take(gold, 40), give("seed.wheat")}, .to = "store.seeds"},
            {.id = "buy.pumpkin", .when = has(gold, 100) && count("seed.pumpkin") < 9 && season == "autumn",
             .effects = {take(gold, 100), give("seed.pumpkin")}, .to = "store.seeds"},
            {.id = "buy.done", .to = "store"},
        }},
        {.id = "store.scales", .choices = {
            {.id = "sell.berry", .when = has("berry"), .effects = {take("berry"), give(gold, 5)}, .to = "store.scales"},
            {.id = "sell.turnip", .when = has("turnip"), .effects = {take("turnip"), give(gold, 18)}, .to = "store.scales"},
            {.id = "sell.wheat", .when = has("wheat"), .effects = {take("wheat"), give(gold, 25)}, .to = "store.scales"},
            {.id = "sell.pumpkin", .when = has("pumpkin"), .effects = {take("pumpkin"), give(gold, 160)}, .to = "store.scales"},
            {.id = "sell.egg", .when = has("egg"), .effects = {take("egg"), give(gold, 15)}, .to = "store.scales"},
            {.id = "sell.cloth", .when = has("cloth"), .effects = {take("cloth"), give(gold, 220)}, .to = "store.scales"},
            {.id = "sell.locket", .when = has("locket"),
             .effects = {take("locket"), give(gold, 400), set_stage("locket.sold"), subtract(goodwill, 10)}, .to = "store.scales"},
            {.id = "sell.done", .to = "store"},
        }},

        {.id = "smith", .branch = {
            {.when = pick_at_smith && day >= pick_ready, .to = "smith.collect"},
            {.when = pick_at_smith, .to = "smith.busy"},
            {.to = "smith.counter"},
        }},
        {.id = "smith.collect", .speaker = "smith", .effects = {set(pick_at_smith, false), add(pick, 1)}, .to = "smith.counter"},
        {.id = "smith.busy", .speaker = "smith", .to = end_conversation},
        {.id = "smith.counter", .speaker = "smith", .choices = {
            {.id = "smith.axe", .when = axe == 1 && has("bar.copper", 3) && has(gold, 300),
             .effects = {take("bar.copper", 3), take(gold, 300), add(axe, 1)}, .to = "smith.counter"},
            {.id = "smith.copper_pick", .when = pick == 1 && has("bar.copper", 5) && has(gold, 400),
             .effects = {take("bar.copper", 5), take(gold, 400)}, .to = "smith.order"},
            {.id = "smith.iron_pick", .when = pick == 2 && has("bar.iron", 5) && has(gold, 1200),
             .effects = {take("bar.iron", 5), take(gold, 1200)}, .to = "smith.order"},
            {.id = "smith.leave", .to = end_conversation},
        }},
        {.id = "smith.order", .speaker = "smith",
         .effects = {set(pick_at_smith, true), set(pick_ready, day), add(pick_ready, 2)}, .to = end_conversation},

        {.id = "ranch", .speaker = "rancher", .choices = {
            {.id = "ranch.hen", .when = hens < 4 && has(gold, 250), .effects = {take(gold, 250), add(hens, 1)}, .to = "ranch"},
            {.id = "ranch.sheep", .when = !has_sheep && completed("fence") && has(gold, 900),
             .effects = {take(gold, 900), set(has_sheep, true)}, .to = "ranch"},
            {.id = "ranch.hay", .to = "ranch.how_much"},
            {.id = "ranch.work", .when = !started("fence"), .to = "ranch.fence"},
            {.id = "ranch.planks", .when = at_stage("fence.asked") && has("plank", 12) && has("nails", 6),
             .effects = {take("plank", 12), take("nails", 6), set_stage("fence.mended")}, .to = "ranch.mended"},
            {.id = "ranch.leave", .to = end_conversation},
        }},
        {.id = "ranch.how_much", .speaker = "rancher", .input = hay_order, .to = following},
        {.id = "ranch.bill", .effects = {set(hay_price, hay_order), add(hay_price, hay_order), add(hay_price, 5)}, .branch = {
            {.when = count(gold) >= hay_price, .effects = {take(gold, hay_price), give("hay", hay_order)}, .to = "ranch"},
            {.to = "ranch.no_credit"},
        }},
        {.id = "ranch.no_credit", .speaker = "rancher", .to = "ranch"},
        {.id = "ranch.fence", .speaker = "rancher", .effects = {set_stage("fence.asked")}, .to = "ranch"},
        {.id = "ranch.mended", .speaker = "rancher", .call = "thanks", .to = "ranch"},

        {.id = "baker", .speaker = "baker", .choices = {
            {.id = "baker.order", .when = !started("pie") && hens > 0, .to = "baker.order"},
            {.id = "baker.deliver", .when = at_stage("pie.ordered") && has("egg", 8) && has("berry", 6),
             .effects = {take("egg", 8), take("berry", 6), set_stage("pie.baked")}, .to = "baker.pie"},
            {.id = "baker.leave", .to = end_conversation},
        }},
        {.id = "baker.order", .speaker = "baker",
         .effects = {set_stage("pie.ordered"), set(pie_due, day), add(pie_due, 10)}, .to = end_conversation},
        {.id = "baker.pie", .speaker = "baker", .effects = {add(stamina, 25)}, .call = "thanks", .to = end_conversation},
        {.id = "baker.note", .effects = {set_stage("pie.late"), subtract(goodwill, 3)}, .to = end_conversation},

        {.id = "widow", .speaker = "widow", .choices = {
            {.id = "widow.listen", .when = goodwill >= 4 && !started("locket"), .to = "widow.story"},
            {.id = "widow.locket", .when = has("locket"),
             .effects = {take("locket"), set_stage("locket.returned")}, .to = "widow.tears"},
            {.id = "widow.gift", .when = has("turnip") && day >= next_gift,
             .effects = {take("turnip"), add(goodwill, 2), set(next_gift, day), add(next_gift, 7)}, .to = "widow.soup"},
            {.id = "widow.leave", .to = end_conversation},
        }},
        {.id = "widow.story", .speaker = "widow", .effects = {set_stage("locket.asked")}, .to = end_conversation},
        {.id = "widow.tears", .speaker = "widow", .call = "thanks", .to = end_conversation},
        {.id = "widow.soup", .speaker = "widow", .effects = {advance_time()}, .to = end_conversation},

        {.id = "fair", .speaker = "mayor", .cues = {"music.fair"}, .choices = {
            {.id = "fair.show", .when = has("pumpkin"), .effects = {take("pumpkin"), advance_time()}, .to = following},
            {.id = "fair.stroll", .effects = {advance_time()}, .to = end_conversation},
        }},
        {.id = "fair.judging", .random = {{.to = "fair.ribbon"}, {.weight = 2, .to = "fair.second"}}},
        {.id = "fair.ribbon", .effects = {set_stage("fair.ribbon")}, .call = "thanks", .to = end_conversation},
        {.id = "fair.second", .to = end_conversation},
        {.id = "thanks", .effects = {add(goodwill, 6), give(gold, 150)}, .to = return_to_caller},
    },
    .goals = {
        {.id = "good_neighbour", .reach = completed("pie") && completed("locket") && completed("fence") && completed("fair"),
         .open_while = !started("pie") && !failed("locket") && !completed("mill")},
        {.id = "full_barn", .reach = hens == 4 && has_sheep && contentment == 10},
    },
};

extern constinit const Module river = {
    .id = "river",
    .variables = {next_pedlar},
    .characters = {{.id = "angler"}, {.id = "pedlar"}},
    .items = {{.id = "rod"}, {.id = "trout", .limit = 20, .clamped = true}, {.id = "pike"}},
    .quests = {{.id = "pike", .stages = {{.id = "pike.told"}, {.id = "pike.landed", .outcome = Outcome::completed}}}},
    .interactions = {
        {.id = "visit.angler", .when = at(forest) && (on("sat") || on("sun")), .to = "angler"},
        {.id = "river.fish", .when = at(forest) && has("rod") && !winter && energy >= 10,
         .effects = {subtract(energy, 10), advance_time()}, .to = "cast"},
        {.id = "auto.pedlar", .when = at(farm) && day >= next_pedlar && !raining, .automatic = true,
         .effects = {set(next_pedlar, day), add(next_pedlar, 18)}, .to = "pedlar"},
    },
    .nodes = {
        {.id = "angler", .branch = {
            {.when = !started("pike"), .to = "angler.tale"},
            {.when = has("pike"), .to = "angler.amazed"},
            {.to = "angler.trade"},
        }},
        {.id = "angler.tale", .speaker = "angler", .effects = {give("rod"), set_stage("pike.told")}, .to = end_conversation},
        {.id = "angler.amazed", .speaker = "angler", .effects = {take("pike"), set_stage("pike.landed")},
         .call = "thanks", .to = end_conversation},
        {.id = "angler.trade", .speaker = "angler", .choices = {
            {.id = "angler.sell", .when = has("trout"), .effects = {take("trout"), give(gold, 30)}, .to = "angler.trade"},
            {.id = "angler.leave", .to = end_conversation},
        }},
        {.id = "cast", .random = {
            {.weight = 5, .to = "cast.weeds"},
            {.weight = 4, .to = "cast.trout"},
            {.weight = 1, .to = "cast.shadow"},
        }},
        {.id = "cast.weeds", .to = end_conversation},
        {.id = "cast.trout", .effects = {give("trout")}, .to = end_conversation},
        {.id = "cast.shadow", .branch = {
            {.when = at_stage("pike.told") && !has("pike") && raining && season == "autumn", .to = "cast.pike"},
            {.to = "cast.trout"},
        }},
        {.id = "cast.pike", .effects = {give("pike")}, .to = end_conversation},
        {.id = "pedlar", .random = {{.to = "pedlar.iron"}, {.to = "pedlar.wool"}}},
        {.id = "pedlar.iron", .speaker = "pedlar", .choices = {
            {.id = "pedlar.buy_iron", .when = has(gold, 350), .effects = {take(gold, 350), give("bar.iron")}, .to = following},
            {.id = "pedlar.no_iron", .to = following},
        }},
        {.id = "pedlar.farewell", .speaker = "pedlar", .to = end_conversation},
        {.id = "pedlar.wool", .speaker = "pedlar", .choices = {
            {.id = "pedlar.buy_wool", .when = has(gold, 200), .effects = {take(gold, 200), give("wool", 2)}, .to = "pedlar.farewell"},
            {.id = "pedlar.no_wool", .to = "pedlar.farewell"},
        }},
    },
};

extern constinit const Module mill = {
    .id = "mill",
    .variables = {builders_done},
    .quests = {{.id = "mill", .stages = {
        {.id = "mill.walls"}, {.id = "mill.roof"}, {.id = "mill.works"}, {.id = "mill.sails"}, {.id = "mill.grain"},
        {.id = "mill.turning", .outcome = Outcome::completed},
    }}},
    .interactions = {
        {.id = "auto.mill_letter", .when = harvests >= 2 && at(farm) && during("morning"), .once = true, .automatic = true,
         .to = "mill.letter"},
        {.id = "visit.mill", .when = at(village) && started("mill"), .to = "mill"},
    },
    .nodes = {
        {.id = "mill.letter", .speaker = "mayor", .effects = {set_stage("mill.walls")}, .to = end_conversation},
        {.id = "mill", .branch = {{.when = site_is_free, .to = "mill.site"}, {.to = "mill.scaffolding"}}},
        {.id = "mill.scaffolding", .to = end_conversation},
        {.id = "mill.site", .speaker = "mayor", .choices = {
            {.id = "mill.build_walls", .when = at_stage("mill.walls") && has("stone", 80) && has(gold, 500),
             .effects = {take("stone", 80), take(gold, 500), set_stage("mill.roof")}, .to = "mill.builders"},
            {.id = "mill.build_roof", .when = at_stage("mill.roof") && has("beam", 6) && has("plank", 20) && !winter,
             .effects = {take("beam", 6), take("plank", 20), set_stage("mill.works")}, .to = "mill.builders"},
            {.id = "mill.build_works", .when = at_stage("mill.works") && has("gearbox") && has("millstone") && has(gold, 2500),
             .effects = {take("gearbox"), take("millstone"), take(gold, 2500), set_stage("mill.sails")}, .to = "mill.builders"},
            {.id = "mill.hoist_sails", .when = at_stage("mill.sails") && has("sail", 4) && goodwill >= 20 && !raining,
             .effects = {take("sail", 4), set_stage("mill.grain")}, .to = "mill.builders"},
            {.id = "mill.open", .when = at_stage("mill.grain") && has("wheat", 30),
             .effects = {take("wheat", 30), set_stage("mill.turning")}, .to = "opening"},
            {.id = "mill.leave", .to = end_conversation},
        }},
        {.id = "mill.builders", .effects = {set(builders_done, day), add(builders_done, 5)}, .to = end_conversation},
        {.id = "opening", .speaker = "mayor", .cues = {"music.mill"}, .to = following},
        {.id = "opening.crowd", .branch = {
            {.when = goodwill >= 45 && completed("locket"), .to = "ending.beloved"},
            {.when = year <= 2, .to = "ending.swift"},
            {.to = "ending.settled"},
        }},
        {.id = "ending.beloved", .to = end_story},
        {.id = "ending.swift", .to = end_story},
        {.id = "ending.settled", .to = end_story},
    },
    .goals = {{.id = "mill_turns", .reach = completed("mill"), .open_while = always}},
};

constinit const Story story = {
    .id = "farm",
    .start = "arrival",
    .location = farm,
    .periods = {"morning", "afternoon", "evening"},
    .weekdays = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"},
    .modules = {&calendar, &fields, &wilds, &workshop, &town, &river, &mill},
};

int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
