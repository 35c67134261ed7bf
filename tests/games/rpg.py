"""Writes an open-world RPG in the style of Andor's Trail: rpg.py OUT [SLIP].

Zones are numbered in the order in which a player can open them. Whatever opens a zone lies in
earlier zones and cannot be failed, no door locks again, and monsters always drop gold, so the game
can be finished from anywhere. A slip changes one line of the output.
"""

import random
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

SEED = 12
ZONES = 50
PEOPLE_PER_ZONE = 4
ZONES_PER_FILE = 2
ZONES_PER_TIER = 10
SIDE_QUESTS = 52
SLIPS = ("price_raised", "key_sold", "wrong_stage", "bridge_falls")

LEAVE = "end_conversation"
RETURN = "return_to_caller"
KEYWORDS = (LEAVE, RETURN, "end_story")


def braces(parts: Sequence[str]) -> str:
    return "{" + ", ".join(parts) + "}"


def block(parts: Sequence[str], indent: int) -> str:
    lines = "".join(f"{' ' * (indent + 4)}{part},\n" for part in parts)
    return "{\n" + lines + " " * indent + "}"


def step(head: Sequence[str], effects: Sequence[str], to: str) -> str:
    fields = [part for part in head if part]
    if effects:
        fields.append(f".effects = {braces(effects)}")
    return braces([*fields, f".to = {to}" if to in KEYWORDS else f'.to = "{to}"'])


def choice(name: str, to: str, when: str = "", do: Sequence[str] = (), once: bool = False) -> str:
    head = [f'.id = "{name}"', when and f".when = {when}", ".once = true" if once else ""]
    return step(head, do, to)


def arm(to: str, when: str = "", do: Sequence[str] = ()) -> str:
    return step([when and f".when = {when}"], do, to)


def draw(weight: int, to: str, do: Sequence[str] = ()) -> str:
    return step([f".weight = {weight}"], do, to)


def fork(name: str, kind: str, ways: Sequence[str], speaker: str = "") -> str:
    """A node whose exit is `choices`, `branch` or `random`."""
    voice = f'.speaker = "{speaker}", ' if speaker else ""
    return f'{{.id = "{name}", {voice}.{kind} = {block(ways, 8)}}}'


def line(name: str, to: str, do: Sequence[str] = (), speaker: str = "") -> str:
    return step([f'.id = "{name}"', speaker and f'.speaker = "{speaker}"'], do, to)


def call(name: str, callee: str, to: str) -> str:
    return step([f'.id = "{name}"', f'.call = "{callee}"'], (), to)


def has(item: str, count: int = 1) -> str:
    return f'has("{item}", {count})'


def give(item: str, count: int = 1) -> str:
    return f'give("{item}", {count})'


def take(item: str, count: int = 1) -> str:
    return f'take("{item}", {count})'


def at_stage(stage: str) -> str:
    return f'at_stage("{stage}")'


def set_stage(stage: str) -> str:
    return f'set_stage("{stage}")'


@dataclass
class Module:
    name: str
    variables: list[str] = field(default_factory=list)
    characters: list[str] = field(default_factory=list)
    locations: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    quests: list[str] = field(default_factory=list)
    interactions: list[str] = field(default_factory=list)
    nodes: list[str] = field(default_factory=list)
    invariants: list[str] = field(default_factory=list)
    goals: list[str] = field(default_factory=list)

    def source(self) -> str:
        lists = [
            f".{kind} = {block(entries, 4)}"
            for kind, entries in vars(self).items()
            if kind != "name" and entries
        ]
        body = block([f'.id = "{self.name}"', *lists], 0)
        return f"extern constinit const Module {self.name} = {body};\n"


@dataclass
class Zone:
    number: int
    module: Module
    spoils: list[tuple[str, list[str]]] = field(default_factory=list)
    """What a kill here also does, as a guard and effects; the first that holds is taken."""

    @property
    def name(self) -> str:
        return self.module.name

    @property
    def here(self) -> str:
        return f'at("{self.name}")'

    @property
    def fight(self) -> str:
        return f"fight{self.number // ZONES_PER_TIER}"


