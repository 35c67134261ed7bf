"""Stories whose faults are known: every question is decided, and the findings are those."""

import functools
import json
import shutil
import sys
import unittest
from pathlib import Path

from harness import BUILD, NO_PROOF_CACHE, ROOT, Json, flags, run, scratch, write

sys.path.insert(0, str(ROOT / "tests/games"))

from slips import Slip  # noqa: E402

# Each story, by its path under tests/, and all its findings as "RULE SUBJECT". tests/meson.build
# builds its gate.
FINDINGS: dict[str, list[str]] = {
    "cases/dates/cooldown_min0": [],
    "cases/dates/cooldown_split": [],
    "cases/dates/remember_day": [],
    "cases/dates/rent_100": [],
    # The 100th day's work is refused, on a Tuesday, and the ferry sails on Sundays.
    "cases/verdicts/allowed_overflow": ["softlock work"],
    "cases/verdicts/allowed_softlock": ["softlock alive"],
    "cases/verdicts/crash": ["out-of-range bonus"],
    "cases/verdicts/long_silent_count": ["endless-loop loop"],
    "cases/verdicts/many_periods": ["softlock wait"],
    "cases/verdicts/many_writers": ["out-of-range work"],
    "games/lantern": [
        *(f"out-of-range buy.{each}" for each in ("coffee", "flowers", "novel", "shake", "vinyl")),
        *(f"stuck-quest {each}" for each in ("elias", "jude", "noor", "rin")),
    ],
}
# Each is planted in a copy of its game, and must bring its finding.
PLANTED: list[Slip] = [
    Slip(
        "lantern",
        "no_way_home_at_night",
        '"go.flat", .when = !at("flat")',
        '"go.flat", .when = !at("flat") && awake',
        "softlock wait",
    ),
]


@functools.cache
def project() -> Path:
    folder = scratch()
    write(folder / "plotproof.ini", NO_PROOF_CACHE)
    return folder


def gate_with(slip: Slip) -> Path:
    """Builds a copy of the game, which is one file or a folder, with the slip in it."""
    copy, game = scratch(), ROOT / "tests/games" / slip.game
    if game.is_dir():
        shutil.copytree(game, copy, dirs_exist_ok=True)
    else:
        shutil.copy(game.with_suffix(".cpp"), copy)
    sources = sorted(copy.rglob("*.cpp"))
    [place] = [path for path in sources if slip.before in path.read_text()]
    head, tail = place.read_text().split(slip.before)
    write(place, head + slip.after + tail)
    run("g++", *sources, "-o", copy / "gate", *flags("plotproof-gate"))
    return copy / "gate"


class Verdicts(unittest.TestCase):
    def decided(self, gate: Path) -> list[str]:
        done = run(gate, "check", "--strict", "--format=json", cwd=project(), status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        report: Json = json.loads(done.stdout)
        self.assertEqual(report["proof"]["open_questions"], [])
        self.assertEqual(report["proof"]["status"], "complete")
        self.assertEqual(done.returncode, 1 if report["findings"] else 0)
        return [f"{each['rule']} {each['subject']}" for each in report["findings"]]

    def test_each_story_has_its_findings(self) -> None:
        for story, findings in FINDINGS.items():
            with self.subTest(story):
                gate = BUILD / "tests" / f"{Path(story).name}-gate"
                self.assertCountEqual(self.decided(gate), findings)

    def test_each_slip_is_found(self) -> None:
        for slip in PLANTED:
            with self.subTest(f"{slip.game} {slip.name}"):
                self.assertNotIn(slip.finding, FINDINGS[f"games/{slip.game}"])
                self.assertIn(slip.finding, self.decided(gate_with(slip)))

    def test_no_case_is_left_out(self) -> None:
        tests = ROOT / "tests"
        cases = {
            str(path.relative_to(tests).with_suffix("")) for path in tests.glob("cases/*/*.cpp")
        }
        self.assertEqual(cases, {story for story in FINDINGS if story.startswith("cases/")})


if __name__ == "__main__":
    unittest.main()
