"""An ink story and its import, side by side."""

import functools
import json
import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "integration"))

from harness import (  # noqa: E402
    NO_PROOF_CACHE,
    Json,
    Word,
    flags,
    inkjs,
    install,
    run,
    scratch,
    write,
)

__all__ = ["NO_PROOF_CACHE", "Twins", "Word", "compile_ink", "run", "scratch", "write"]


def compile_ink(source: Path) -> Path:
    compiled = scratch() / f"{source.stem}.json"
    run("node", inkjs() / "bin/inkjs-compiler.js", source, "-o", compiled)
    return compiled


@functools.cache
def player_object() -> Path:
    built = scratch() / "player.o"
    run("g++", "-c", HERE / "player.cpp", "-o", built, *flags("plotproof-text"))
    return built


def playthroughs(output: str) -> list[str]:
    return re.findall(r"(?ms).*?^=== [a-z ]+\n", output)


class Twins:
    def __init__(self, source: Path) -> None:
        install()
        self.compiled = compile_ink(source)
        self.folder = scratch()
        self.listed = run(
            "plotproof", "import", "ink", self.compiled, "--output", self.folder
        ).stdout

    def code(self) -> str:
        return "".join(path.read_text() for path in sorted(self.folder.glob("content/knots/*")))

    def link(self, name: str, main: str | Path) -> None:
        sources = sorted(self.folder.glob("content/**/*.cpp"))
        options = ["-Wall", "-Wextra", "-Werror", "-fuse-ld=mold", *flags("plotproof-gate")]
        run("g++", *sources, main, "-o", name, *options, cwd=self.folder)

    def report(self) -> Json:
        self.link("gate", "gate.cpp")
        done = run("./gate", "check", "--format=json", cwd=self.folder, status=None)
        report: Json = json.loads(done.stdout)
        return report

    def theirs(self, runs: int, *positions: str) -> list[str]:
        return playthroughs(
            run("node", HERE / "player.js", inkjs(), self.compiled, runs, *positions).stdout
        )

    def ours(self, runs: int, *choices: str) -> list[str]:
        if not (self.folder / "player").exists():
            self.link("player", player_object())
        tags: dict[str, str] = json.loads((self.folder / "content/cues.json").read_text())
        output = run("./player", runs, *choices, cwd=self.folder).stdout
        return playthroughs(re.sub(r"\t#([\w.]+)", lambda cue: "\t#" + tags[cue[1]], output))

    def in_ink(self, witness: list[str]) -> tuple[list[str], str]:
        """The positions of a witness's choices, and what inkjs shows when they are made."""
        [ours] = self.ours(1, *(step.split()[1] for step in witness if step.startswith("choose")))
        positions = re.findall(r"(?m)^> (\d+)$", ours)
        return positions, self.theirs(1, *positions)[0]
