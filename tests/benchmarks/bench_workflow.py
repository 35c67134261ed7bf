"""The commit hook and the story map, on 10,000 nodes."""

import time

from measure import ROOT, chromium, edit, git, row, table, timed, write
from proof_stories import branching


def workflow() -> None:
    table("A game of 10,000 nodes", "Measure", "Result")
    game = branching(20)
    write(game.folder / ".gitignore", "/build/\n")
    git(game.folder, "init")
    git(game.folder, "config", "core.hooksPath", ROOT / "tools/hooks")
    git(game.folder, "add", ".")
    git(game.folder, "commit", "-m", "First")
    module = sorted(game.folder.glob("*1.cpp"))[0]
    times = []
    for _ in range(5):
        edit(module, "\n", "\n\n")
        start = time.perf_counter()
        done = git(game.folder, "commit", "-am", "Edit")
        times.append(time.perf_counter() - start)
        assert "all playthroughs" in done.stderr
    row("`git commit` of one edited file, proof included", f"{sorted(times)[2]:.2f} s")
    game.build()
    row("`map`", timed("build/gate", "map", "--output", "map.html", cwd=game.folder, runs=1))
    browser = chromium()
    start = time.perf_counter()
    browser.get((game.folder / "map.html").as_uri())
    browser.find_element("css selector", ".box.current").click()
    row("opening the map, and a first click", f"{time.perf_counter() - start:.2f} s")
