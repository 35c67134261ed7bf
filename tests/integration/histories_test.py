"""Each folder of tests/histories has a story's versions. All but the last are released in turn."""

import json
import unittest
from pathlib import Path

from harness import ROOT, edit, flags, run, scratch, write

SETTINGS = "releases = releases\n"


def gate_of(source: Path) -> Path:
    gate = scratch() / "gate"
    run("g++", source, "-o", gate, *flags("plotproof-gate"))
    return gate


class History:
    def __init__(self, name: str) -> None:
        versions = sorted(
            (ROOT / "tests/histories" / name).glob("*.cpp"),
            key=lambda path: [int(part) for part in path.stem.split(".")],
        )
        self.folder = scratch()
        write(self.folder / "plotproof.ini", SETTINGS)
        for version in versions[:-1]:
            run(gate_of(version), "release", version.stem, cwd=self.folder)
        self.source = self.folder / "today.cpp"
        write(self.source, versions[-1].read_text())
        self.gate = gate_of(self.source)

    def change(self, old: str, new: str) -> None:
        edit(self.source, old, new)
        self.gate = gate_of(self.source)

    def findings(self) -> list[str]:
        """Each as "SEVERITY RULE SUBJECT RELEASE". Its witness goes into the folder `out`."""
        command = (self.gate, "check", "--format=json", "--witnesses=out")
        self.report = json.loads(run(*command, cwd=self.folder, status=None).stdout)
        assert self.report["proof"]["status"] == "complete"
        return [
            " ".join(each[key] for key in ("severity", "rule", "subject", "release") if key in each)
            for each in self.report["findings"]
        ]

    def updates(self) -> list[str]:
        """The steps of the first witness that change the release."""
        steps = self.report["findings"][0]["witness"]
        return [step for step in steps if step.startswith(("release", "update"))]

    def replay(self, status: int) -> str:
        [witness] = (self.folder / "out").iterdir()
        done = run(self.gate, "replay", witness, cwd=self.folder, status=status)
        return done.stdout + done.stderr


class Histories(unittest.TestCase):
    def test_stuck_after_two_updates(self) -> None:
        history = History("stuck_after_two_updates")
        self.assertEqual(history.findings(), ["error stranded-save story 1.0"])
        self.assertEqual(history.updates(), ["release 1.0", "update 1.1", "update"])
        self.assertIn("every step holds", history.replay(status=0))

    def test_unloadable_after_two_updates(self) -> None:
        history = History("unloadable_after_two_updates")
        self.assertEqual(history.findings(), ["error breaks-saves 0001_light_lantern 1.0"])
        self.assertEqual(history.updates(), ["release 1.0", "update 1.1", "update"])
        self.assertIn("0001_light_lantern", history.replay(status=1))

    def test_stuck_quest(self) -> None:
        history = History("stuck_quest")
        self.assertEqual(history.findings(), ["warning stranded-save rats 1.0"])
        history.replay(status=0)

    def test_downgraded_softlock(self) -> None:
        history = History("downgraded_softlock")
        write(history.folder / "plotproof.ini", SETTINGS + "[rules]\nsoftlock = warning\n")
        self.assertEqual(history.findings(), ["warning stranded-save story 1.0"])

    def test_an_allowance_is_for_its_release_alone(self) -> None:
        history = History("one_allowance_for_all")
        self.assertEqual(history.findings(), ["error stranded-save story 1.0"])
        self.assertEqual(history.report["allowed"], 1)
        history.change('.release = "0.9"', '.release = "1.0"')
        self.assertEqual(history.findings(), ["error stranded-save story 0.9"])
        history.change(', .release = "1.0"', "")
        self.assertEqual(
            [finding.split()[1] for finding in history.findings()],
            ["unused-allowance", "stranded-save"],
        )
        self.assertIn("the releases are 0.9, 1.0", history.report["findings"][0]["help"])

    def test_order_lost(self) -> None:
        history = History("order_lost")
        self.assertEqual(history.findings(), ["error breaks-saves y 1.10"])
        (history.folder / "releases/order.txt").unlink()
        done = run(history.gate, "check", cwd=history.folder, status=2)
        self.assertIn("does not list 1.10, 1.9", done.stderr)

    def test_flag_set_too_late(self) -> None:
        history = History("flag_set_too_late")
        self.assertEqual(history.findings(), ["warning closed-to-old-saves porter.advice 1.0"])
        history.replay(status=0)
        migration = history.report["findings"][0]["help"].removeprefix("add the migration ")
        history.change(
            "end_conversation}},\n};", f"end_conversation}}}}, .migrations = {{{migration}}}}};"
        )
        self.assertEqual(history.findings(), [])


if __name__ == "__main__":
    unittest.main()
