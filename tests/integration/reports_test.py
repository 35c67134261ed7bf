"""Faults that real games have shipped: each is found, and is gone once it is mended."""

import json
import shutil
import unittest
from pathlib import Path

from harness import ROOT, Json, compilers, edit, flags, run, scratch, write

# For each folder of tests/reports: its findings, and the edit that mends them.
REPORTS = {
    "dead_speaker": (["absent-speaker chat"], ".when = awake, ", ".when = awake && !dead, "),
    "fall_through": (["unmet-expectation wait"], '"move", .to = following', '"move", .to = "vote"'),
    "haggle_refund": (["endless-gain stall.refund"], 'complain", ', 'complain", .once = true, '),
    "missing_portrait": (["missing-asset hurt"], "wren.sda", "wren.sad"),
    "reopened_quest": (
        ["reopened-quest sentry", "stuck-quest scout"],
        '"sentry", .effects = {set_stage("scout.search")}',
        '"sentry", .effects = {only_if(!started("scout"), set_stage("scout.search"))}',
    ),
    "twin_labels": (["identical-choices potter.after"], "= started(", "= completed("),
    "unset_nickname": (
        ["unset-placeholder picnic"],
        '"picnic", .to = "picnic"',
        '"picnic", .when = chosen("name"), .to = "picnic"',
    ),
    "write_only_flag": (["never-read warden.epilogue"], '"leave", ', '"leave", .when = hero, '),
}
HELPERS = """#include <plotproof/authoring.hpp>
using namespace plotproof::authoring;
constexpr Node say(NewNodeId id) { return {.id = id, .to = end_story}; }
constexpr Node tell(const char* id) { return {.id = id, .to = end_story}; }
template <IdText id> constexpr Choice closed = {.id = id, .when = day > 1, .to = end_story};
"""
USES = """#include "helpers.hpp"
#include <plotproof/gate.hpp>
constinit const Module scene = {.id = "scene", .nodes = {
    {.id = "start", .choices = {{.id = "start.go", .to = end_story},
        closed<"start.late">}},
    say("unsaid"),
    tell("untold"),
}};
constinit const Story story = {.id = "demo", .start = "start", .modules = {&scene}};
int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
"""


def build(folder: Path, compiler: str = "g++") -> Path:
    (folder / "plotproof.ini").touch()
    run(compiler, folder / "story.cpp", "-o", folder / "gate", *flags("plotproof-gate"))
    return folder / "gate"


def findings(gate: Path) -> list[Json]:
    done = run(gate, "check", "--format=json", cwd=gate.parent, status=None)
    found: list[Json] = json.loads(done.stdout)["findings"]
    return found


def outline(gate: Path) -> list[str]:
    return sorted(f"{each['rule']} {each['subject']}" for each in findings(gate))


def copy_of(report: str) -> Path:
    return Path(shutil.copytree(ROOT / "tests/reports" / report, scratch() / report))


class Reports(unittest.TestCase):
    def test_each_fault_is_found_and_can_be_mended(self) -> None:
        for report, (expected, before, after) in REPORTS.items():
            with self.subTest(report):
                folder = copy_of(report)
                self.assertEqual(outline(build(folder)), expected)
                edit(folder / "story.cpp", before, after)
                self.assertEqual(outline(build(folder)), [])

    def test_an_asset_in_the_wrong_letter_case_is_missing(self) -> None:
        folder = copy_of("missing_portrait")
        edit(folder / "story.cpp", '"face.wren.sda"', 'cue("face", "wren", "sad", 2)')
        gate = build(folder)
        self.assertEqual(outline(gate), [])
        (folder / "art/wren/calm.svg").rename(folder / "art/wren/Calm.svg")
        self.assertEqual(outline(gate), ["missing-asset start"])
        self.assertIn("letter case", run(gate, "check", cwd=folder, status=1).stdout)

    def test_a_translation_can_make_two_choices_alike_or_one_too_long(self) -> None:
        folder = copy_of("twin_labels")
        edit(folder / "story.cpp", "= started(", "= completed(")
        write(folder / "plotproof.ini", "text = text\nlongest-label = 17\n")
        german = (folder / "text/en.po").read_text().replace("Goodbye.", "Can I help?")
        german = german.replace("Bring bricks", "<b>Ziegel herbringen</b>")
        write(folder / "text/de.po", german.replace("Leave town", "Die Stadt verlassen"))
        found = [each for each in outline(build(folder)) if "markup" not in each]
        self.assertEqual(found, ["identical-choices potter.bye", "text-too-long choice.leave"])

    def test_findings_point_at_where_a_helper_is_used(self) -> None:
        folder = scratch()
        write(folder / "helpers.hpp", HELPERS)
        write(folder / "story.cpp", USES)
        for compiler in compilers():
            with self.subTest(compiler):
                found = findings(build(folder, compiler))
                self.assertEqual(
                    [(each["subject"], each["file"], each["line"]) for each in found],
                    [
                        ("start.late", "story.cpp", 5),
                        ("unsaid", "story.cpp", 6),
                        ("untold", "story.cpp", 7),
                    ],
                )


if __name__ == "__main__":
    unittest.main()
