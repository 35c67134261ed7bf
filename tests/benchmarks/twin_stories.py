"""One story, written both as C++ and as ink.

Files hold 500 nodes. 40% of nodes are menus of two or three choices; a quarter of the choices have
a guard and a quarter an effect. In ink, each line's and choice's text is its key.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass

from measure import Game

FILE_NODES = 500
VARIABLES = 4

# Its kind, "f" for a flag or "n" for a number, and its index.
Variable = tuple[str, int]


@dataclass
class Choice:
    guard: Variable | None
    effect: Variable | None
    target: int


Outline = list[list[Choice]]


def outline(nodes: int) -> Outline:
    """Each node's choices; none for a plain line. The first choice is always available."""
    dice = random.Random(1)

    def variable(chance: float) -> Variable | None:
        return (dice.choice("fn"), dice.randrange(VARIABLES)) if dice.random() < chance else None

    def menu(node: int) -> list[Choice]:
        return [
            Choice(variable(0.25 * 2.5 / 1.5 if k else 0), variable(0.25), node + 1 + k)
            for k in range(dice.choice((2, 3)))
        ]

    return [menu(node) if dice.random() < 0.4 else [] for node in range(nodes)]


def node_id(node: int, joint: str = ".") -> str:
    return f"c{node // FILE_NODES}{joint}scene_{node % FILE_NODES}"


def cpp_module(chapter: int, story: Outline, misspell: Callable[[int], bool]) -> str:
    def target(node: int) -> str:
        if node >= len(story):
            return "end_story"
        return '"' + node_id(node).replace("scene", "sceen" if misspell(node) else "scene") + '"'

    def choice(node: int, number: int, made: Choice) -> str:
        fields = [f'.id = "{node_id(node)}.o{number}"']
        if made.guard:
            fields.append((".when = %s%d" + (" >= 2" if made.guard[0] == "n" else "")) % made.guard)
        if made.effect:
            call = "add(%s%d, 1)" if made.effect[0] == "n" else "set(%s%d, true)"
            fields.append(f".effects = {{{call % made.effect}}}")
        return f"    {{{', '.join(fields)}, .to = {target(made.target)}}},"

    names = [f"{kind}{i}" for kind in "fn" for i in range(VARIABLES)]
    lines = [
        f'constexpr Variable {name}{{"c{chapter}.{name}", {"false" if name[0] == "f" else 0}}};'
        for name in names
    ]
    lines.append(f'extern constinit const Module c{chapter} = {{.id = "c{chapter}",')
    lines.append(f".variables = {{{', '.join(names)}}},")
    lines.append('.characters = {{.id = "mira"}}, .nodes = {' if chapter == 0 else ".nodes = {")
    for node in range(chapter * FILE_NODES, (chapter + 1) * FILE_NODES):
        head = f'{{.id = "{node_id(node)}", .speaker = "mira", '
        if story[node]:
            choices = [choice(node, number, made) for number, made in enumerate(story[node])]
            lines += [head + ".choices = {", *choices, "}},"]
        else:
            lines.append(f"{head}.to = {target(node + 1)}}},")
    return "\n".join([*lines, "}};\n"])


def as_game(story: Outline, misspell: Callable[[int], bool] = lambda node: False) -> Game:
    chapters = range(len(story) // FILE_NODES)
    modules = {f"c{chapter}": cpp_module(chapter, story, misspell) for chapter in chapters}
    return Game(modules, f'.start = "{node_id(0)}"')


def as_ink(story: Outline) -> dict[str, str]:
    """File name to text; main.ink includes the others."""

    def divert(node: int) -> str:
        return "-> " + (node_id(node, "_") if node < len(story) else "END")

    files = {}
    for chapter in range(len(story) // FILE_NODES):
        lines = [f"VAR c{chapter}_f{i} = false\nVAR c{chapter}_n{i} = 0" for i in range(VARIABLES)]
        for node in range(chapter * FILE_NODES, (chapter + 1) * FILE_NODES):
            lines += [f"=== {node_id(node, '_')}", f"dialogue.{node_id(node)}.line"]
            for number, made in enumerate(story[node]):
                guard = ""
                if made.guard:
                    kind, index = made.guard
                    guard = f"{{c{chapter}_{kind}{index}{' >= 2' if kind == 'n' else ''}}} "
                lines.append(f"+ {guard}[choice.{node_id(node)}.o{number}]")
                if made.effect:
                    kind, index = made.effect
                    lines.append(
                        f"~ c{chapter}_{kind}{index} {'+= 1' if kind == 'n' else '= true'}"
                    )
                lines.append(divert(made.target))
            if not story[node]:
                lines.append(divert(node + 1))
        files[f"c{chapter}.ink"] = "\n".join(lines) + "\n"
    files["main.ink"] = "".join(f"INCLUDE {name}\n" for name in files) + divert(0) + "\n"
    return files