@dataclass
class Person:
    name: str
    zone: Zone
    topics: list[str] = field(default_factory=list)
    greetings: list[tuple[str, str]] = field(default_factory=list)

    @property
    def hub(self) -> str:
        return f"{self.name}.hub"


@dataclass
class Quest:
    name: str
    giver: Person
    reach: int
    """The quest uses only zones below this number."""
    main: bool
    needs: str = ""
    prize: list[str] = field(default_factory=list)

    def at(self, stage: str) -> str:
        return at_stage(f"{self.name}.{stage}")

    def to(self, stage: str) -> str:
        return set_stage(f"{self.name}.{stage}")


class World:
    def __init__(self, slip: str | None) -> None:
        self.slip = slip
        self.dice = random.Random(SEED)
        self.core = Module("core")
        self.declarations: list[str] = []
        self.zones = [Zone(n, Module(f"z{n:02}")) for n in range(ZONES)]
        self.people = [
            Person(f"{zone.name}.p{n}", zone) for zone in self.zones for n in range(PEOPLE_PER_ZONE)
        ]
        self.quests: list[Quest] = []
        self.escorts: list[Quest] = []

    # Small parts. Every draw uses `random()`, whose sequence Python keeps from version to version.

    def roll(self, low: int, high: int) -> int:
        return low + int(self.dice.random() * (high - low + 1))

    def zone_below(self, reach: int) -> Zone:
        return self.zones[self.roll(max(0, reach - 7), reach - 1)]

    def person_below(self, reach: int, *others: Person) -> Person:
        while True:
            first = self.zone_below(reach).number * PEOPLE_PER_ZONE
            person = self.people[first + self.roll(0, PEOPLE_PER_ZONE - 1)]
            if all(person is not other for other in others):
                return person

    def variable(self, module: Module, name: str, rest: str) -> str:
        self.declarations.append(f'constexpr Variable {name}{{"{name}", {rest}}};')
        module.variables.append(name)
        return name

    def item(self, quest: Quest, name: str, limit: int = 1) -> str:
        item = f"{quest.name}.{name}"
        quest.giver.zone.module.items.append(f'{{.id = "{item}", .limit = {limit}}}')
        return item

    def speech(self, person: Person, name: str, to: str, do: Sequence[str] = ()) -> str:
        """One to four lines, of which the first has the effects."""
        names = [name, *(f"{name}.{n}" for n in range(1, self.roll(1, 4)))]
        for this, after in zip(names, [*names[1:], to]):
            effects = do if this == name else ()
            person.zone.module.nodes.append(line(this, after, effects, person.name))
        return name

    def topic(
        self, person: Person, name: str, when: str, do: Sequence[str] = (), to: str = ""
    ) -> None:
        person.topics.append(choice(name, self.speech(person, name, to or person.hub, do), when))

    def menu(self, person: Person, name: str, ways: Sequence[str]) -> str:
        person.zone.module.nodes.append(fork(name, "choices", ways, person.name))
        return name

    def spot(self, zone: Zone, name: str, when: str, do: Sequence[str]) -> None:
        zone.module.interactions.append(choice(name, name, f"{zone.here} && {when}"))
        zone.module.nodes.append(line(name, LEAVE, do))

    def duel(self, zone: Zone, name: str, spoils: Sequence[str]) -> str:
        zone.module.nodes += [
            call(name, zone.fight, f"{name}.over"),
            fork(f"{name}.over", "branch", [arm(f"{name}.won", "won"), arm(LEAVE)]),
            line(f"{name}.won", LEAVE, spoils),
        ]
        return name

    # What all quests share.

    def offer(
        self, quest: Quest, stages: Sequence[str] = (), do: Sequence[str] = (), fails: bool = False
    ) -> None:
        name, giver = quest.name, quest.giver
        entries = [f'{{.id = "{name}.{stage}"}}' for stage in ("asked", *stages)]
        entries.append(f'{{.id = "{name}.done", .outcome = Outcome::completed}}')
        giver.greetings.append((f'completed("{name}")', f"{name}.grateful"))
        if fails:
            entries.append(f'{{.id = "{name}.failed", .outcome = Outcome::failed}}')
            giver.greetings.append((f'failed("{name}")', f"{name}.bitter"))
        giver.zone.module.quests.append(f'{{.id = "{name}", .stages = {block(entries, 8)}}}')
        accepted = self.speech(giver, f"{name}.accepted", LEAVE, [quest.to("asked"), *do])
        details = self.speech(giver, f"{name}.details", f"{name}.decide")
        ways = [
            choice(f"{name}.accept", accepted),
            choice(f"{name}.details", details),
            choice(f"{name}.decline", giver.hub),
        ]
        when = f'!started("{name}")' + (f" && {quest.needs}" if quest.needs else "")
        self.topic(giver, f"{name}.offer", when, to=self.menu(giver, f"{name}.decide", ways))
        self.topic(giver, f"{name}.remind", quest.at("asked"))

    def rewards(self, quest: Quest) -> list[str]:
        gold = give("gold", 20 + 10 * quest.reach)
        return [quest.to("done"), gold, f"add(xp, {5 * quest.reach})", *quest.prize]

    def hand_in(
        self, quest: Quest, when: str, do: Sequence[str] = (), person: Person | None = None
    ) -> None:
        self.topic(person or quest.giver, f"{quest.name}.finish", when, [*do, *self.rewards(quest)])

    # The kinds of quest.

    def fetch(self, quest: Quest) -> None:
        relic = self.item(quest, "relic")
        self.offer(quest, ["found"])
        found = [give(relic), quest.to("found")]
        self.spot(self.zone_below(quest.reach), f"{quest.name}.search", quest.at("asked"), found)
        self.hand_in(quest, has(relic), [take(relic)])

    def deliver(self, quest: Quest) -> None:
        parcel = self.item(quest, "parcel")
        receiver = self.person_below(quest.reach, quest.giver)
        self.offer(quest, ["delivered"], [give(parcel)], fails=not quest.main)
        handed = [take(parcel), quest.to("delivered")]
        self.topic(receiver, f"{quest.name}.hand_over", quest.at("asked"), handed)
        self.hand_in(quest, quest.at("delivered"))
        if not quest.main:
            fence = self.person_below(quest.reach, quest.giver, receiver)
            sold = [take(parcel), give("gold", 150), quest.to("failed"), "subtract(renown, 2)"]
            self.topic(fence, f"{quest.name}.fence", has(parcel), sold)

    def drops(self, quest: Quest) -> None:
        count = self.roll(3, 10)
        trophy = self.item(quest, "trophy", count)
        self.offer(quest)
        wanted = f"{quest.at('asked')} && !{has(trophy, count)}"
        self.zone_below(quest.reach).spoils.append((wanted, [give(trophy)]))
        self.hand_in(quest, has(trophy, count), [take(trophy, count)])

    def cull(self, quest: Quest) -> None:
        count = self.roll(5, 20)
        kills = self.variable(quest.giver.zone.module, f"{quest.name}_kills", "0")
        self.offer(quest)
        wanted = f"{quest.at('asked')} && {kills} < {count}"
        self.zone_below(quest.reach).spoils.append((wanted, [f"add({kills}, 1)"]))
        self.hand_in(quest, f"{quest.at('asked')} && {kills} >= {count}")

    def bounty(self, quest: Quest) -> None:
        lair, name = self.zone_below(quest.reach), f"{quest.name}.lair"
        self.offer(quest, ["slain"])
        self.duel(lair, name, [quest.to("slain")])
        lair.module.interactions.append(choice(name, name, f"{lair.here} && {quest.at('asked')}"))
        self.hand_in(quest, quest.at("slain"))

    def escort(self, quest: Quest) -> None:
        quest.needs = "!escorting"
        self.offer(quest, do=["set(escorting, true)"], fails=True)
        self.escorts.append(quest)
        host = self.person_below(quest.reach, quest.giver)
        self.hand_in(quest, quest.at("asked"), ["set(escorting, false)"], host)
        holds = f"!{quest.at('asked')} || escorting"
        self.core.invariants.append(f'{{.id = "{quest.name}.follows", .holds = {holds}}}')

    def factions(self, quest: Quest) -> None:
        rival = self.new_quest(quest.reach, False, quest.giver)
        banner = self.item(quest, "banner")
        sought = f"({quest.at('asked')} || {rival.at('asked')}) && !{has(banner)}"
        self.spot(self.zone_below(quest.reach), f"{quest.name}.seize", sought, [give(banner)])
        for side, other, lean in ((quest, rival, "add"), (rival, quest, "subtract")):
            self.offer(side, fails=True)
            sworn = [take(banner), other.to("failed"), f"{lean}(crown, 1)"]
            self.hand_in(side, f"{side.at('asked')} && {has(banner)}", sworn)
        holds = f'!completed("{quest.name}") || !completed("{rival.name}")'
        self.core.invariants.append(f'{{.id = "{quest.name}.one_side", .holds = {holds}}}')

    def persuade(self, quest: Quest) -> None:
        name, price = quest.name, 50 + 10 * quest.reach
        official = self.person_below(quest.reach, quest.giver)
        self.offer(quest, ["agreed"])
        agrees = self.speech(official, f"{name}.agrees", LEAVE, [quest.to("agreed")])
        refuses = self.speech(official, f"{name}.refuses", LEAVE)
        odds = [draw(1, agrees), draw(2, refuses)]
        official.zone.module.nodes.append(fork(f"{name}.glare", "random", odds))
        ways = [
            choice(f"{name}.bribe", agrees, has("gold", price), [take("gold", price)]),
            choice(f"{name}.reason", agrees, f"renown >= {1 + quest.reach // 8}"),
            choice(f"{name}.threaten", f"{name}.glare", do=["subtract(renown, 1)"], once=True),
            choice(f"{name}.withdraw", official.hub),
        ]
        haggle = self.menu(official, f"{name}.haggle", ways)
        self.topic(official, f"{name}.plead", quest.at("asked"), to=haggle)
        self.hand_in(quest, quest.at("agreed"))

    def riddle(self, quest: Quest) -> None:
        name, sage = quest.name, self.person_below(quest.reach, quest.giver)
        module = sage.zone.module
        tries = self.variable(module, f"{name}_tries", "0, {.min = 0, .max = 3}")
        self.offer(quest, ["solved"], fails=True)
        right = self.speech(sage, f"{name}.right", LEAVE, [quest.to("solved")])
        wrong = self.speech(sage, f"{name}.wrong", LEAVE, [f"add({tries}, 1)"])
        banished = self.speech(sage, f"{name}.banished", LEAVE, [quest.to("failed")])
        arms = [arm(right, f'answer == "{name}"'), arm(wrong, f"{tries} < 2"), arm(banished)]
        module.nodes += [
            step([f'.id = "{name}.ask"', ".input = answer"], (), f"{name}.judge"),
            fork(f"{name}.judge", "branch", arms),
        ]
        self.topic(sage, f"{name}.riddle", quest.at("asked"), to=f"{name}.ask")
        self.hand_in(quest, quest.at("solved"))

    def vault(self, quest: Quest) -> None:
        name, key, hoard = quest.name, self.item(quest, "key"), self.item(quest, "hoard")
        keeper = self.person_below(quest.reach, quest.giver)
        self.offer(quest, ["key", "opened"])
        self.topic(keeper, f"{name}.borrow", quest.at("asked"), [give(key), quest.to("key")])
        opened = [take(key), give(hoard), quest.to("opened")]
        self.spot(self.zone_below(quest.reach), f"{name}.unlock", has(key), opened)
        self.hand_in(quest, has(hoard), [take(hoard)])

    def rumour(self, quest: Quest) -> None:
        stages = [f"lead{n}" for n in range(self.roll(3, 5))]
        self.offer(quest, stages)
        for before, after in zip(["asked", *stages], stages):
            if quest.main and after == "lead2" and self.slip == "wrong_stage":
                before = after
            teller = self.person_below(quest.reach, quest.giver)
            self.topic(teller, f"{quest.name}.{after}", quest.at(before), [quest.to(after)])
        self.hand_in(quest, quest.at(stages[-1]))

    def barter(self, quest: Quest) -> None:
        wares = [self.item(quest, f"ware{n}") for n in range(self.roll(3, 4))]
        self.offer(quest, do=[give(wares[0])])
        for old, new in zip(wares, wares[1:]):
            trader = self.person_below(quest.reach, quest.giver)
            self.topic(trader, f"{new}.swap", has(old), [take(old), give(new)])
        self.hand_in(quest, has(wares[-1]), [take(wares[-1])])

    def courier(self, quest: Quest) -> None:
        name, module = quest.name, quest.giver.zone.module
        due = self.variable(module, f"{name}_due", "0")
        self.offer(quest, do=[f"set({due}, day)", f"add({due}, 3)"], fails=True)
        self.hand_in(quest, quest.at("asked"), person=self.person_below(quest.reach, quest.giver))
        late = f".when = {quest.at('asked')} && day > {due}"
        head = [f'.id = "{name}.late"', late, ".automatic = true"]
        module.interactions.append(step(head, (), f"{name}.late"))
        module.nodes.append(line(f"{name}.late", LEAVE, [quest.to("failed")]))

    def theft(self, quest: Quest) -> None:
        name, giver = quest.name, quest.giver
        self.offer(quest, fails=True)
        heard = [self.variable(giver.zone.module, f"{name}_heard{n}", "false") for n in range(3)]
        for n, flag in enumerate(heard):
            witness, when = self.person_below(quest.reach, giver), f"{quest.at('asked')} && !{flag}"
            self.topic(witness, f"{name}.witness{n}", when, [f"set({flag}, true)"])
        right = self.speech(giver, f"{name}.caught", LEAVE, self.rewards(quest))
        wrong = self.speech(giver, f"{name}.innocent", LEAVE, [quest.to("failed")])
        ways = [
            choice(f"{name}.name_thief", right, " && ".join(heard)),
            choice(f"{name}.name_beggar", wrong, heard[0]),
            choice(f"{name}.not_yet", giver.hub),
        ]
        accuse = self.menu(giver, f"{name}.accuse", ways)
        self.topic(giver, f"{name}.report", quest.at("asked"), to=accuse)

    # The world.

    def new_quest(self, reach: int, main: bool, *not_from: Person) -> Quest:
        quest = Quest(f"q{len(self.quests):02}", self.person_below(reach, *not_from), reach, main)
        self.quests.append(quest)
        return quest

    def rules(self) -> None:
        core = self.core
        for name, rest in (
            ("hero", '""'),
            ("answer", '""'),
            ("hardcore", "false, {.host = true}"),
            ("health", "20, {.min = 0, .max = 20, .clamped = true}"),
            ("xp", "0"),
            ("weapon", "0, {.min = 0, .max = 5}"),
            ("renown", "0, {.min = -10, .max = 30, .clamped = true}"),
            ("crown", "0, {.min = -9, .max = 9}"),
            ("won", "false"),
            ("escorting", "false"),
        ):
            self.variable(core, name, rest)
        core.items += [
            '{.id = "gold", .initial = 12, .limit = 99999, .clamped = true}',
            '{.id = "potion", .limit = 9}',
            '{.id = "pelt", .limit = 99, .clamped = true}',
        ]
        drink = [take("potion"), "add(health, 10)"]
        core.interactions.append(choice("drink", LEAVE, f"{has('potion')} && health < 20", drink))
        core.nodes += [
            line("wake", "wake.name"),
            step(['.id = "wake.name", .input = hero'], (), LEAVE),
        ]
        for tier in range(ZONES // ZONES_PER_TIER):
            name = f"fight{tier}"
            ways = [
                choice(f"{name}.attack", f"{name}.odds"),
                choice(f"{name}.drink", name, has("potion"), drink),
                choice(f"{name}.flee", RETURN, do=["set(won, false)"]),
            ]
            ready = f"weapon > {tier} || xp >= {600 * (tier + 1)}"
            hurt = [f"subtract(health, {3 + 2 * tier})"]
            win = f"{name}.win"
            spoils = ["set(won, true)", give("gold", 5 + 10 * tier), f"add(xp, {2 + 3 * tier})"]
            core.nodes += [
                fork(name, "choices", ways),
                fork(f"{name}.odds", "branch", [arm(f"{name}.easy", ready), arm(f"{name}.hard")]),
                fork(f"{name}.easy", "random", [draw(4, win), draw(1, f"{name}.hit", hurt)]),
                fork(f"{name}.hard", "random", [draw(1, win), draw(2, f"{name}.hit", hurt)]),
                fork(f"{name}.hit", "branch", [arm("death", "health == 0"), arm(name)]),
                line(win, RETURN, spoils),
            ]

    def death(self) -> None:
        lost = [
            arm("death.home", quest.at("asked"), [quest.to("failed"), "set(escorting, false)"])
            for quest in self.escorts
        ]
        robbed = arm("death.escort", f"hardcore && {has('gold', 50)}", [take("gold", 50)])
        home = ['move_to("z00")', "set(health, 20)", "set(won, false)", "advance_time(2)"]
        self.core.nodes += [
            fork("death", "branch", [robbed, arm("death.escort")]),
            fork("death.escort", "branch", [*lost, arm("death.home")]),
            line("death.home", LEAVE, home),
        ]

    def road(self, start: Zone, end: Zone, when: str = "") -> None:
        guard = start.here + (f" && {when}" if when else "")
        move = [f'move_to("{end.name}")']
        start.module.interactions.append(choice(f"{start.name}.to.{end.name}", LEAVE, guard, move))

    def doors(self) -> None:
        """A chapter of the main story opens every fifth zone; keys and tolls open some others."""
        chapters = [self.fetch, self.cull, self.deliver, self.persuade, self.vault]
        chapters += [self.drops, self.rumour, self.barter, self.bounty]
        needs = ""
        for zone in self.zones[1:]:
            number, when = zone.number, ""
            region = number - number % 5
            parent = self.zones[number - 1 if number == region else self.roll(region, number - 1)]
            if number == region:
                quest = self.new_quest(number, True)
                quest.needs = needs
                when = needs = f'completed("{quest.name}")'
                chapters[number // 5 - 1](quest)
            elif number % 5 == 3:
                key = f"{zone.name}.key"
                zone.module.items.append(f'{{.id = "{key}"}}')
                chest = f"{zone.name}.chest"
                self.spot(self.zone_below(number), chest, f'!visited("{chest}")', [give(key)])
                when = has(key)
            elif number % 10 == 6:
                when = self.variable(zone.module, f"{zone.name}_toll_paid", "false")
                toll = 10 * number
                paid = [take("gold", toll), f"set({when}, true)"]
                self.spot(parent, f"{zone.name}.toll", f"!{when} && {has('gold', toll)}", paid)
            if self.slip == "bridge_falls" and number == 45:
                when += ' && !visited("z47.p1.first")'
            self.road(parent, zone, when)
            self.road(zone, parent)
            if number % 10 == 9 and number < 40:
                inn = self.zones[number - 9]
                self.road(zone, inn)
                self.road(inn, zone, f'visited("{zone.name}.first_sight")')

    def side_quests(self) -> None:
        kinds: list[Callable[[Quest], None]] = [self.fetch, self.deliver, self.drops, self.escort]
        kinds += [self.factions, self.persuade, self.riddle, self.vault, self.cull, self.bounty]
        kinds += [self.rumour, self.barter, self.courier, self.theft]
        for n in range(SIDE_QUESTS):
            quest = self.new_quest(2 + n * (ZONES - 1) // SIDE_QUESTS, False)
            quest.prize = ["add(renown, 1)"]
            if n >= 6 and n % 3 == 0:
                quest.needs = f'completed("{self.quests[-self.roll(3, 6)].name}")'
            kinds[n % len(kinds)](quest)

    def shop(self, person: Person) -> None:
        name, number = f"{person.name}.shop", person.zone.number
        tier, price = number // ZONES_PER_TIER, 15 + number
        cost = 100 * (tier + 1) ** 2
        charged = price + 10 if self.slip == "price_raised" and number == 30 else price
        potion = f"{has('gold', price)} && !{has('potion', 9)}"
        blade = f"weapon <= {tier} && {has('gold', cost)}"
        ways = [
            choice(f"{name}.potion", name, potion, [take("gold", charged), give("potion")]),
            choice(f"{name}.blade", name, blade, [take("gold", cost), f"set(weapon, {tier + 1})"]),
            choice(f"{name}.pelt", name, has("pelt"), [take("pelt"), give("gold", 6 + tier)]),
            choice(f"{name}.done", person.hub),
        ]
        if self.slip == "key_sold" and number == 35:
            key = "z38.key"
            ways.append(choice(f"{name}.old_key", name, has(key), [take(key), give("gold", 40)]))
        person.topics.append(choice(name, self.menu(person, name, ways)))

    def lore(self, person: Person, name: str, depth: int, back: str) -> str:
        """A speech that may lead to further questions, some of them only after a quest."""
        if depth == 0 or self.roll(0, 2) == 0:
            return self.speech(person, name, back)
        menu = f"{name}.more"
        ways = []
        for letter in "abc"[: self.roll(1, 3)]:
            when = ""
            if self.roll(0, 3) == 0:
                test = ("started", "completed", "!failed")[self.roll(0, 2)]
                when = f'{test}("{self.quest_near(person).name}")'
            question = self.lore(person, f"{name}{letter}", depth - 1, menu)
            ways.append(choice(question, question, when))
        ways.append(choice(f"{name}.enough", back))
        return self.speech(person, name, self.menu(person, menu, ways))

    def quest_near(self, person: Person) -> Quest:
        near = [quest for quest in self.quests if abs(quest.reach - person.zone.number) <= 5]
        return near[self.roll(0, len(near) - 1)]

    def talk(self, person: Person) -> None:
        name, module = person.name, person.zone.module
        module.characters.append(f'{{.id = "{name}"}}')
        hours = ' && during("day")' if self.roll(0, 4) == 0 else ""
        module.interactions.append(choice(name, name, person.zone.here + hours))
        for n in range(self.roll(1, 3)):
            subject = self.lore(person, f"{name}.lore{n}", self.roll(1, 2), person.hub)
            person.topics.append(choice(subject, subject))
        arms = [arm(self.speech(person, f"{name}.first", person.hub), f'!visited("{name}.first")')]
        # People greet the hero by the outcome of one quest of their own, the latest.
        latest = person.greetings[-1][1].split(".")[0] if person.greetings else ""
        for when, greeting in person.greetings:
            if greeting.startswith(f"{latest}."):
                arms.append(arm(self.speech(person, greeting, person.hub), when))
        module.nodes.append(fork(name, "branch", [*arms, arm(person.hub)]))
        self.menu(person, person.hub, [*person.topics, choice(f"{name}.bye", LEAVE)])

    def wilderness(self, zone: Zone) -> None:
        name, module = zone.name, zone.module
        module.locations.append(f'{{.id = "{name}"}}')
        sight = f"{name}.first_sight"
        head = [f'.id = "{sight}"', f".when = {zone.here}", ".once = true", ".automatic = true"]
        module.interactions += [
            step(head, (), sight),
            choice(f"{name}.hunt", f"{name}.hunt", zone.here),
        ]
        spoils = [arm(LEAVE, when, do) for when, do in zone.spoils]
        luck = [draw(3, LEAVE), draw(1, LEAVE, [give("pelt")])]
        module.nodes += [
            line(sight, LEAVE),
            call(f"{name}.hunt", zone.fight, f"{name}.spoils"),
            fork(f"{name}.spoils", "branch", [arm(LEAVE, "!won"), *spoils, arm(f"{name}.luck")]),
            fork(f"{name}.luck", "random", luck),
        ]
        if zone.number % 5 == 0:
            self.spot(zone, f"{name}.bed", "always", ["set(health, 20)", "advance_time()"])
            self.shop(self.people[zone.number * PEOPLE_PER_ZONE])

    def finale(self) -> None:
        zone = self.zones[-1]
        seal = self.quests[0].giver
        self.core.items.append('{.id = "seal"}')
        asked = 'visited("z49.first_sight") && !has("seal")'
        self.topic(seal, "finale.seal", asked, [give("seal")])
        zone.module.interactions.append(choice("finale", "finale", f'{zone.here} && has("seal")'))
        endings = [
            arm("ending.crown", "crown >= 3"),
            arm("ending.shadow", "crown <= -3"),
            arm("ending.hero", "renown >= 25"),
            arm("ending.home"),
        ]
        zone.module.nodes += [
            call("finale", zone.fight, "finale.over"),
            fork("finale.over", "branch", [arm("finale.brother", "won"), arm(LEAVE)]),
            line("finale.brother", "finale.fate"),
            fork("finale.fate", "branch", endings),
        ]
        for ending in ("crown", "shadow", "hero", "home"):
            zone.module.nodes.append(line(f"ending.{ending}", "end_story"))
            self.core.goals.append(f'{{.id = "{ending}", .reach = visited("ending.{ending}")}}')
        found = '.reach = visited("finale.brother"), .open_while = always'
        self.core.goals.append(f'{{.id = "brother_found", {found}}}')

    def build(self) -> list[Module]:
        self.rules()
        self.doors()
        self.side_quests()
        self.death()
        self.finale()
        for zone in self.zones:
            self.wilderness(zone)
        for person in self.people:
            self.talk(person)
        return [self.core, *(zone.module for zone in self.zones)]


def write_rpg(folder: Path, slip: str | None) -> None:
    """Writes shared.hpp, main.cpp and the zones' files, with the named slip if there is one."""
    if slip is not None and slip not in SLIPS:
        raise ValueError(f"unknown slip '{slip}'; the slips are {', '.join(SLIPS)}")
    world = World(slip)
    core, *zones = modules = world.build()
    include = '#include "shared.hpp"\n\n'
    files = {
        "shared.hpp": "#pragma once\n\n#include <plotproof/authoring.hpp>\n\n"
        "using namespace plotproof::authoring;\n\n" + "\n".join(world.declarations) + "\n",
        "main.cpp": f"{include}#include <plotproof/gate.hpp>\n\n"
        f"extern const Module {', '.join(zone.name for zone in zones)};\n\n{core.source()}\n"
        'constinit const Story story = {\n    .id = "rpg",\n    .start = "wake",\n'
        '    .location = "z00",\n    .periods = {"day", "night"},\n'
        f"    .modules = {braces([f'&{module.name}' for module in modules])},\n}};\n\n"
        "int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }\n",
    }
    for first in range(0, ZONES, ZONES_PER_FILE):
        sources = [zone.source() for zone in zones[first : first + ZONES_PER_FILE]]
        files[f"zones{first:02}.cpp"] = include + "\n".join(sources)
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[2:] not in ([], *([slip] for slip in SLIPS)):
        sys.exit(f"usage: rpg.py OUT [{' | '.join(SLIPS)}]")
    write_rpg(Path(sys.argv[1]), sys.argv[2] if len(sys.argv) > 2 else None)
