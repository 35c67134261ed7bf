"""From source to verdict, beside inkjs; and the linked gate alone."""

import functools
from pathlib import Path

from measure import Game, Timing, inkjs, row, run, scratch, table, timed, write
from twin_stories import as_game, as_ink, outline

VERDICT = ["sh", "-c", "ninja -C build && build/gate check --no-proof"]


@functools.cache
def twin_game(nodes: int) -> Game:
    return as_game(outline(nodes))


def compile_ink(nodes: int, runs: int) -> tuple[Timing, Path]:
    """The timing, and the compiled story's path."""
    folder = scratch()
    for name, text in as_ink(outline(nodes)).items():
        write(folder / name, text)
    compiler = inkjs() / "bin/inkjs-compiler.js"
    timing = timed("node", compiler, "main.ink", "-o", "main.json", cwd=folder, runs=runs)
    return timing, folder / "main.json"


def verdict() -> None:
    table("Source to verdict", "Nodes", "inkjs", "After editing one file", "From nothing")
    for nodes in (10_000, 100_000):
        peer = compile_ink(nodes, 3 if nodes < 100_000 else 1)[0].seconds
        game = twin_game(nodes)
        clean = functools.partial(run, "ninja", "-C", "build", "clean", cwd=game.folder)
        cold = timed(*VERDICT, cwd=game.folder, runs=3, before=clean).seconds
        warm = timed(*VERDICT, cwd=game.folder, before=(game.folder / "c1.cpp").touch).seconds
        row(f"{nodes:,}", f"{peer:.2f} s", *(f"{s:.2f} s ({peer / s:.1f}×)" for s in (warm, cold)))


def one_list(name: str, field: str, entries: str) -> str:
    return f'extern constinit const Module {name} = {{.id = "{name}", .{field} = {{{entries}}}}};'


def chain(nodes: int, per_file: int = 2000, fields: str = ".line = silent, ") -> Game:
    def link(node: int) -> str:
        target = f'"n{node + 1}"' if node + 1 < nodes else "end_story"
        return f'{{.id = "n{node}", {fields}.to = {target}}},\n'

    modules = {
        f"m{first}": one_list(
            f"m{first}", "nodes", "".join(map(link, range(first, first + per_file)))
        )
        for first in range(0, nodes, per_file)
    }
    return Game(modules, '.start = "n0"')


def long_menu(choices: int) -> Game:
    listed = "".join(f'{{.id = "c{i}", .to = end_story}},\n' for i in range(choices))
    node = f'{{.id = "menu", .choices = {{{listed}}}}}'
    return Game({"m": one_list("m", "nodes", node)}, '.start = "menu"')


def measure_gate(name: str, game: Game) -> None:
    game.build()
    row(name, game.gate("check", "--no-proof"), game.gate("fingerprint", "--output", "m.json"))


def gate() -> None:
    table("The linked gate", "Story", "`check --no-proof`", "`fingerprint --output`")
    measure_gate("100,000 nodes", twin_game(100_000))
    measure_gate("a menu of 10,000 choices", long_menu(10_000))
    story = outline(100_000)
    misspelled = as_game(story, misspell=lambda node: node % 10 == 1).build()
    timing = misspelled.gate("check", "--no-proof", status=1)
    row(f"100,000 nodes, {timing.output.count('[unknown-reference]'):,} findings", timing, "")


def million() -> None:
    table("A million nodes", "Story", "`check --no-proof`", "`fingerprint --output`")
    measure_gate("the generated story", twin_game(1_000_000))
    measure_gate("one chain", chain(1_000_000))
