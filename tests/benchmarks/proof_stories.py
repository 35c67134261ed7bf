"""Stories for the prover, each sound or with one planted softlock."""

import random
from collections.abc import Sequence
from typing import Literal

from measure import Game

Income = Literal["always", "unlocked", "none"]

PLACES = [f"place{i}" for i in range(8)]
PERIODS = ["morning", "noon", "evening", "night"]
PEOPLE = 8


def module(name: str, **fields: list[str]) -> str:
    listed = "".join(
        f".{key} = {{\n{''.join(value)}}},\n" for key, value in fields.items() if value
    )
    return f'extern constinit const Module {name} = {{.id = "{name}",\n{listed}}};\n'


def way(
    id: str,
    when: Sequence[str] = (),
    effects: Sequence[str] = (),
    to: str = "end_conversation",
    more: str = "",
) -> str:
    guard = f".when = {' && '.join(when)}, " if when else ""
    done = f".effects = {{{', '.join(effects)}}}, " if effects else ""
    return f'{{.id = "{id}", {guard}{more}{done}.to = {to}}},\n'


def conversation(id: str, when: list[str], effects: list[str], person: int) -> tuple[str, str]:
    """An interaction and four nodes: a line that depends on affinity, a menu, and a reply."""
    warm = f'{{.when = liking{person} >= 2, .to = "{id}.warm"}}, {{.to = "{id}.menu"}}'
    choices = way(f"{id}.yes", effects=effects, to=f'"{id}.reply"') + way(f"{id}.later")
    return way(id, when, to=f'"{id}"'), (
        f'{{.id = "{id}", .branch = {{{warm}}}}},\n{{.id = "{id}.warm", .to = following}},\n'
        f'{{.id = "{id}.menu", .choices = {{{choices}}}}},\n'
        f'{{.id = "{id}.reply", .to = end_conversation}},\n'
    )


def quest(
    i: int, dice: random.Random, main: list[int], income: Income, planted: bool, used_keys: set[int]
) -> dict[str, list[str]]:
    """Four stages. Main quests lead to the ending; others may be exclusive or have deadlines."""
    id, person = f"q{i}", dice.randrange(PEOPLE)
    is_main = i in main
    earlier = [j for j in main if j < i] if is_main else list(range(i))
    is_first = income == "unlocked" and i == 0
    needs = dice.sample(earlier, min(len(earlier), dice.choice((0, 1, 1, 2))))
    start = [f'!started("{id}")', *(f'completed("q{j}")' for j in needs)]
    if i % 10 in (6, 7):
        start = [f'!started("{id}")', f'!started("q{i + 1 if i % 10 == 6 else i - 1}")']
    elif i % 20 == 9:
        start = [f'!started("{id}")', f"day <= {dice.randint(3, 9)}"]
    second, third, paid = [], [], []
    if dice.random() < 0.3:
        second.append(f'during("{dice.choice(PERIODS)}")')
    if dice.random() < 0.2:
        second.append(f"liking{person} >= {dice.randint(1, 3)}")
    if dice.random() < 0.4 and not is_first:
        price = dice.randint(5, 50)
        if income != "none" or (needs and len(start) == len(needs) + 1):
            # Without income, a quest costs no more than its own advance.
            third.append(f'has("coin", {price})')
            paid.append(f'take("coin", {price})')
    # Some quests use up a key that an earlier main quest gives.
    givers = [j for j in main if j < i and j % 4 == 0 and j not in used_keys]
    if givers and dice.random() < 0.3:
        used_keys.add(giver := dice.choice(givers))
        third.append(f'has("key{giver}")')
        paid.append(f'take("key{giver}")')
    advance = (
        [f'give("coin", {price + dice.randint(0, 9)})']
        if income == "none" and "coin" in "".join(paid)
        else []
    )
    reward = [f'give("coin", {dice.randint(5, 30)})', f"add(liking{person}, 1)"]
    reward += [f'give("key{i}")'] if i % 4 == 0 else []
    steps = [
        (start, advance),
        ([f'at_stage("{id}.s1")', *second], ["advance_time()"]),
        ([f'at_stage("{id}.s2")', *third], paid),
        ([f'at_stage("{id}.s3")'], reward),
    ]
    parts = [
        conversation(
            f"{id}.t{n}",
            [f'at("{dice.choice(PLACES)}")', *when],
            [*effects, f'set_stage("{id}.s{n}")'],
            person,
        )
        for n, (when, effects) in enumerate(steps, 1)
    ]
    stages = "".join(f'{{.id = "{id}.s{n}"}}, ' for n in (1, 2, 3))
    stages += f'{{.id = "{id}.s4", .outcome = Outcome::completed}}'
    if planted:
        stages += f', {{.id = "{id}.lost", .outcome = Outcome::failed}}'
        parts.append(
            conversation(f"{id}.betray", [f'at_stage("{id}.s3")'], [f'set_stage("{id}.lost")'], 0)
        )
    return {
        "items": [f'{{.id = "key{i}"}},\n'] if i % 4 == 0 else [],
        "quests": [f'{{.id = "{id}", .stages = {{{stages}}}}},\n'],
        "interactions": [part[0] for part in parts],
        "nodes": [part[1] for part in parts],
    }


