"""Imports an ink story, proves it, and compares it with inkjs: evidence.py STORY.ink [RUNS]"""

import json
import os
import re
import sys
import time
from pathlib import Path
from typing import Any

from twins import NO_PROOF_CACHE, Twins, Word, run, scratch, write

os.environ["CCACHE_DISABLE"] = "1"


def seconds(*command: Word, **options: Any) -> tuple[float, str]:
    start = time.perf_counter()
    done = run(*command, **options)
    return time.perf_counter() - start, done.stdout


def main(source: str, runs: int = 10_000) -> int:
    twins = Twins(Path(source).resolve())
    game = scratch()
    importing, _ = seconds("plotproof", "import", "ink", twins.compiled, "--output", game)
    settings = game / "plotproof.ini"
    write(settings, NO_PROOF_CACHE + settings.read_text())
    building, _ = seconds("sh", "-c", "meson setup build && ninja -C build", cwd=game)
    checking, output = seconds("build/gate", "check", "--format=json", cwd=game, status=None)
    print(
        f"import {importing:.2f} s, configure and compile {building:.2f} s, check {checking:.2f} s"
    )
    report = json.loads(output)
    print("the proof is", report["proof"]["status"])
    for finding in report["findings"]:
        if finding["severity"] == "error":
            print(f"{finding['rule']}: {finding['message']}")
        if finding["rule"] == "dead-end":
            positions, shown = twins.in_ink(finding["witness"])
            print("  after choices", *positions, "inkjs comes to:", shown.splitlines()[-1][4:])
    # A choice that stands in several menus is never offered only if no copy is.
    choices = set(re.findall(r'\.id = "([\w.]+\.choice_\d+(?:\.copy\d+)?)"', twins.code()))
    offered = choices - set(report["proof"]["unavailable_choices"])
    originals, live = ({name.split(".copy")[0] for name in each} for each in (choices, offered))
    originals |= set(re.findall(r"(?m)^left out.*: (.*\.choice_\d+)$", twins.listed))
    print(f"{len(originals - live)} of {len(originals)} choices are never offered:")
    print(" ", *sorted(originals - live))
    matches = sum(a == b for a, b in zip(twins.ours(runs), twins.theirs(runs), strict=True))
    print(f"{matches} of {runs} random playthroughs match inkjs in every line and menu")
    return 0 if matches == runs else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], *map(int, sys.argv[2:])) if len(sys.argv) > 1 else __doc__)
