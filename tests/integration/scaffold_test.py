"""`plotproof init`, against the installed Plotproof."""

import os
import re
import unittest
from pathlib import Path

from harness import CMAKE, ROOT, Word, copy_of_repository, edit, new_game, run, write


def workflow_step(game: Path, name: str) -> str:
    """The script of a step of the game's workflow."""
    text = (game / ".github/workflows/plotproof.yml").read_text()
    return str(re.findall(rf"name: {name}\n.*?run: \|\n(.*?)(?:\n      - |\Z)", text, re.DOTALL)[0])


class Scaffold(unittest.TestCase):
    def assert_never_stale(self, game: Path, target: str) -> None:
        build: list[Word] = ["ninja", "-C", game.parent / "build", target]
        self.assertIn("passed: 0 errors, 0 warnings", run(*build).stdout)
        edit(game / "content/story.cpp", '"quay.work",', '"quay.work", .once = true,')
        self.assertRegex(run(*build, status=1).stdout, r"(?m)^content/story.cpp:.*\[softlock\]")

    def test_one_meson_target_rebuilds_and_checks(self) -> None:
        game = new_game()
        run("meson", "setup", game.parent / "build", game)
        self.assert_never_stale(game, "check")
        updated = run(game.parent / "build/gate", "text", "update", cwd=game)
        self.assertIn("up to date", updated.stdout)

    def test_cmake_finds_the_package(self) -> None:
        game = new_game()
        write(game / "CMakeLists.txt", CMAKE)
        run("cmake", "-G", "Ninja", "-B", game.parent / "build", "-S", game)
        self.assert_never_stale(game, "gate-check")

    def test_nothing_is_overwritten(self) -> None:
        game = new_game()
        write(game / "meson.build", "mine")
        self.assertIn("kept your meson.build", run("plotproof", "init", game).stdout)
        self.assertEqual((game / "meson.build").read_text(), "mine")

    def test_the_docs_have_the_same_workflow(self) -> None:
        workflow = (new_game() / ".github/workflows/plotproof.yml").read_text()
        self.assertIn(workflow, (ROOT / "docs/ci.md").read_text())

    def test_the_workflow_fetches_plotproof_or_names_the_value_to_fill_in(self) -> None:
        game = new_game()
        fetch = workflow_step(game, "Fetch Plotproof")
        refused = run("bash", "-ec", fetch, cwd=game, status=1)
        self.assertIn("PLOTPROOF_URL in .github/workflows/plotproof.yml", refused.stdout)
        url = copy_of_repository().as_uri()
        run("bash", "-ec", fetch, cwd=game, env=os.environ | {"PLOTPROOF_URL": url})
        self.assertTrue((game / "subprojects/plotproof/meson.build").exists())
        run("bash", "-ec", fetch, cwd=new_game("game", "--from", url))

    def test_the_workflow_passes_a_partial_translation_but_no_other_warning(self) -> None:
        game = new_game()
        run("meson", "setup", "build", cwd=game)
        run("ninja", "-C", "build", cwd=game)
        run("build/gate", "text", "update", "--locale", "de", cwd=game)
        env = os.environ | {"GATE": "gate", "GITHUB_STEP_SUMMARY": str(game / "summary")}
        check = workflow_step(game, "Check")
        self.assertIn("missing-text", run("bash", "-ec", check, cwd=game, env=env).stdout)
        run("bash", "-ec", workflow_step(game, "Compare with the last release"), cwd=game, env=env)
        self.assertIn("No release is recorded yet", (game / "summary").read_text())
        edit(
            game / "content/text/en.po", "#. place", 'msgid "item.gone"\nmsgstr "Gone"\n\n#. place'
        )
        run("bash", "-ec", check, cwd=game, env=env, status=1)


if __name__ == "__main__":
    unittest.main()
