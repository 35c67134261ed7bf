"""The engine as a game uses it."""

import statistics

from bench_gate import compile_ink, one_list, twin_game
from measure import HERE, Game, inkjs, row, run, table


def host(game: Game, what: str, runs: int = 5) -> list[float]:
    """The medians of the numbers that the host program prints."""
    program = game.build("game").folder / "build/game"
    results = [map(float, run(program, what).stdout.split()) for _ in range(runs)]
    return [statistics.median(column) for column in zip(*results)]


def busy_sandbox(count: int) -> Game:
    """An eighth of the interactions are at each place, and half of those are on offer."""
    interactions = "".join(
        f'{{.id = "i{i}", .when = at("p{i % 8}") && level {"<" if i % 16 < 8 else ">"} {i + 1}, '
        ".to = end_conversation},\n"
        for i in range(count)
    )
    places = ", ".join(f'{{.id = "p{i}"}}' for i in range(8))
    modules = {
        "a": one_list("a", "interactions", interactions),
        "b": one_list("b", "locations", places),
        "c": one_list("c", "variables", "level"),
    }
    return Game(modules, '.location = "p0"', 'constexpr Variable level{"level", 0};')


def long_road(nodes: int, variables: int, per_file: int = 2000) -> Game:
    def line(i: int) -> str:
        target = f'"road.mile_{i + 1}"' if i + 1 < nodes else "end_story"
        return f'{{.id = "road.mile_{i}", .to = {target}}},\n'

    modules = {
        f"m{i}": one_list(f"m{i}", "nodes", "".join(map(line, range(i, i + per_file))))
        for i in range(0, nodes, per_file)
    }
    listed = "".join(f'Variable{{"fact_{i}", {i}}},\n' for i in range(variables))
    modules["v"] = one_list("v", "variables", listed)
    return Game(modules, '.start = "road.mile_0"')


def engine() -> None:
    table("The engine", "Measure", "Result")
    peer = float(run("node", HERE / "play_ink.js", inkjs(), compile_ink(10_000, 1)[1]).stdout)
    row("random play in inkjs, 10,000 nodes", f"{peer:,.0f} choices/s")
    for nodes in (10_000, 100_000):
        [rate] = host(twin_game(nodes), "play", 3)
        row(f"random play, {nodes:,} nodes", f"{rate:,.0f} choices/s ({rate / peer:.0f}×)")
    row("start-up, 100,000 nodes", f"{host(twin_game(100_000), 'start')[0] * 1e3:.0f} ms")
    row("offers of 5,000 interactions", f"{host(busy_sandbox(5000), 'offers')[0] * 1e6:.0f} µs")
    times = host(long_road(100_000, 5000), "saves")
    row(
        "5,000 variables and 100,000 visited nodes: first save, later saves, load",
        ", ".join(f"{seconds * 1e3:.1f} ms" for seconds in times),
    )
