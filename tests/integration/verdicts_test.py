"""Stories whose faults are known: the findings are those."""

import functools
import json
import shutil
import sys
import unittest
from pathlib import Path

from harness import BUILD, NO_PROOF_CACHE, ROOT, Json, flags, run, scratch, write

sys.path.insert(0, str(ROOT / "tests/games"))

from rpg import write_rpg  # noqa: E402
from slips import SLIPS, Slip  # noqa: E402

# Each story, by its path under tests/, and all its findings as "RULE SUBJECT". tests/meson.build
# builds its gate. Every question about them must be decided.
FINDINGS: dict[str, list[str]] = {
    "cases/dates/cooldown_min0": [],
    "cases/dates/cooldown_split": [],
    "cases/dates/remember_day": [],
    "cases/dates/rent_100": [],
    # The 100th day's work is refused, on a Tuesday, and the ferry sails on Sundays.
    "cases/verdicts/allowed_overflow": ["never-read gold", "softlock work"],
    "cases/verdicts/allowed_softlock": ["softlock alive"],
    "cases/verdicts/crash": ["out-of-range bonus"],
    "cases/verdicts/long_silent_count": ["endless-loop loop"],
    "cases/verdicts/many_periods": ["softlock wait"],
    "cases/verdicts/many_writers": ["endless-gain work", "out-of-range work"],
    "games/lantern": [
        *(f"out-of-range buy.{each}" for each in ("coffee", "flowers", "novel", "shake", "vinyl")),
        *(f"stuck-quest {each}" for each in ("elias", "jude", "noor", "rin")),
    ],
}
# Sound games that leave some questions open.
HARD_GAMES = ["farm", "inquest", "school"]
# Slips that the proof may not find. It must then leave their question open.
HARD_SLIPS = ["year_too_short", "finals_missed", "slow_lab"]
# A quarter of the default is tried first, which keeps the test short.
SMALL_BUDGET = "proof-budget = 100000000\n"
NO_WAY_HOME = Slip(
    "lantern",
    "no_way_home_at_night",
    '"go.flat", .when = !at("flat")',
    '"go.flat", .when = !at("flat") && awake',
    "softlock",
)


@functools.cache
def project(settings: str) -> Path:
    folder = scratch()
    write(folder / "plotproof.ini", NO_PROOF_CACHE + settings)
    return folder


def built(folder: Path) -> Path:
    run("g++", *sorted(folder.rglob("*.cpp")), "-o", folder / "gate", *flags("plotproof-gate"))
    return folder / "gate"


def gate_with(slip: Slip) -> Path:
    """Builds a copy of the game, which is one file or a folder, with the slip in it."""
    copy, game = scratch(), ROOT / "tests/games" / slip.game
    if slip.game == "rpg":
        write_rpg(copy, slip.name)
        return built(copy)
    if game.is_dir():
        shutil.copytree(game, copy, dirs_exist_ok=True)
    else:
        shutil.copy(game.with_suffix(".cpp"), copy)
    [place] = [path for path in copy.rglob("*.cpp") if slip.before in path.read_text()]
    head, tail = place.read_text().split(slip.before)
    write(place, head + slip.after + tail)
    return built(copy)


def findings_in(report: Json) -> list[str]:
    return [f"{each['rule']} {each['subject']}" for each in report["findings"]]


class Verdicts(unittest.TestCase):
    def report(self, gate: Path, settings: str = "") -> Json:
        done = run(gate, "check", "--strict", "--format=json", cwd=project(settings), status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        report: Json = json.loads(done.stdout)
        self.assertEqual(done.returncode, 1 if report["findings"] else 0)
        return report

    def decided(self, gate: Path) -> list[str]:
        report = self.report(gate)
        self.assertEqual(report["proof"]["open_questions"], [])
        self.assertEqual(report["proof"]["status"], "complete")
        return findings_in(report)

    def test_each_story_has_its_findings(self) -> None:
        for story, findings in FINDINGS.items():
            with self.subTest(story):
                gate = BUILD / "tests" / f"{Path(story).name}-gate"
                self.assertCountEqual(self.decided(gate), findings)

    def test_the_rpg_is_sound(self) -> None:
        folder = scratch()
        write_rpg(folder, None)
        self.assertEqual(self.decided(built(folder)), [])

    def test_hard_games_get_no_false_finding(self) -> None:
        for game in HARD_GAMES:
            with self.subTest(game):
                report = self.report(BUILD / "tests" / f"{game}-gate", SMALL_BUDGET)
                self.assertLessEqual(
                    {each["rule"] for each in report["findings"]}, {"proof-incomplete"}
                )

    def test_each_slip_is_found(self) -> None:
        for slip in SLIPS:
            with self.subTest(f"{slip.game} {slip.name}"):
                gate = gate_with(slip)
                found = findings_in(self.report(gate, SMALL_BUDGET))
                if slip.name in HARD_SLIPS:
                    left_open = f"proof-incomplete {slip.finding.split()[1]}"
                    self.assertTrue({slip.finding, left_open} & set(found), found)
                elif slip.finding not in found:
                    self.assertIn(slip.finding, findings_in(self.report(gate)))

    def test_no_way_home_at_night_is_a_softlock(self) -> None:
        found = findings_in(self.report(gate_with(NO_WAY_HOME), SMALL_BUDGET))
        rules = {finding.split()[0] for finding in found} - {"proof-incomplete"}
        self.assertEqual(rules, {"out-of-range", NO_WAY_HOME.finding})

    def test_no_case_is_left_out(self) -> None:
        tests = ROOT / "tests"
        cases = {
            str(path.relative_to(tests).with_suffix("")) for path in tests.glob("cases/*/*.cpp")
        }
        self.assertEqual(cases, {story for story in FINDINGS if story.startswith("cases/")})


if __name__ == "__main__":
    unittest.main()
