"""A raising game: stats are trained and people courted, until a deadline picks the ending."""

import random
from collections.abc import Sequence

from measure import Game
from proof_stories import module, way

STATS = ["wit", "grit", "charm", "craft"]
PLACES = ["home", "school", "gym", "cafe", "shop"]
STAGES = 4


def routine() -> list[str]:
    def work(id: str, place: str, energy: int, effects: list[str], when: Sequence[str] = ()) -> str:
        spent = [f"subtract(energy, {energy})", "advance_time()"]
        return way(id, [f'at("{place}")', f"energy >= {energy}", *when], effects + spent)

    return [
        *(way(f"go.{place}", [f'!at("{place}")'], [f'move_to("{place}")']) for place in PLACES),
        way("sleep", ['at("home")'], ["set(energy, 10)", 'advance_to("morning")']),
        way("rest", effects=["add(energy, 2)", "advance_time()"]),
        work("study", "school", 2, ["add(wit, 2)"], ['!on("sun")']),
        work("train", "gym", 3, ["add(grit, 3)", "subtract(money, 10)"], ["money >= 10"]),
        work("mingle", "cafe", 2, ["add(charm, 2)", "subtract(wit, 1)"], ['!during("morning")']),
        work("tinker", "home", 2, ["add(craft, 1)"]),
        work("job", "shop", 4, ["add(money, 40)"]),
        way(
            "buy",
            ['at("shop")', "money >= 60", '!has("gift", 5)'],
            ["subtract(money, 60)", 'give("gift")'],
        ),
    ]


def route(person: int, dice: random.Random, top: int) -> tuple[list[str], str]:
    """Each scene asks for more of a stat, and for more love, which gifts buy."""
    id, love = f"p{person}", f"love{person}"
    scenes = [way(f"{id}.gift", ['at("cafe")', 'has("gift")'], ['take("gift")', f"add({love}, 5)"])]
    for stage in range(1, STAGES + 1):
        before = f'at_stage("{id}.s{stage - 1}")' if stage > 1 else f'!started("{id}")'
        when = [before, f'at("{dice.choice(PLACES)}")', f"{love} >= {top * (stage - 1) // 8}"]
        when.append(f"{dice.choice(STATS)} >= {top * stage // STAGES}")
        scenes.append(
            way(f"{id}.t{stage}", when, [f'set_stage("{id}.s{stage}")', "advance_time()"])
        )
    stages = "".join(f'{{.id = "{id}.s{n}"}}, ' for n in range(1, STAGES))
    stages += f'{{.id = "{id}.s{STAGES}", .outcome = Outcome::completed}}'
    return scenes, f'{{.id = "{id}", .stages = {{{stages}}}}},\n'


def school(days: int, people: int, planted: bool = False) -> Game:
    """The planted softlock is a detention that only the fit can leave."""
    dice = random.Random(1)
    top = min(90, days * 2 // 3)
    routes = [route(person, dice, top) for person in range(people)]
    endings = [[f"{stat} >= {top}" for stat in STATS[:3]] + [f"money >= {days * 5}"]]
    endings += [[f'completed("p{person}")'] for person in range(people)]
    endings += [[f"wit >= {top}", "wit > grit"], []]
    arms = "".join(
        f"{{.when = {' && '.join(when) or 'always'}, .to = end_story}}, " for when in endings
    )
    interactions = routine() + [scene for scenes, _ in routes for scene in scenes]
    interactions.append(way("exam", [f"day >= {days}"], to='"exam"', more=".automatic = true, "))
    nodes = [f'{{.id = "exam", .branch = {{{arms}}}}},\n']
    if planted:
        interactions.append(way("prank", [f"wit >= {top}", f"craft >= {top // 2}"], to='"held"'))
        choices = way("held.wait", to='"held"') + way("held.climb", ["grit >= 10"])
        nodes.append(f'{{.id = "held", .choices = {{{choices}}}}},\n')
    ranges = {name: (0, 100) for name in STATS + [f"love{i}" for i in range(people)]}
    ranges |= {"energy": (10, 10), "money": (100, 9999)}
    shared = "".join(
        f'constexpr Variable {name}{{"{name}", {first}, '
        f"{{.min = 0, .max = {most}, .clamped = true}}}};\n"
        for name, (first, most) in ranges.items()
    )
    town = module(
        "town",
        variables=[f"{name}, " for name in ranges],
        locations=[f'{{.id = "{place}"}}, ' for place in PLACES],
        items=['{.id = "gift", .limit = 5}'],
        quests=[quest for _, quest in routes],
        interactions=interactions,
        nodes=nodes,
    )
    calendar = '.periods = {"morning", "noon", "evening"}, '
    calendar += '.weekdays = {"mon", "tue", "wed", "thu", "fri", "sat", "sun"}'
    return Game({"town": town}, f'.location = "home", {calendar}', shared)
