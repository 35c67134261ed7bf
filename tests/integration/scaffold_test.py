"""`plotproof init`, against the installed Plotproof."""

import unittest
from pathlib import Path

from harness import CMAKE, ROOT, Word, edit, new_game, run, write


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

    def test_this_repository_and_the_docs_have_the_same_workflow(self) -> None:
        workflow = (new_game() / ".github/workflows/plotproof.yml").read_text()
        self.assertIn(workflow, (ROOT / "docs/ci.md").read_text())
        ours = (ROOT / ".github/workflows/plotproof.yml").read_text()
        self.assertEqual(ours.replace("content/saltmere-gate", "gate"), workflow)


if __name__ == "__main__":
    unittest.main()
