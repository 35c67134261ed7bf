"""The game's state: its conditions, the tests and actions on them, and its events."""

import datetime
import re
from collections.abc import Callable, Iterable

from story_builder import FALSE, TRUE, If, Step, Story, all_of, any_of, at_stage, negate, set_flag

from .data import Definitions, Line, walk

# The conditions that the story leaves out.
UNTRACKED = re.compile(
    r"random$|combat rating$|reputation: |cargo space$|passenger space$|day$|month$|year$"
    r"|ships: |license: "
)
FIRST_DAY = datetime.date(3013, 11, 16)
# How far a counter may go beyond the numbers that it is compared with.
MARGIN = 3


def compared_numbers(lines: Iterable[Line]) -> dict[str, set[int]]:
    """The conditions that are counters, each with the numbers that it is compared with, and 0."""
    numbers: dict[str, set[int]] = {}
    for line in walk(lines):
        if line.is_comparison() and len(line.words) == 3:
            numbers.setdefault(line.words[0], {0}).add(int(line.words[2]))
    return numbers


def tested_names(lines: Iterable[Line]) -> set[str]:
    names = set()
    for line in walk(lines):
        match line.words:
            case ["has" | "not", name, *_]:
                names.add(name)
            case [name, *_] if line.is_comparison():
                names.add(name)
    return names


