"""Importing ink, beside the time that inkjs takes to compile the same story."""

from bench_gate import compile_ink
from measure import install, row, scratch, table, timed


def ink() -> None:
    install()
    table("Importing ink", "Knots", "inkjs compiles it", "`import ink`")
    for knots in (10_000, 100_000):
        peer, compiled = compile_ink(knots, 1)
        ours = timed("plotproof", "import", "ink", compiled, "--output", scratch(), runs=1)
        row(f"{knots:,}", peer, ours)
