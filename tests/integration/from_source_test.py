"""The ways of using Plotproof that build it from its sources, each of which takes minutes."""

import os
import shutil
import unittest
from pathlib import Path

from harness import copy_of_repository, edit, git, new_game, run, scratch


class FromSource(unittest.TestCase):
    def assert_passes_as_a_subproject(self, game: Path) -> None:
        run("meson", "setup", "build", "--force-fallback-for=plotproof", cwd=game)
        self.assertIn("passed: 0 errors", run("ninja", "-C", "build", "check", cwd=game).stdout)
        self.assertTrue((game / "build/subprojects/plotproof/tools/libplotproof-gate.a").exists())

    def test_a_new_game_fetches_plotproof_from_a_git_url(self) -> None:
        self.assert_passes_as_a_subproject(
            new_game("game", "--from", copy_of_repository().as_uri())
        )

    def test_a_new_game_builds_with_the_release_archive(self) -> None:
        copy, game = copy_of_repository(), new_game()
        run("meson", "setup", "build", cwd=copy)
        run("meson", "dist", "-C", "build", "--no-tests", cwd=copy)
        shutil.unpack_archive(next(copy.glob("build/meson-dist/*.tar.xz")), game / "subprojects")
        next(game.glob("subprojects/plotproof-*")).rename(game / "subprojects/plotproof")
        self.assert_passes_as_a_subproject(game)

    def test_our_own_hook_refuses_a_broken_sample(self) -> None:
        copy = copy_of_repository()
        os.environ["PRE_COMMIT_HOME"] = str(scratch())
        run("pre-commit", "install", cwd=copy)
        git(copy, "commit", "--allow-empty", "-m", "Sound")
        edit(copy / "content/town.cpp", '.call = "gulls"', '.call = "guls"')
        refused = git(copy, "commit", "-am", "Broken", status=1)
        self.assertIn("content/town.cpp", refused.stderr)
        self.assertIn("[unknown-reference]", refused.stderr)


if __name__ == "__main__":
    unittest.main()
