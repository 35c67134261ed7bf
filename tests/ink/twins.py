"""An ink story and its import, side by side."""

import functools
import json
import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "integration"))

from harness import flags, inkjs, install, run, scratch  # noqa: E402


def compile_ink(source):
    compiled = scratch() / f"{source.stem}.json"
    run("node", inkjs() / "bin/inkjs-compiler.js", source, "-o", compiled)
    return compiled


@functools.cache
def player_object():
    built = scratch() / "player.o"
    run("g++", "-c", HERE / "player.cpp", "-o", built, *flags("plotproof-text"))
    return built


def playthroughs(output):
    return re.findall(r"(?ms).*?^=== [a-z ]+\n", output)


class Twins:
    def __init__(self, source):
        install()
        self.compiled = compile_ink(source)
        self.folder = scratch()
        self.listed = run(
            "plotproof", "import", "ink", self.compiled, "--output", self.folder
        ).stdout

    def code(self):
        return "".join(path.read_text() for path in sorted(self.folder.glob("content/knots/*")))

    def link(self, name, main):
        sources = sorted(self.folder.glob("content/**/*.cpp"))
        options = ["-Wall", "-Wextra", "-Werror", "-fuse-ld=mold", *flags("plotproof-gate")]
        run("g++", *sources, main, "-o", name, *options, cwd=self.folder)

    def report(self):
        self.link("gate", "gate.cpp")
        return json.loads(
            run("./gate", "check", "--format=json", cwd=self.folder, status=None).stdout
        )

    def theirs(self, runs, *positions):
        return playthroughs(
            run("node", HERE / "player.js", inkjs(), self.compiled, runs, *positions).stdout
        )

    def ours(self, runs, *choices):
        if not (self.folder / "player").exists():
            self.link("player", player_object())
        tags = json.loads((self.folder / "content/cues.json").read_text())
        output = run("./player", runs, *choices, cwd=self.folder).stdout
        return playthroughs(re.sub(r"\t#([\w.]+)", lambda cue: "\t#" + tags[cue[1]], output))

    def in_ink(self, witness):
        """The positions of a witness's choices, and what inkjs shows when they are made."""
        [ours] = self.ours(1, *(step.split()[1] for step in witness if step.startswith("choose")))
        positions = re.findall(r"(?m)^> (\d+)$", ours)
        return positions, self.theirs(1, *positions)[0]
