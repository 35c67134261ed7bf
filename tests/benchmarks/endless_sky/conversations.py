"""Turns a conversation into nodes."""

import warnings
from dataclasses import dataclass

from story_builder import END, FALSE, TRUE, option

from .data import Line
from .world import World


@dataclass
class Exits:
    """Where each way of ending a conversation leads."""

    accept: str
    decline: str
    defer: str


class Conversation:
    def __init__(self, world: World, id: str, lines: list[Line], exits: Exits) -> None:
        self._world = world
        self._id = id
        self._exits = {
            "accept": exits.accept,
            "launch": exits.accept,
            "decline": exits.decline,
            "flee": exits.decline,
            "defer": exits.defer,
            "depart": exits.defer,
            "die": END,
            "explode": END,
        }
        self._labels: dict[str, int] = {}
        self._lines: list[Line] = []
        for line in lines:
            if line.words[0] == "label" and len(line.words) == 2:
                self._labels[line.words[1]] = len(self._lines)
            else:
                self._lines.append(line)

    def add(self) -> str:
        """Adds a node for each line, and returns the first."""
        story = self._world.story
        for position, line in enumerate(self._lines):
            id, following = self._at(position), self._at(position + 1)
            match line.words:
                case ["choice"]:
                    choices = [
                        option(self._after(reply, following), id=f"{id}.r{number}")
                        for number, reply in enumerate(line.children)
                    ]
                    story.node(id, choices=choices)
                case ["branch", yes, *no]:
                    otherwise = self._jump(no[0]) if no else following
                    self._add_branch(id, line.children, self._jump(yes), otherwise)
                case ["apply"]:
                    story.silent_node(id, self._world.actions(line.children), following)
                case _:
                    story.node(id, to=self._after(line, following))
        return self._at(0)

    def _add_branch(self, id: str, tests: list[Line], yes: str, no: str) -> None:
        story = self._world.story
        may, must = self._world.condition(tests, TRUE), self._world.condition(tests, FALSE)
        if may != must:
            yes = story.node(story.helper_id(self._id), random=[option(yes), option(no)])
        story.node(id, branch=[option(yes)] if may == TRUE else [option(yes, may), option(no)])

    def _at(self, position: int) -> str:
        """Falling off the end declines."""
        return f"{self._id}.n{position}" if position < len(self._lines) else self._exits["decline"]

    def _jump(self, word: str) -> str:
        if word in self._exits:
            return self._exits[word]
        if word not in self._labels:
            warnings.warn(f"{self._id} has no label {word}", stacklevel=1)
            return self._exits["decline"]
        return self._at(self._labels[word])

    def _after(self, line: Line, following: str) -> str:
        """Where a line or a reply leads."""
        if not line.children:
            return following
        words = line.children[0].words
        if words[0] == "goto" and words[1] in self._labels:
            return self._at(self._labels[words[1]])
        return self._jump(words[-1])
