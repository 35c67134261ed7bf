"""Imported stories play as they do in inkjs, and what cannot be imported is refused."""

import sys
import unittest
from pathlib import Path

from harness import ROOT, Json, Word, install, run, scratch, write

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
STRAYS = """* {false} Never
* Go
- -> END
* Too late -> END
=== attic
Dust. -> END
=== cellar
Damp.
->->
=== greet(name)
Hello, {name}. -> END
"""
READY = "=== function ready(n)\n{n < 2:\n~ return true\n}\n~ return false\n"
# What stands in the hub, and in a knot of its own.
HUB_PARTS = {
    "labels": ("+ [{f@:Return to|Visit} @]\n~ f@ = 1\n-> hub\n", ""),
    "sequences": ("+ [{Look at|Stare at} @] -> hub\n", ""),
    "blocks": ("{f@ == 0:\n+ [Take @]\n~ f@ = 1\n-> hub\n}\n", ""),
    "functions": ("+ {ready(f@)} [Do @]\n~ f@++\n-> hub\n", ""),
    "counts": ("* {CHOICE_COUNT() < 3} [Ask @] -> hub\n", ""),
    "changes": ("* {f0 < @} [Talk @] -> hub\n~ f0 = f1\n", ""),
    "threads": (
        "{f@ < 2: <- guest@(-> hub)}\n",
        "=== guest@(-> back)\nGuest @ waits.\n+ [Greet @]\n~ f@++\n-> back\n",
    ),
}


def story(text: str, name: str = "story") -> Path:
    source = scratch() / f"{name}.ink"
    write(source, text)
    return source


def hub(name: str, part: tuple[str, str]) -> Path:
    """A menu of 16 independent parts, which could come together in 65,536 ways."""
    numbered = [[text.replace("@", str(i)) for i in range(16)] for text in ("VAR f@ = 0\n", *part)]
    flags, choices, knots = map("".join, numbered)
    return story(f"{flags}-> hub\n=== hub\nHub.\n{choices}+ [Bye] -> END\n{knots}{READY}", name)


def errors(report: Json) -> list[Json]:
    return [each for each in report["findings"] if each["severity"] == "error"]


def refusal(text: str) -> str:
    install()
    folder = scratch()
    compiled = compile_ink(story(text))
    done = run("plotproof", "import", "ink", compiled, "--output", folder / "out", status=2)
    assert not (folder / "out").exists()
    return done.stderr


