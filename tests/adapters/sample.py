"""The sample's walkthroughs as plain steps, and the saves that the gate writes for them."""

import functools
from pathlib import Path

from harness import BUILD, ROOT, SAMPLE_GATE, Json, run, scratch

HERE = Path(__file__).resolve().parent
WALKTHROUGHS = sorted((ROOT / "content/walkthroughs").glob("*.txt"))


def steps_of(walkthrough: Path) -> list[Json]:
    """Each has a `verb`, a `value`, and the `draws` that it leads to."""
    steps: list[Json] = []
    for line in walkthrough.read_text().splitlines():
        match line.partition("#")[0].split():
            case ["choose" | "answer" as verb, value]:
                steps.append(
                    {"verb": verb, "value": int(value) if value.isdigit() else value, "draws": []}
                )
            case ["draw", node, arm]:
                steps[-1]["draws"].append([node, int(arm) - 1])
    return steps


def save_after(walkthrough: Path) -> str:
    path = scratch() / "save.json"
    run(SAMPLE_GATE, "replay", walkthrough, "--save", path)
    return path.read_text()


@functools.cache
def compiled_text() -> Path:
    path = scratch() / "story.text"
    run(SAMPLE_GATE, "text", "compile", "--output", path, cwd=ROOT)
    return path


@functools.cache
def assembled(platform: str) -> Path:
    folder = scratch()
    run(ROOT / "tools/assemble-sample", platform, BUILD, folder)
    return folder
