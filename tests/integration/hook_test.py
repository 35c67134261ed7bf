"""Real commits through the plain hook, and through the pre-commit framework."""

import os
import unittest

from harness import copy_of_repository, edit, git, new_game, run, scratch, write

SOUND, STUCK = '{.id = "quay.work",', '{.id = "quay.work", .once = true,'


class Commits:
    def setUp(self):
        self.game = new_game("my game")
        self.story = self.game / "content/story.cpp"
        git(self.game, "init")
        self.install_hook()
        git(self.game, "add", ".")
        self.commit()  # The first commit, with no build folder.

    def commit(self, *options, refused_for=None, folder=None):
        folder = folder or self.game
        before = {path: path.read_bytes() for path in folder.glob("content/**/*.*")}
        done = git(folder, "commit", "-m", "Change", *options, status=1 if refused_for else 0)
        self.assertIn(refused_for or "", done.stderr)
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual(git(folder, "status", "--short", "--ignored", "build").stdout, "")

    def test_what_is_staged_is_judged(self):
        edit(self.story, SOUND, STUCK)
        git(self.game, "add", ".")
        edit(self.story, STUCK, SOUND)
        self.commit(refused_for="[softlock]")
        edit(self.story, ".limit = 9", ".limit = 8")
        git(self.game, "add", ".")
        edit(self.story, SOUND, STUCK)
        self.commit()
        self.commit("--all", refused_for="[softlock]")

    def test_content_that_does_not_build_is_refused(self):
        write(self.game / "content/extra.hpp", "")
        edit(self.story, "using namespace", '#include "extra.hpp"\nusing namespace')
        self.commit("--all", refused_for="extra.hpp")
        git(self.game, "add", ".")
        self.commit()
        edit(self.story, "give(coin)", "give(coin")
        self.commit("--all", refused_for="\ncontent/story.cpp:")

    def test_commits_that_touch_no_source_are_judged(self):
        edit(self.game / "content/text/en.po", "count.coin", "count.gold")
        self.commit("--all", refused_for="[unknown-placeholder]")
        git(self.game, "rm", "--force", "content/text/en.po")
        self.commit(refused_for="[missing-text]")
        git(self.game, "rm", "--cached", "plotproof.ini")
        self.commit(refused_for="plotproof.ini is not staged")

    def test_a_linked_worktree_is_judged_on_its_own(self):
        tree = scratch() / "other tree"
        git(self.game, "worktree", "add", "--detach", tree)
        edit(tree / "content/story.cpp", SOUND, STUCK)
        self.commit("--all", refused_for="[softlock]", folder=tree)
        self.commit("--allow-empty")


class PlainHook(Commits, unittest.TestCase):
    def install_hook(self):
        git(self.game, "config", "core.hooksPath", ".githooks")

    def test_a_submodule_is_built_as_it_is_staged(self):
        library = scratch()
        write(library / "extra.hpp", "")
        for command in (["init"], ["add", "."], ["commit", "-m", "Library"]):
            git(library, *command)
        git(self.game, "-c", "protocol.file.allow=always", "submodule", "add", library, "lib")
        edit(self.story, "using namespace", '#include "../lib/extra.hpp"\nusing namespace')
        write(self.game / "lib/extra.hpp", "#error not staged")
        self.commit("--all")


class Framework(Commits, unittest.TestCase):
    def install_hook(self):
        os.environ["PRE_COMMIT_HOME"] = str(scratch())
        run("pre-commit", "install", cwd=self.game)

    def test_the_hook_can_come_from_this_repository(self):
        edit(self.story, SOUND, STUCK)
        git(self.game, "add", ".")
        tried = run("pre-commit", "try-repo", copy_of_repository(), cwd=self.game, status=1)
        self.assertIn("[softlock]", tried.stdout)


if __name__ == "__main__":
    unittest.main()
