"""Proofs: of generated stories, sound and with a planted softlock, and of whole games."""

import json
import shutil
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import endless_sky
import shapes
from lantern_patches import PATCHES
from measure import (
    ROOT,
    SAMPLE_GATE,
    Game,
    Project,
    ReadyGame,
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
from rpg import write_rpg
from school_story import school
from story_builder import Story

STORIES: dict[str, Callable[..., Game]] = {
    "11 independent quests": partial(independent, 11),
    "sandbox, 200 quests": partial(sandbox, 200),
    "sandbox, 500 quests": partial(sandbox, 500),
    "sandbox, 100 quests, income unlocked": partial(sandbox, 100, "unlocked"),
    "sandbox, 25 quests, no income": partial(sandbox, 25, "none"),
    "sandbox, 50 quests, no income": partial(sandbox, 50, "none"),
    "four stats, 3 routes, a deadline of 100 days": partial(school, 100, 3),
    "four stats, 12 routes, a deadline of 365 days": partial(school, 365, 12),
    "branching, 100,000 nodes": partial(branching, 200),
}
SHAPES: dict[str, tuple[Callable[[int], Story], list[int]]] = {
    "chain-decline": (partial(shapes.chain, may_decline=True), [60, 600]),
    "automatic": (shapes.automatic, [20, 200]),
    "doors": (shapes.doors, [100, 1000]),
    "chain": (shapes.chain, [1100, 11_000]),
    "dials": (shapes.dials, [128]),
}
# Each has the pattern for its files, and the condition that ends it.
CAMPAIGNS = {
    "Free Worlds": ("free worlds", "main plot completed"),
    "Wanderers": ("wanderers", "Wanderers: Sestor: Final: done"),
    "the whole game": ("", "main plot completed"),
}


@dataclass
class Verdict:
    timing: Timing
    status: str
    open_questions: int
    findings: Counter[str]
    errors: list[str]


def check(game: Project, runs: int = 3, before: Callable[[], object] | None = None) -> Verdict:
    """Builds a game's gate, and times a full check."""
    timing = game.build().gate("check", "--format=json", runs=runs, before=before, status=None)
    assert timing.output, f"the gate gave no report:\n{timing.log}"
    report = json.loads(timing.output)
    return Verdict(
        timing,
        status=report["proof"]["status"],
        open_questions=len(report["proof"]["open_questions"]),
        findings=Counter(each["rule"] for each in report["findings"]),
        errors=[each["rule"] for each in report["findings"] if each["severity"] == "error"],
    )


def prove(game: Project, expected: list[str]) -> Timing:
    """Insists on a complete proof with just the expected errors."""
    verdict = check(game)
    assert (verdict.status, verdict.errors) == ("complete", expected), verdict.errors
    return verdict.timing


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
        sound = check(make())
        assert set(sound.errors) <= {"proof-incomplete"}, sound.errors
        left_open = f", {sound.open_questions} open" if sound.open_questions else ""
        planted = check(make(planted=True))
        assert planted.errors == ["softlock"], planted.errors
        row(name, f"{sound.timing}{left_open}", planted.timing)
    row("11 independent quests in SPIN", spin(), "")
    game = sandbox(200)
    write_settings(game.folder, "releases = releases")
    game.build().gate("release", "1", runs=1)
    row("200 quests, unchanged since a release", prove(game, []), "")
    edit(game.folder / "town.cpp", 'give("coin", 5)', 'give("coin", 6)')
    row("200 quests, patched since a release", prove(game, []), "")


def game_row(name: str, verdict: Verdict, expected: set[str] | None = None) -> None:
    """Insists on the expected error rules, if they are known. Open questions are only counted."""
    findings = ", ".join(f"{count} `{rule}`" for rule, count in sorted(verdict.findings.items()))
    row(name, verdict.timing, verdict.open_questions, findings or "none")
    found = set(verdict.errors) - {"proof-incomplete"}
    assert expected is None or found == expected, f"{name}: found {found}, not {expected}"


def built(story: Story) -> Project:
    return ReadyGame(story.write(scratch()))


def check_with_cache(game: Project, change: Callable[[], object], settings: str = "") -> Verdict:
    """Checks a game after a change. Every run starts with the cache from before the change."""
    write_settings(game.folder, settings, proof_cache=True)
    check(game, runs=1)
    cache, kept = game.folder / ".plotproof-cache", scratch() / "cache"
    shutil.copytree(cache, kept)

    def restore() -> None:
        shutil.rmtree(cache)
        shutil.copytree(kept, cache)

    change()
    return check(game, before=restore)


def lantern_street() -> None:
    """Its shop sells more than the player can hold. The planted guard bars the way to bed."""
    sources = ROOT / "tests/games/lantern"
    game = ReadyGame(sources)
    game_row("Lantern Street", check(game), {"out-of-range"})

    planted = ReadyGame(sources)
    go_home = '"go.flat", .when = !at("flat")'
    edit(planted.folder / "content/town.cpp", go_home, f"{go_home} && awake")
    game_row("Lantern Street, with a softlock", check(planted), {"out-of-range", "softlock"})

    prices = game.folder / "content/shared.hpp"
    cached = check_with_cache(game, partial(edit, prices, "novel_price = 35", "novel_price = 30"))
    game_row("Lantern Street, cached, after editing a price", cached, {"out-of-range"})
    jobs = game.folder / "content/jobs.cpp"
    cached = check_with_cache(game, partial(edit, jobs, "fitness >= 35", "fitness >= 40"))
    game_row("Lantern Street, cached, after editing a guard", cached, {"out-of-range"})


def second_sample() -> None:
    game = ReadyGame(ROOT / "content/lantern")
    write_settings(game.folder, "text = text\n")
    game_row("Lantern Street, as the second sample", check(game), set())


def patches() -> None:
    """Releases each monthly patch of Lantern Street, and checks the next."""
    table("Patches of Lantern Street", "Story", "`check`", "Open questions", "Findings")
    game = ReadyGame(ROOT / "tests/games/lantern")
    settings = "releases = releases\n"
    for count, patch in enumerate(PATCHES):
        apply = partial(patch.apply, game.folder / "content")
        if patch is PATCHES[-1]:
            game_row(f"{count} releases, cached", check_with_cache(game, apply, settings), set())
        else:
            apply()
        write_settings(game.folder, settings)
        if count % 3 == 1:
            game_row(f"{count} releases", check(game), set())
        game.build().gate("release", patch.name, runs=1)
    game_row("unchanged since the last of them", check(game), set())


def own_games() -> None:
    for name in ("school", "farm", "inquest"):
        game_row(f"`{name}`", check(ReadyGame(ROOT / f"tests/games/{name}.cpp"), runs=1), set())
    folder = scratch()
    write_rpg(folder, None)
    game_row("`rpg`", check(ReadyGame(folder)), set())


def games() -> None:
    table("Games", "Story", "`check`", "Open questions", "Findings")
    for source in sorted(ROOT.glob("tests/cases/dates/*.cpp")):
        game_row(f"`{source.stem}`", check(ReadyGame(source)))
    for name, (make, sizes) in SHAPES.items():
        for size in sizes:
            game_row(f"{name}, {size:,}", check(built(make(size))))
    lantern_street()
    second_sample()
    own_games()
    for name, (files, end) in CAMPAIGNS.items():
        story = endless_sky.convert(files=files, end=end)
        game_row(f"Endless Sky, {name}", check(built(story), runs=1))
