"""Turns each mission into a quest, with interactions that offer, complete and fail it."""

from story_builder import (
    END,
    FALSE,
    TRUE,
    Step,
    all_of,
    any_of,
    negate,
    option,
    set_flag,
    set_stage,
)

from .conversations import Conversation, Exits
from .data import Line, walk
from .world import World


def add_missions(world: World) -> None:
    quests = []
    for name, definition in world.missions.items():
        mission = Mission(world, name, definition)
        if mission.add_offer():
            mission.add_quest()
            quests.append(mission)
    # Only now is it known which missions some action fails.
    for mission in quests:
        mission.add_failure()


def acts(line: Line) -> bool:
    return line.words[0] in ("set", "clear", "event", "fail") or line.is_assignment()


class Mission:
    def __init__(self, world: World, name: str, definition: Line) -> None:
        self._world = world
        self._story = world.story
        self._name = name
        self._find = definition.find
        self._id = world.quest(name)
        self._is_active = world.is_active(name)
        self._fails = self._to("fail", untracked=FALSE) if self._find("to", "fail") else FALSE

    def add_offer(self) -> bool:
        """Returns whether the offer can be accepted. If not, the mission is only a scene."""
        offered = f"{self._name}: offered"
        repeats = bool(self._find("repeat"))
        if not repeats:
            self._world.tested.add(offered)
        marks = self._mark("offered", "++") + self._mark("active", "++")
        accept = self._outcome("accept", [*marks, set_stage(self._id, "active")])
        steps, start = self._question(accept)
        is_quest = start == accept or self._leads_to(accept)
        if repeats:
            is_new = negate(self._is_active) if is_quest else TRUE
        else:
            is_new = negate(self._world.holds(offered))
        when = all_of([is_new, self._to("offer", untracked=TRUE), negate(self._fails)])
        self._story.interaction(f"{self._id}.offer", when, steps, start)
        return is_quest

    def add_quest(self) -> None:
        """Adds what can happen once the mission is accepted."""
        for number, block in enumerate(self._find("on", "enter")):
            if any(map(acts, walk([block]))):
                id = f"{self._id}.enter{number}"
                steps, to = self._trigger([block], f"{id}_")
                self._story.interaction(id, self._is_active, steps, to, once=True)
        completes = self._to("complete", untracked=TRUE)
        marks = self._mark("active", "--") + self._mark("done", "++")
        done = self._outcome(
            "complete", [*marks, set_stage(self._id, "done")], also=self._find("on", "stopover")
        )
        when = all_of([self._is_active, completes])
        self._story.interaction(f"{self._id}.complete", when, self._world.passing_day(), done)
        self._outcome("fail", [*self._mark("active", "--"), set_stage(self._id, "failed")])
        self._story.quest(
            self._id,
            repeatable=bool(self._find("repeat")),
            done="" if completes == FALSE else "completed",
            failed="failed",
        )

    def add_failure(self) -> None:
        fails, steps = self._fails, []
        if self._name in self._world.condemned:
            doomed = self._world.doomed(self._name)
            fails, steps = any_of([fails, doomed]), [set_flag(doomed, False)]
        when = all_of([self._is_active, fails])
        self._story.interaction(
            f"{self._id}.fail", when, steps, self._outcome_id("fail"), automatic=True
        )

    def _to(self, what: str, untracked: str) -> str:
        """The condition of `to offer`, `to complete` or `to fail`."""
        tests = [test for block in self._find("to", what) for test in block.children]
        return self._world.condition(tests, untracked)

    def _mark(self, mark: str, operator: str) -> list[Step]:
        return self._world.assign(f"{self._name}: {mark}", operator)

    def _question(self, accept: str) -> tuple[list[Step], str]:
        """The steps and target of the offer. A job, or an offer without words, is just accepted."""
        blocks, id = self._find("on", "offer"), f"{self._id}.offer"
        spoken = [block for block in blocks if block.find("conversation") or block.find("dialog")]
        if self._find("job") or not spoken:
            return self._trigger(blocks, id, accept)
        decline = self._outcome("decline", self._mark("offered", "++"))
        defer = self._outcome("defer", []) if self._find("on", "defer") else END
        start = accept
        if not spoken[0].find("conversation") and not self._find("invisible"):
            ask = f"{self._id}.ask"
            choices = [option(accept, id=f"{ask}.accept"), option(decline, id=f"{ask}.decline")]
            start = self._story.node(ask, choices=choices)
        return self._trigger(blocks, id, start, Exits(accept, decline, defer))

    def _leads_to(self, target: str) -> bool:
        """Whether another of this mission's nodes names the target."""
        return any(
            f"{self._id}." in id and id != target and f'"{target}"' in node
            for id, node in self._story.nodes.items()
        )

    def _outcome_id(self, on: str) -> str:
        return f"x.{self._id}.{on}"

    def _outcome(self, on: str, first: list[Step], also: list[Line] | None = None) -> str:
        """A node that takes the first steps, and then runs `also` and the blocks of this `on`."""
        blocks = (also or []) + self._find("on", on)
        steps, to = self._trigger(blocks, f"{self._id}.{on}")
        return self._story.silent_node(self._outcome_id(on), first + steps, to)

    def _trigger(
        self, blocks: list[Line], id: str, to: str = END, exits: Exits | None = None
    ) -> tuple[list[Step], str]:
        """The steps and target of `on` blocks: their actions run first, and then they speak."""
        for number, block in reversed(list(enumerate(blocks))):
            if talks := block.find("conversation"):
                talk = talks[0]
                if len(talk.words) > 1:
                    talk = self._world.game.conversations[talk.words[1]]
                ways_out = exits or Exits(to, to, to)
                to = Conversation(self._world, f"{id}{number or ''}", talk.children, ways_out).add()
        lines = [line for block in blocks for line in block.children]
        return self._world.actions(lines, self._name), to
