"""Complete proofs, each of a sound story and of one with a planted softlock."""

import json
import shutil
from collections.abc import Callable
from functools import partial

from measure import (
    ROOT,
    SAMPLE_GATE,
    Game,
    Timing,
    edit,
    row,
    run,
    scratch,
    table,
    timed,
    write,
    write_settings,
)
from proof_stories import branching, independent, independent_promela, sandbox
from school_story import school

STORIES: dict[str, Callable[..., Game]] = {
    "11 independent quests": partial(independent, 11),
    "sandbox, 200 quests": partial(sandbox, 200),
    "sandbox, 500 quests": partial(sandbox, 500),
    "sandbox, 100 quests, income unlocked": partial(sandbox, 100, "unlocked"),
    "sandbox, 25 quests, no income": partial(sandbox, 25, "none"),
    "four stats, 3 routes, a deadline of 100 days": partial(school, 100, 3),
    "four stats, 12 routes, a deadline of 365 days": partial(school, 365, 12),
    "branching, 100,000 nodes": partial(branching, 200),
}


def prove(game: Game, expected: list[str]) -> Timing:
    """Times a full check, and insists on a complete proof with just the expected errors."""
    timing = game.build().gate("check", "--format=json", runs=3, status=None)
    report = json.loads(timing.output)
    errors = [finding["rule"] for finding in report["findings"] if finding["severity"] == "error"]
    assert (report["proof"]["status"], errors) == ("complete", expected), errors
    return timing


def sample(settings: str) -> Timing:
    folder = scratch()
    shutil.copytree(ROOT / "content", folder / "content")
    write_settings(folder, settings)
    return timed(SAMPLE_GATE, "check", cwd=folder, runs=11)


def spin() -> Timing:
    folder = scratch()
    write(folder / "quests.pml", independent_promela(11))
    run("spin", "-a", "quests.pml", cwd=folder)
    run("gcc", "-O2", "-DSAFETY", "-DNOREDUCE", "-o", "pan", "pan.c", cwd=folder)
    timing = timed("./pan", "-w26", cwd=folder, runs=1)
    assert "errors: 0" in timing.output
    return timing


def proof() -> None:
    table("Proofs", "Story", "Sound", "With a softlock")
    row("the sample game", sample(""), "")
    row("the same, with its releases and text", sample((ROOT / "plotproof.ini").read_text()), "")
    for name, make in STORIES.items():
        row(name, prove(make(), []), prove(make(planted=True), ["softlock"]))
    undecided = sandbox(50, "none").build().gate("check", runs=1, status=1)
    assert "[proof-incomplete]" in undecided.output
    row("sandbox, 50 quests, no income: `proof-incomplete`", undecided, "")
    row("11 independent quests in SPIN", spin(), "")
    game = sandbox(200)
    write_settings(game.folder, "releases = releases")
    game.build().gate("release", "1", runs=1)
    row("200 quests, unchanged since a release", prove(game, []), "")
    edit(game.folder / "town.cpp", 'give("coin", 5)', 'give("coin", 6)')
    row("200 quests, patched since a release", prove(game, []), "")
