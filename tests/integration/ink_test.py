"""Imported stories play as they do in inkjs, and what cannot be imported is refused."""

import sys
import unittest

from harness import ROOT, install, run, scratch, write

sys.path.insert(0, str(ROOT / "tests/ink"))

from random_story import random_story  # noqa: E402
from twins import Twins, compile_ink  # noqa: E402

STORIES = ROOT / "tests/ink/stories"
UNSUPPORTED = """LIST colours = red, green
EXTERNAL beep()
VAR n = 3
-> start
=== start
{0.5} {colours ? red} {beep()}
-> END
=== function down(x)
~ return x > 0 && down(x - 1)
"""


def refusal(text):
    install()
    folder = scratch()
    write(folder / "story.ink", text)
    compiled = compile_ink(folder / "story.ink")
    done = run("plotproof", "import", "ink", compiled, "--output", folder / "out", status=2)
    assert not (folder / "out").exists()
    return done.stderr


class Import(unittest.TestCase):
    def assert_matches(self, source, runs):
        with self.subTest(source.name):
            twins = Twins(source)
            for ours, theirs in zip(twins.ours(runs), twins.theirs(runs), strict=True):
                self.assertEqual(ours, theirs)

    def test_every_line_and_menu_matches(self):
        for name in ("weave", "flow", "quoting", "stuck"):
            self.assert_matches(STORIES / f"{name}.ink", 100)

    def test_random_stories_match(self):
        for seed in range(10):
            source = scratch() / f"seed{seed}.ink"
            write(source, random_story(seed))
            self.assert_matches(source, 20)

    def test_chance_gives_the_same_playthroughs(self):
        twins = Twins(STORIES / "chance.ink")
        ours = set(twins.ours(500))
        self.assertLessEqual(set(twins.theirs(500)), ours)
        self.assertEqual(len(ours), 3 * 2 * 2)  # A roll, and the order of each of two rounds.

    def test_an_import_passes_the_gate(self):
        report = Twins(STORIES / "weave.ink").report()
        self.assertEqual([each for each in report["findings"] if each["severity"] == "error"], [])
        self.assertEqual(report["proof"]["status"], "complete")

    def test_running_out_of_content_is_a_dead_end(self):
        twins = Twins(STORIES / "stuck.ink")
        [finding] = [each for each in twins.report()["findings"] if each["severity"] == "error"]
        self.assertEqual((finding["rule"], finding["subject"]), ("dead-end", "hall.wait.menu"))
        self.assertTrue(twins.in_ink(finding["witness"])[1].endswith("=== dead end\n"))

    def test_a_second_import_is_identical_and_overwrites_nothing(self):
        twins = Twins(STORIES / "flow.ink")
        again = ["plotproof", "import", "ink", twins.compiled, "--output", twins.folder]
        run(*again)
        write(twins.folder / "content/story.cpp", "edited")
        self.assertIn("already has another content/story.cpp", run(*again, status=2).stderr)

    def test_what_no_play_can_come_to_is_named(self):
        install()
        folder = scratch()
        write(folder / "story.ink", "* {false} Never\n* Go\n- -> END\n=== attic\nDust. -> END\n")
        compiled = compile_ink(folder / "story.ink")
        listed = run("plotproof", "import", "ink", compiled, "--output", folder / "out").stdout
        self.assertRegex(listed, r"left out.*: story.choice_1\nleft out.*: attic\nImported")

    def test_every_unsupported_place_is_listed(self):
        errors = refusal(UNSUPPORTED)
        for feature in ("floats", "lists", "external functions"):
            self.assertRegex(errors, rf"start\.\d+: uses {feature}")
        self.assertRegex(
            refusal("{f(1)}\n=== function f(x)\n~ return f(x)\n"), r"f\.\d+: uses recursion"
        )

    def test_an_explosion_is_refused(self):
        flags = "".join(f"VAR f{i} = false\n" for i in range(40))
        line = " ".join(f"{{f{i}:a|b}}" for i in range(40))
        self.assertIn("too many variants", refusal(f"{flags}Line {line}\n"))

    def test_another_file_gets_advice(self):
        install()
        for file in (STORIES / "weave.ink", ROOT / "README.md", ROOT / "content/releases/1.0.json"):
            done = run("plotproof", "import", "ink", file, "--output", scratch(), status=2)
            self.assertIn("inklecate", done.stderr)


if __name__ == "__main__":
    unittest.main()