class Import(unittest.TestCase):
    def assert_matches(self, source: Path, runs: int) -> Twins:
        twins = Twins(source)
        for ours, theirs in zip(twins.ours(runs), twins.theirs(runs), strict=True):
            self.assertEqual(ours, theirs, source.name)
        return twins

    def test_every_line_and_menu_matches(self) -> None:
        for name in ("weave", "flow", "quoting", "stuck", "tunnels", "targets", "temporaries"):
            self.assert_matches(STORIES / f"{name}.ink", 100)

    def test_text_in_comments_stays_text(self) -> None:
        self.assert_matches(story("Backslash \\\\\nTrigraph ??/\nTurned \u202e round\nLast\n"), 1)

    def test_a_function_may_be_called_from_very_many_places(self) -> None:
        calls = "~ raise(n)\n" * 6000
        self.assertIn(
            "add(v_n, 1)",
            Twins(story(f"VAR n = 0\n{calls}=== function raise(ref v)\n~ v++\n")).code(),
        )

    def test_many_small_knots_share_files(self) -> None:
        knots = "".join(f"=== k{i}\nLine {i}.\n-> k{i + 1}\n" for i in range(400))
        twins = self.assert_matches(story(f"-> k0\n{knots}=== k400\n-> END\n"), 1)
        self.assertEqual(twins.code().count("const Module"), 400)
        self.assertEqual(len(list(twins.folder.glob("content/knots/*"))), 2)

    def test_random_stories_match(self) -> None:
        for seed in [*range(10), 106]:  # In 106, a function changes what its line has printed.
            self.assert_matches(story(random_story(seed), f"seed{seed}"), 20)

    def test_chance_gives_the_same_playthroughs(self) -> None:
        twins = Twins(STORIES / "chance.ink")
        ours = set(twins.ours(500))
        self.assertLessEqual(set(twins.theirs(500)), ours)
        self.assertEqual(len(ours), 3 * 2 * 2)  # A roll, and the order of each of two rounds.

    def test_an_import_passes_the_gate(self) -> None:
        report = Twins(STORIES / "weave.ink").report()
        self.assertEqual(errors(report), [])
        self.assertEqual(report["proof"]["status"], "complete")

    def test_running_out_of_content_is_a_dead_end(self) -> None:
        twins = Twins(STORIES / "stuck.ink")
        [finding] = errors(twins.report())
        self.assertEqual((finding["rule"], finding["subject"]), ("dead-end", "hall.wait.menu"))
        self.assertTrue(twins.in_ink(finding["witness"])[1].endswith("=== dead end\n"))

    def test_a_second_import_is_identical_and_overwrites_nothing(self) -> None:
        twins = Twins(STORIES / "flow.ink")
        again: list[Word] = ["plotproof", "import", "ink", twins.compiled, "--output", twins.folder]
        run(*again)
        write(twins.folder / "content/story.cpp", "edited")
        self.assertIn("already has another content/story.cpp", run(*again, status=2).stderr)

    def test_a_hub_is_one_menu_however_its_choices_are_gathered(self) -> None:
        for name, part in HUB_PARTS.items():
            twins = self.assert_matches(hub(name, part), 20)
            code = twins.code()
            self.assertEqual(code.count(".choices"), 1, name)
            # A sequence moves on before its menu is shown, so only a flag can say where it stood.
            self.assertEqual("offered" in code, name == "sequences", name)

    def test_a_tunnel_is_written_once_unless_its_caller_needs_more_than_a_return(self) -> None:
        twins = Twins(STORIES / "tunnels.ink")
        code = twins.code()
        self.assertEqual(code.count('.call = "well'), 3)
        self.assertEqual(code.count("«Drink»"), 1)
        for written_out in ("mutter", "duel"):
            self.assertNotIn(f'.call = "{written_out}', code)
        self.assertEqual(errors(twins.report()), [])

    def test_what_no_play_can_come_to_is_kept_and_reported(self) -> None:
        twins = Twins(story(STRAYS))
        report = twins.report()
        self.assertEqual(errors(report), [])
        self.assertEqual(
            report["proof"]["unavailable_choices"], ["story.choice_1", "story.choice_3"]
        )
        self.assertLessEqual({"attic", "cellar"}, set(report["proof"]["unreachable_nodes"]))
        self.assertRegex(twins.listed, r"^left out.*: greet\nImported")

    def test_every_unsupported_place_is_listed(self) -> None:
        listed = refusal(UNSUPPORTED)
        for feature in ("floats", "lists", "external functions"):
            self.assertRegex(listed, rf"start\.\d+: uses {feature}")
        self.assertRegex(
            refusal("{f(1)}\n=== function f(x)\n~ return f(x)\n"), r"f\.\d+: uses recursion"
        )
        self.assertIn(
            "as in a loop", refusal("- (top)\n<- more\n-> top\n=== more\n* [More] -> END\n")
        )
        self.assertIn("from itself", refusal('VAR s = "a"\n~ s = s + "b"\n{s}\n'))

    def test_an_explosion_is_refused(self) -> None:
        flags = "".join(f"VAR f{i} = false\n" for i in range(40))
        line = " ".join(f"{{f{i}:a|b}}" for i in range(40))
        self.assertIn("too many variants", refusal(f"{flags}Line {line}\n"))

    def test_another_file_gets_advice(self) -> None:
        install()
        for file in (STORIES / "weave.ink", ROOT / "README.md", ROOT / "content/releases/1.0.json"):
            done = run("plotproof", "import", "ink", file, "--output", scratch(), status=2)
            self.assertIn("inklecate", done.stderr)


if __name__ == "__main__":
    unittest.main()