def town(main: list[int], income: Income, can_offend: bool) -> str:
    interactions = [
        way(f"go.{place}.{other}", [f'at("{place}")'], [f'move_to("{other}")'])
        for i, place in enumerate(PLACES)
        for other in (PLACES[i - 1], PLACES[(i + 1) % len(PLACES)])
    ]
    interactions.append(way("wait", effects=["advance_time()"]))
    for person in range(PEOPLE):
        effects = [f"add(liking{person}, 1)", "advance_time()"]
        interactions.append(way(f"chat{person}", [f'at("{PLACES[person]}")'], effects))
        if can_offend:
            effects = [f"subtract(liking{person}, 1)"]
            interactions.append(way(f"tease{person}", [f'at("{PLACES[person]}")'], effects))
    if income != "none":
        when = ['at("place2")', '!during("night")'] + ['completed("q0")'] * (income == "unlocked")
        interactions.append(way("work", when, ['give("coin", 5)', "advance_time()"]))
    interactions.append(way("finale", [f'completed("q{i}")' for i in main], to="end_story"))
    return module(
        "town",
        variables=[f"liking{person}, " for person in range(PEOPLE)],
        locations=[f'{{.id = "{place}"}}, ' for place in PLACES],
        items=['{.id = "coin", .limit = 999, .clamped = true}'],
        interactions=interactions,
    )


