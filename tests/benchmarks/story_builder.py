"""Builds a story piece by piece, and writes it as the C++ of a whole gate.

Conditions and effects are C++ text. IDs that begin with `x.` are helper nodes, which the game
that is being converted does not have.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

TRUE, FALSE = "always", "never"
END, END_STORY = "end_conversation", "end_story"
ENTRIES_PER_FILE = 300
VARIABLE = re.compile(r"\bv_\w+")


@dataclass
class If:
    """Effects that take place only under a condition, which takes a helper node."""

    condition: str
    effects: list[str]


Step = str | If


def _balanced(operator: str, parts: list[str]) -> str:
    """Joins the parts as a balanced tree, since conditions nest at most 64 deep."""
    if len(parts) == 1:
        return parts[0]
    half = len(parts) // 2
    return f"({_balanced(operator, parts[:half])} {operator} {_balanced(operator, parts[half:])})"


def _join(operator: str, parts: Iterable[str], neutral: str, decisive: str) -> str:
    distinct = [part for part in dict.fromkeys(parts) if part != neutral]
    if decisive in distinct:
        return decisive
    return _balanced(operator, distinct) if distinct else neutral


def all_of(parts: Iterable[str]) -> str:
    return _join("&&", parts, neutral=TRUE, decisive=FALSE)


def any_of(parts: Iterable[str]) -> str:
    return _join("||", parts, neutral=FALSE, decisive=TRUE)


def negate(condition: str) -> str:
    return {TRUE: FALSE, FALSE: TRUE}.get(condition, f"!({condition})")


def set_flag(variable: str, value: bool = True) -> str:
    return f"set({variable}, {json.dumps(value)})"


def at_stage(quest: str, stage: str) -> str:
    return f'at_stage("{quest}.{stage}")'


def set_stage(quest: str, stage: str) -> str:
    return f'set_stage("{quest}.{stage}")'


def _quoted(id: str) -> str:
    return f'"{id}"' if id else ""


def _target(to: str) -> str:
    return to if to in (END, END_STORY) else _quoted(to)


def _list(parts: Sequence[str]) -> str:
    return "{" + ", ".join(parts) + "}" if parts else ""


def _fields(**fields: str) -> str:
    """Designated initializers, without those that are empty."""
    return _list([f".{name} = {value}" for name, value in fields.items() if value])


def option(
    to: str,
    when: str = TRUE,
    effects: Sequence[str] = (),
    id: str = "",
    once: bool = False,
    automatic: bool = False,
) -> str:
    """A choice or an interaction, which has an ID, or an arm, which has none."""
    return _fields(
        id=_quoted(id),
        when="" if when == TRUE else when,
        once="true" if once else "",
        automatic="true" if automatic else "",
        effects=_list(effects),
        to=_target(to),
    )


class Story:
    def __init__(self, id: str) -> None:
        self.id = id
        self.locations: list[str] = []  # Play starts at the first.
        self.interactions: list[str] = []
        self.nodes: dict[str, str] = {}
        self._quests: list[str] = []
        self._variables: dict[str, str] = {}
        self._ids: dict[tuple[str, str], str] = {}
        self._taken_ids: set[str] = set()
        self._helpers: Counter[str] = Counter()

    def id_for(self, kind: str, name: str) -> str:
        """A legal ID for a game's own name, distinct from that of every other name."""
        if (kind, name) not in self._ids:
            id = f"{kind}." + (re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")[:120] or "_")
            while id in self._taken_ids:
                id += "_"
            self._taken_ids.add(id)
            self._ids[kind, name] = id
        return self._ids[kind, name]

    def helper_id(self, owner: str) -> str:
        self._helpers[owner] += 1
        return f"x.{owner}.h{self._helpers[owner]}"

    def flag(self, id: str) -> str:
        """Declares a flag, if it is new, and returns its C++ name."""
        return self._variable(id, "false")

    def number(self, id: str, clamp: tuple[int, int] | None = None) -> str:
        """Likewise, a number that starts at 0."""
        if clamp is None:
            return self._variable(id, "0")
        return self._variable(id, f"0, {{.min = {clamp[0]}, .max = {clamp[1]}, .clamped = true}}")

    def _variable(self, id: str, arguments: str) -> str:
        symbol = "v_" + id.replace(".", "D")
        self._variables.setdefault(symbol, f'constexpr Variable {symbol}{{"{id}", {arguments}}};')
        return symbol

    def quest(self, id: str, *, repeatable: bool = False, **outcomes: str) -> None:
        """A quest with the stage `active`, then the named ones, each with its outcome or ""."""
        stages = [
            _fields(id=f'"{id}.{stage}"', outcome=outcome and f"Outcome::{outcome}")
            for stage, outcome in {"active": "", **outcomes}.items()
        ]
        self._quests.append(
            _fields(id=_quoted(id), stages=_list(stages), repeatable="true" if repeatable else "")
        )

    def node(
        self,
        id: str,
        *,
        silent: bool = False,
        effects: Sequence[str] = (),
        choices: Sequence[str] = (),
        branch: Sequence[str] = (),
        random: Sequence[str] = (),
        to: str = "",
    ) -> str:
        self.nodes[id] = _fields(
            id=_quoted(id),
            line="silent" if silent else "",
            effects=_list(effects),
            choices=_list(choices),
            branch=_list(branch),
            random=_list(random),
            to=_target(to),
        )
        return id

    def silent_node(self, id: str, steps: Sequence[Step], to: str) -> str:
        effects, to = self._lower(id, steps, to)
        return self.node(id, silent=True, effects=effects, to=to)

    def interaction(
        self,
        id: str,
        when: str,
        steps: Sequence[Step] = (),
        to: str = END,
        *,
        once: bool = False,
        automatic: bool = False,
    ) -> None:
        if when != FALSE:
            effects, to = self._lower(id, steps, to)
            self.interactions.append(option(to, when, effects, id, once, automatic))

    def _lower(self, owner: str, steps: Sequence[Step], to: str) -> tuple[list[str], str]:
        """The effects before the first `If`, and the target that does the rest."""
        effects: list[str] = []
        for step in reversed(steps):
            if isinstance(step, str):
                effects.insert(0, step)
                continue
            if effects:
                to = self.node(self.helper_id(owner), silent=True, effects=effects, to=to)
                effects = []
            arms = [option(to, step.condition, step.effects), option(to)]
            to = self.node(self.helper_id(owner), branch=arms)
        return effects, to

    def _logic(self) -> str:
        return "\n".join([*self.interactions, *self.nodes.values()])

    def drop_unused_helpers(self) -> None:
        targets = set(re.findall(r'\.to = "([^"]+)"', self._logic()))
        self.nodes = {
            id: node for id, node in self.nodes.items() if id in targets or not id.startswith("x.")
        }

    def write(self, folder: Path) -> Path:
        """Writes the modules and main.cpp, and returns the folder."""
        used = set(VARIABLE.findall(self._logic()))
        lists = {
            "variables": [symbol for symbol in self._variables if symbol in used],
            "locations": [_fields(id=_quoted(id)) for id in self.locations],
            "quests": self._quests,
            "interactions": self.interactions,
            "nodes": list(self.nodes.values()),
        }
        sources = {}
        for field, entries in lists.items():
            for number, first in enumerate(range(0, len(entries), ENTRIES_PER_FILE)):
                name = f"{field}_{number}"
                sources[name] = self._module(name, field, entries[first : first + ENTRIES_PER_FILE])
        sources["main"] = self._main(list(sources))
        folder.mkdir(parents=True, exist_ok=True)
        for name, source in sources.items():
            (folder / f"{name}.cpp").write_text(source, encoding="utf-8")
        return folder

    def _module(self, name: str, field: str, entries: list[str]) -> str:
        body = ",\n".join(entries)
        symbols = sorted(set(VARIABLE.findall(body)))
        declarations = "\n".join(self._variables[symbol] for symbol in symbols)
        return (
            "#include <plotproof/authoring.hpp>\n"
            "using namespace plotproof::authoring;\n"
            f"{declarations}\n"
            f'extern constinit const Module {name} = {{.id = "{name}", .{field} = {{\n'
            f"{body}\n"
            "}};\n"
        )

    def _main(self, modules: list[str]) -> str:
        declarations = "".join(f"extern const Module {name};\n" for name in modules)
        story = _fields(
            id=_quoted(self.id),
            location=_quoted(self.locations[0]) if self.locations else "",
            modules=_list([f"&{name}" for name in modules]),
        )
        return (
            "#include <plotproof/authoring.hpp>\n"
            "#include <plotproof/gate.hpp>\n"
            "using namespace plotproof::authoring;\n"
            f"{declarations}constinit const Story story = {story};\n"
            "int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }\n"
        )