class World:
    def __init__(self, story: Story, game: Definitions, files: str, end: str, days: bool) -> None:
        self.story = story
        self.game = game
        self.missions = {
            name: mission
            for name, mission in game.missions.items()
            if re.search(files, mission.file)
        }
        # A write to any other condition is left out.
        self.tested = tested_names([*self.missions.values(), *game.conversations.values()]) | {end}
        # The missions that some action fails.
        self.condemned: set[str] = set()
        self._days = days
        self._counters = compared_numbers(
            [*game.missions.values(), *game.events.values(), *game.conversations.values()]
        )
        self._written: set[str] = set()
        self._scheduled: list[str] = []

    def quest(self, mission: str) -> str:
        return self.story.id_for("m", mission)

    def is_active(self, mission: str) -> str:
        return at_stage(self.quest(mission), "active")

    def doomed(self, mission: str) -> str:
        """The flag by which an action fails a mission."""
        return self.story.flag(self.story.id_for("doomed", mission))

    def passing_day(self) -> list[Step]:
        return ["advance_time()"] if self._days else []

    def _variable(self, name: str) -> str:
        id = self.story.id_for("c", name)
        if numbers := self._counters.get(name):
            return self.story.number(id, clamp=(min(numbers) - MARGIN, max(numbers) + MARGIN))
        return self.story.flag(id)

    def holds(self, name: str) -> str:
        variable = self._variable(name)
        return f"({variable} != 0)" if name in self._counters else variable

    def condition(
        self, lines: list[Line], untracked: str, join: Callable[[list[str]], str] = all_of
    ) -> str:
        """`untracked` stands for each test of something that the story leaves out."""
        return join([self._test(line, untracked) for line in lines])

    def _test(self, line: Line, untracked: str) -> str:
        match line.words:
            case ["and", *_]:
                return self.condition(line.children, untracked)
            case ["or", *_]:
                return self.condition(line.children, untracked, any_of)
            case ["never", *_]:
                return FALSE
            case ["has", name, *_]:
                return untracked if UNTRACKED.match(name) else self.holds(name)
            case ["not", name, *_]:
                return untracked if UNTRACKED.match(name) else negate(self.holds(name))
            case [name, *_] if UNTRACKED.match(name):
                return untracked
            case [name, operator, number, *_]:
                return f"({self._variable(name)} {operator} {number})"
        raise ValueError(f"{line.file}: {line.words} is no test")

    def assign(self, name: str, operator: str, amount: int = 1) -> list[Step]:
        if UNTRACKED.match(name) or name not in self.tested:
            return []
        self._written.add(name)
        if name not in self._counters:
            return [set_flag(self._variable(name), amount != 0 and operator not in ("--", "-="))]
        effect = {"=": "set", "++": "add", "+=": "add"}.get(operator, "subtract")
        return [f"{effect}({self._variable(name)}, {amount})"]

    def actions(self, lines: list[Line], mission: str = "") -> list[Step]:
        """What the lines do, where they belong to this mission or to none."""
        return [step for line in lines for step in self._action(line, mission)]

    def _action(self, line: Line, mission: str) -> list[Step]:
        match line.words:
            case ["set", name]:
                return self.assign(name, "=", 1)
            case ["clear", name]:
                return self.assign(name, "=", 0)
            case [name, operator, *amount] if line.is_assignment():
                return self.assign(name, operator, int(float(amount[0])) if amount else 1)
            case ["event", event, delay, *_] if int(delay) > 0:
                return self._schedule(event, int(delay))
            case ["event", event, *_]:
                return self._happen(event)
            case ["fail", *named]:
                return self._fail(named[0] if named else mission, mission)
        return []

    def _fail(self, victim: str, mission: str) -> list[Step]:
        if victim not in self.missions:
            return []
        self.condemned.add(victim)
        if victim == mission:
            return [set_flag(self.doomed(victim))]
        return [If(self.is_active(victim), [set_flag(self.doomed(victim))])]

    def _happen(self, event: str) -> list[Step]:
        lines = self.game.events[event].children if event in self.game.events else []
        return self.assign(f"event: {event}", "=") + self.actions(lines)

    def _pending(self, event: str) -> str:
        return self.story.flag(self.story.id_for("pending", event))

    def _due(self, event: str) -> str:
        return self.story.number(self.story.id_for("due", event))

    def _schedule(self, event: str, delay: int) -> list[Step]:
        if not self._happen(event):
            return []
        if event not in self._scheduled:
            self._scheduled.append(event)
        steps: list[Step] = [set_flag(self._pending(event))]
        if self._days:
            steps += [f"set({self._due(event)}, day)", f"add({self._due(event)}, {delay})"]
        return steps

    def add_scheduled_events(self) -> None:
        for event in self._scheduled:
            is_due = f"(day >= {self._due(event)})" if self._days else TRUE
            self.story.interaction(
                self.story.id_for("event", event),
                all_of([self._pending(event), is_due]),
                [set_flag(self._pending(event), False), *self._happen(event)],
                automatic=self._days,
            )

    def add_dated_events(self) -> None:
        for name, event in self.game.events.items():
            for date in event.find("date"):
                if steps := self._happen(name):
                    day, month, year = map(int, date.words[1:])
                    due = (datetime.date(year, month, day) - FIRST_DAY).days + 1
                    self.story.interaction(
                        self.story.id_for("date", name),
                        f"(day >= {due})" if self._days else TRUE,
                        steps,
                        once=True,
                        automatic=self._days,
                    )

    def add_other_missions(self) -> None:
        """Lets the player set whatever only the missions that are left out would set."""
        names: set[str] = set()
        for name in self.game.missions.keys() - self.missions.keys():
            names |= self._set_by(name)
        for name in sorted((names & self.tested) - self._written):
            if steps := self.assign(name, "++"):
                id = self.story.id_for("x.elsewhere", name)
                self.story.interaction(id, TRUE, steps, once=name not in self._counters)

    def _set_by(self, mission: str) -> set[str]:
        names = {f"{mission}: {mark}" for mark in ("offered", "active", "done")}
        for line in walk([self.game.missions[mission]]):
            match line.words:
                case ["set", name, *_]:
                    names.add(name)
                case ["event", event, *_]:
                    names.add(f"event: {event}")
                    if event in self.game.events:
                        names |= {each.words[1] for each in self.game.events[event].find("set")}
                case [name, *_] if line.is_assignment():
                    names.add(name)
        return names