def sandbox(
    count: int,
    income: Income = "always",
    planted: bool = False,
    can_offend: bool = True,
    seed: int = 1,
) -> Game:
    """`income` is "always", "unlocked" by the first quest, or "none"."""
    dice = random.Random(seed)
    main = [i for i in range(count) if i % 2 == 0 and i % 10 != 6]
    used_keys: set[int] = set()
    broken = main[len(main) // 2] if planted else None
    quests = [quest(i, dice, main, income, i == broken, used_keys) for i in range(count)]
    modules = {"town": town(main, income, can_offend)}
    for first in range(0, count, 25):
        batch = quests[first : first + 25]
        fields = {key: [part for each in batch for part in each[key]] for key in batch[0]}
        modules[f"m{first}"] = module(f"m{first}", **fields)
    shared = "".join(
        f'constexpr Variable liking{i}{{"liking{i}", 0, '
        f"{{.min = -5, .max = 5, .clamped = true}}}};\n"
        for i in range(PEOPLE)
    )
    periods = ", ".join(f'"{period}"' for period in PERIODS)
    return Game(modules, f'.location = "place0", .periods = {{{periods}}}', shared)


def independent(count: int, planted: bool = False) -> Game:
    def step(i: int, n: int) -> str:
        when = f'at_stage("q{i}.s{n - 1}")' if n > 1 else f'!started("q{i}")'
        return way(f"q{i}.t{n}", [when], [f'set_stage("q{i}.s{n}")'])

    def stages(i: int) -> str:
        open_stages = "".join(f'{{.id = "q{i}.s{n}"}}, ' for n in range(1, 4))
        lost = ', {.id = "q0.lost", .outcome = Outcome::failed}' if planted and i == 0 else ""
        return f'{open_stages}{{.id = "q{i}.s4", .outcome = Outcome::completed}}{lost}'

    interactions = [step(i, n) for i in range(count) for n in range(1, 5)]
    interactions.append(way("finale", [f'completed("q{i}")' for i in range(count)], to="end_story"))
    interactions.append(way("wait"))
    if planted:
        interactions.append(way("betray", ['at_stage("q0.s2")'], ['set_stage("q0.lost")']))
    quests = [f'{{.id = "q{i}", .stages = {{{stages(i)}}}}},\n' for i in range(count)]
    return Game({"m": module("m", quests=quests, interactions=interactions)}, ".start = {}")


def independent_promela(count: int) -> str:
    """The same quests for SPIN, which checks only that no state is a deadlock."""
    steps = "".join(f":: d_step {{ q[{i}] < 4 -> q[{i}]++ }}\n" for i in range(count))
    done = " && ".join(f"q[{i}] == 4" for i in range(count))
    return f"byte q[{count}];\nactive proctype play() {{\ndo\n{steps}:: {done} -> break\nod\n}}\n"


def chapter(number: int, chapters: int, dice: random.Random, planted: bool) -> str:
    def target(node: int) -> str:
        if node < 500:
            return f'"c{number}.n{node}"'
        return f'"c{number + 1}.n0"' if number + 1 < chapters else "end_story"

    def flag() -> str:
        return f"carried{dice.randrange(20)}" if dice.random() < 0.2 else f"f{dice.randrange(12)}"

    def guard() -> str:
        if dice.random() < 0.3:
            return f"n{dice.randrange(4)} {dice.choice(('>=', '<'))} {dice.randint(1, 3)}"
        return dice.choice(("", "", "!")) + flag()

    def effect() -> str:
        if dice.random() < 0.3:
            return f"add(n{dice.randrange(4)}, {dice.choice((1, 1, -1))})"
        return f"set({flag()}, {dice.choice(('true', 'true', 'false'))})"

    def choice(node: int, k: int) -> str:
        when = [guard() for _ in range(dice.choice((1, 1, 2)))] if k and dice.random() < 0.4 else []
        effects = [effect()] if dice.random() < 0.25 else []
        return way(
            f"c{number}.n{node}.o{k}",
            when,
            effects,
            target(node + (dice.randint(2, 6) if k else 1)),
        )

    nodes = []
    for node in range(500):
        exit = f".to = {target(node + 1)}"
        if planted and node == 250:
            trap = way("trap.enter", ["f1", "carried3"], to='"trap"')
            exit = f".choices = {{{choice(node, 0)}{trap}}}"
            wait, leave = way("trap.wait", to='"trap"'), way("trap.leave", ["f2"], to=target(251))
            nodes.append(f'{{.id = "trap", .choices = {{{wait}{leave}}}}},\n')
        elif dice.random() < 0.4:
            exit = f".choices = {{{''.join(choice(node, k) for k in range(dice.choice((2, 3))))}}}"
        elif dice.random() < 0.1:
            arms = f"{{.when = {guard()}, .to = {target(node + 2)}}}, {{.to = {target(node + 1)}}}"
            exit = f".branch = {{{arms}}}"
        nodes.append(f'{{.id = "c{number}.n{node}", {exit}}},\n')
    counter = "0, {.min = 0, .max = 5, .clamped = true}"
    own = {f"f{i}": "false" for i in range(12)} | {f"n{i}": counter for i in range(4)}
    declared = "".join(
        f'constexpr Variable {name}{{"c{number}.{name}", {value}}};\n'
        for name, value in own.items()
    )
    listed = [f"{name}, " for name in own] + [f"carried{i}, " for i in range(20)] * (number == 0)
    return declared + module(f"c{number}", variables=listed, nodes=nodes)


def branching(chapters: int, planted: bool = False) -> Game:
    dice = random.Random(1)
    modules = {
        f"c{i}": chapter(i, chapters, dice, planted and i == chapters // 2) for i in range(chapters)
    }
    shared = "".join(f'constexpr Variable carried{i}{{"carried{i}", false}};\n' for i in range(20))
    return Game(modules, '.start = "c0.n0"', shared)
