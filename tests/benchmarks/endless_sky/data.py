"""Reads the game's data files, which are trees of indented lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

WORD = re.compile(r'"([^"\n]*)"?|`([^`\n]*)`?|(\S+)')
COMPARISONS = ("==", "!=", "<", ">", "<=", ">=")
ASSIGNMENTS = ("=", "+=", "-=", "++", "--", "<?=", ">?=")


@dataclass
class Line:
    """The words of a line, with the lines that are indented under it."""

    words: list[str]
    file: str
    children: list["Line"] = field(default_factory=list)

    def find(self, *words: str) -> list["Line"]:
        """The children that begin with these words."""
        return [child for child in self.children if tuple(child.words[: len(words)]) == words]

    def is_comparison(self) -> bool:
        return len(self.words) > 1 and self.words[1] in COMPARISONS

    def is_assignment(self) -> bool:
        return len(self.words) > 1 and self.words[1] in ASSIGNMENTS


@dataclass
class Definitions:
    """Each kind, by name."""

    missions: dict[str, Line]
    events: dict[str, Line]
    conversations: dict[str, Line]


def walk(lines: Iterable[Line]) -> Iterator[Line]:
    """These lines and all that are under them."""
    for line in lines:
        yield line
        yield from walk(line.children)


def read_file(path: Path) -> list[Line]:
    root = Line([], path.name)
    parents = [(-1, root)]
    for text in path.read_text(encoding="utf-8", errors="replace").split("\n"):
        content = text.lstrip()
        if not content or content.startswith("#"):
            continue
        line = Line(["".join(groups) for groups in WORD.findall(content)], path.name)
        depth = len(text) - len(content)
        while parents[-1][0] >= depth:
            parents.pop()
        parents[-1][1].children.append(line)
        parents.append((depth, line))
    return root.children


def read_definitions(folder: Path) -> Definitions:
    lines = [line for path in sorted(folder.glob("*.txt")) for line in read_file(path)]

    def named(kind: str) -> dict[str, Line]:
        return {line.words[1]: line for line in lines if line.words[0] == kind}

    definitions = Definitions(named("mission"), named("event"), named("conversation"))
    if not definitions.missions:
        raise FileNotFoundError(f"there are no missions of Endless Sky in {folder}")
    return definitions
