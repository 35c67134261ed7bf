"""One-line mistakes of the kind that teams ship, and the finding that each must bring."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Slip:
    """`before` occurs once in GAME.cpp and becomes `after`; the RPG's generator takes `name`.

    `finding` is "RULE SUBJECT". A slip may bring other findings too.
    """

    game: str
    name: str
    before: str
    after: str
    finding: str


SLIPS: list[Slip] = [
    Slip(
        "school",
        "price_raised",
        "subtract(money, 150)",
        "subtract(money, 180)",
        "out-of-range shop.shoes",
    ),
    # Needs two routes played to their confessions, after day 120.
    Slip(
        "school",
        "two_timing",
        '{.id = "mei.yes", .when = single,',
        '{.id = "mei.yes",',
        "broken-invariant aoi_is_the_only_one",
    ),
    # Each stat can reach 999, but the year is too short for all five.
    Slip(
        "school",
        "year_too_short",
        "all_round = 500",
        "all_round = 999",
        "unreachable-goal polymath",
    ),
    # A collapse just before the finals sleeps through their day.
    Slip("school", "finals_missed", "day >= 194", "day == 194", "stuck-quest scholarship"),
    Slip("farm", "price_raised", "take(gold, 250)", "take(gold, 300)", "missing-item ranch.hen"),
    # The frost was written before there was a second field.
    Slip(
        "farm",
        "frost_forgets_field",
        '{set(north, "none"), set(south, "none")}',
        '{set(north, "none")}',
        "broken-invariant nothing_grows_in_winter",
    ),
    # The only millstone lies at the bottom of the mine, behind both upgrades of the pick.
    Slip(
        "farm",
        "millstone_sold",
        '{.id = "sell.done",',
        '{.id = "sell.millstone", .when = has("millstone"), '
        '.effects = {take("millstone"), give(gold, 500)}, .to = "store"}, {.id = "sell.done",',
        "softlock sell.millstone",
    ),
    # Copper now lies deeper than a player can go without a copper pick.
    Slip("farm", "copper_too_deep", "depth >= 3,", "depth >= 11,", "uncompletable-quest mill"),
    Slip(
        "inquest",
        "free_cab",
        '{.id = "road.cab", .when = shillings >= 3,',
        '{.id = "road.cab",',
        "out-of-range road.cab",
    ),
    Slip(
        "inquest",
        "wrong_flag",
        "set(doctor_alibi, true)",
        "set(heir_alibi, true)",
        "never-available landlord.round",
    ),
    # The result comes in time only if the glass is sent on the first day.
    Slip("inquest", "slow_lab", "add(lab_ready, 2)", "add(lab_ready, 5)", "lost-goal poison_named"),
    # A player who proves poison but suspects nobody has nothing to say to the coroner.
    Slip(
        "inquest",
        "nobody_to_accuse",
        '{.id = "accuse.nobody",',
        '{.id = "accuse.nobody", .when = !morphine,',
        "dead-end inquest.name",
    ),
    # One shop charges more for a potion than its guard asks.
    Slip("rpg", "price_raised", "", "", "missing-item z30.p0.shop.potion"),
    # A shop buys the key to a zone that the main road crosses.
    Slip("rpg", "key_sold", "", "", "softlock z35.p0.shop.old_key"),
    # A lead in the seventh chapter waits for the stage that it sets itself.
    Slip("rpg", "wrong_stage", "", "", "uncompletable-quest q06"),
    # A late talk brings down the bridge to the last region, which the player must cross again.
    Slip("rpg", "bridge_falls", "", "", "softlock z47.p1"),
]
