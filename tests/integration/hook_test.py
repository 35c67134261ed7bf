"""Real commits through the plain hook, and through the pre-commit framework."""

import os
import shutil
import unittest
from pathlib import Path
from typing import TYPE_CHECKING

from harness import (
    BUILD,
    CMAKE,
    ROOT,
    Done,
    copy_of_repository,
    edit,
    git,
    new_game,
    run,
    scratch,
    write,
)

SOUND, STUCK = '{.id = "quay.work",', '{.id = "quay.work", .once = true,'
FROM_CACHE = "no, by the last run's evidence"


def repository(files: dict[str, str]) -> Path:
    folder = scratch()
    for name, text in files.items():
        write(folder / name, text)
    for command in (["init"], ["add", "."], ["commit", "-m", "Library"]):
        git(folder, *command)
    return folder


def program(path: Path, text: str) -> None:
    write(path, text)
    path.chmod(0o755)


class Game(unittest.TestCase):
    def setUp(self) -> None:
        self.game = new_game("my game")
        self.story = self.game / "content/story.cpp"
        git(self.game, "init")
        git(self.game, "add", ".")

    def install_hook(self, *options: str, status: int = 0) -> Done:
        return run(self.game / ".githooks/install", *options, cwd=self.game, status=status)

    def commit(
        self, *options: str, refused_for: str | None = None, folder: Path | None = None
    ) -> Done:
        folder = folder or self.game
        before = {path: path.read_bytes() for path in folder.glob("content/**/*.*")}
        done = git(folder, "commit", "-m", "Change", *options, status=1 if refused_for else 0)
        self.assertIn(refused_for or "", done.stderr)
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual(git(folder, "status", "--short", "--ignored", "build").stdout, "")
        return done


# Tests that several cases share. They use a Game's methods, but unittest must not run them alone.
if TYPE_CHECKING:
    SharedTests = Game
else:
    SharedTests = object


class Merges(SharedTests):
    """For each way of turning the hook on."""

    def setUp(self) -> None:
        super().setUp()
        self.turn_hook_on()
        self.commit()  # The first commit, with no build folder.

    def turn_hook_on(self) -> None:
        self.install_hook()

    def diverge(self) -> None:
        """Two branches that are sound, though the purse of one cannot hold the other's fare."""
        git(self.game, "switch", "--create", "fare")
        edit(self.story, "has(coin, 2)", "has(coin, 5)")
        self.commit("--all")
        git(self.game, "switch", "-")
        edit(self.story, ".limit = 9", ".limit = 3")
        self.commit("--all")

    def test_a_clean_merge_is_judged(self) -> None:
        self.diverge()
        refused = git(self.game, "merge", "--no-edit", "fare", status=1)
        self.assertIn("[softlock]", refused.stderr)
        git(self.game, "merge", "--abort")
        edit(self.story, ".limit = 3", ".limit = 5")
        self.commit("--all")
        git(self.game, "merge", "--no-edit", "fare")


class Commits(Merges):
    def test_what_is_staged_is_judged(self) -> None:
        edit(self.story, SOUND, STUCK)
        git(self.game, "add", ".")
        edit(self.story, STUCK, SOUND)
        self.commit(refused_for="[softlock]")
        edit(self.story, ".limit = 9", ".limit = 8")
        git(self.game, "add", ".")
        edit(self.story, SOUND, STUCK)
        self.commit()
        self.commit("--all", refused_for="[softlock]")

    def test_content_that_does_not_build_is_refused(self) -> None:
        write(self.game / "content/extra.hpp", "")
        edit(self.story, "using namespace", '#include "extra.hpp"\nusing namespace')
        self.commit("--all", refused_for="extra.hpp")
        git(self.game, "add", ".")
        self.commit()
        edit(self.story, "give(coin)", "give(coin")
        self.commit("--all", refused_for="\ncontent/story.cpp:")

    def test_commits_that_touch_no_source_are_judged(self) -> None:
        edit(self.game / "content/text/en.po", "count.coin", "count.gold")
        self.commit("--all", refused_for="[unknown-placeholder]")
        git(self.game, "rm", "--force", "content/text/en.po")
        self.commit(refused_for="[missing-text]")
        git(self.game, "rm", "--cached", "plotproof.ini")
        self.commit(refused_for="plotproof.ini is not staged")

    def test_a_linked_worktree_is_judged_on_its_own(self) -> None:
        tree = scratch() / "other tree"
        git(self.game, "worktree", "add", "--detach", tree)
        edit(tree / "content/story.cpp", SOUND, STUCK)
        self.commit("--all", refused_for="[softlock]", folder=tree)
        self.commit("--allow-empty")


class PlainHook(Commits, Game):
    def test_a_mailed_patch_is_judged(self) -> None:
        self.diverge()
        patch = git(self.game, "format-patch", "-1", "--stdout", "fare").stdout
        self.assertIn("[softlock]", git(self.game, "am", input=patch, status=1).stderr)


class HooksPath(Merges, Game):
    def turn_hook_on(self) -> None:
        git(self.game, "config", "core.hooksPath", ".githooks")


class Framework(Commits, Game):
    def turn_hook_on(self) -> None:
        os.environ["PRE_COMMIT_HOME"] = str(scratch())
        run("pre-commit", "install", cwd=self.game)

    def test_the_hook_can_come_from_this_repository(self) -> None:
        edit(self.story, SOUND, STUCK)
        git(self.game, "add", ".")
        tried = run("pre-commit", "try-repo", copy_of_repository(), cwd=self.game, status=1)
        self.assertIn("[softlock]", tried.stdout)


class Cache(Game):
    def setUp(self) -> None:
        super().setUp()
        self.install_hook()

    def use_cmake(self, text: str = CMAKE) -> None:
        git(self.game, "rm", "--force", "meson.build")
        write(self.game / "CMakeLists.txt", text)
        git(self.game, "add", ".")

    def assert_copies_and_moves_are_judged(self) -> None:
        self.commit()
        copy = scratch() / "copy"
        run("cp", "-a", self.game, copy)
        edit(copy / "content/story.cpp", SOUND, STUCK)
        self.commit("--all", refused_for="[softlock]", folder=copy)
        self.commit("--allow-empty", folder=self.game.rename(scratch() / "moved"))

    def test_a_meson_game_is_copied_and_moved(self) -> None:
        self.assert_copies_and_moves_are_judged()

    def test_a_cmake_game_is_copied_and_moved(self) -> None:
        self.use_cmake()
        self.assert_copies_and_moves_are_judged()

    def use_lantern_street(self, settings: str = "") -> None:
        """A game whose proof is worth keeping, with a hook that tells what decided it."""
        shutil.rmtree(self.game / "content")
        shutil.copytree(ROOT / "tests/games/lantern/content", self.game / "content")
        shop = self.game / "content/shop.cpp"
        write(shop, shop.read_text().replace(".limit = 9}", ".limit = 9, .clamped = true}"))
        write(self.game / "plotproof.ini", settings)
        sources = " ".join(f"content/{path.name}" for path in self.game.glob("content/*.cpp"))
        self.use_cmake(CMAKE.replace("content/story.cpp", sources))
        self.install_hook("--verbose")

    def test_the_proof_is_cached_outside_the_working_tree_and_the_index(self) -> None:
        self.use_lantern_street()
        staged = git(self.game, "ls-files", "--stage").stdout
        self.assertNotIn(FROM_CACHE, self.commit().stderr)
        self.assertIn(FROM_CACHE, self.commit("--allow-empty").stderr)
        self.assertEqual(git(self.game, "ls-files", "--stage").stdout, staged)
        self.assertEqual(git(self.game, "status", "--short", "--ignored").stdout, "")

    def test_a_committed_proof_cache_is_read_and_left_as_it_is(self) -> None:
        self.use_lantern_street("proof-cache = content/proof.cache\n")
        run(BUILD / "tests/lantern-gate", "check", cwd=self.game, status=1)
        git(self.game, "add", ".")
        self.assertIn(FROM_CACHE, self.commit().stderr)
        write(self.game / "content/proof.cache", "")  # So that the hook's gate rewrites its copy.
        self.assertNotIn(FROM_CACHE, self.commit("--all").stderr)
        self.assertEqual(git(self.game, "show", ":content/proof.cache").stdout, "")
        self.assertEqual(git(self.game, "status", "--short", "--ignored").stdout, "")

    def add_submodule(self) -> None:
        library = repository({"extra.hpp": ""})
        git(self.game, "-c", "protocol.file.allow=always", "submodule", "add", library, "lib")
        edit(self.story, "using namespace", '#include "../lib/extra.hpp"\nusing namespace')

    def test_a_submodule_is_built_as_it_is_staged(self) -> None:
        self.add_submodule()
        write(self.game / "lib/extra.hpp", "#error not staged")
        self.commit("--all")
        git(self.game, "rm", "--force", "lib")
        self.commit(refused_for="lib/extra.hpp")

    def test_a_submodule_that_is_not_at_hand_is_named(self) -> None:
        self.add_submodule()
        self.commit("--all")
        git(self.game, "update-index", "--cacheinfo", f"160000,{'1' * 40},lib")
        self.commit(refused_for="the submodule lib lacks the staged commit")
        git(self.game, "reset")
        git(self.game, "submodule", "deinit", "lib")
        self.commit("--allow-empty", refused_for="not checked out: lib")

    def test_a_wrap_is_fetched_at_its_staged_revision(self) -> None:
        library = repository({"meson.build": "project('lib')", "extra.hpp": "#error first"})
        git(library, "tag", "first")
        write(library / "extra.hpp", "")
        git(library, "commit", "-am", "Second")
        git(library, "tag", "second")
        wrap = self.game / "subprojects/lib.wrap"
        write(wrap, f"[wrap-git]\nurl = {library.as_uri()}\nrevision = second\n")
        edit(self.game / "meson.build", "content =", "subproject('lib')\ncontent =")
        edit(self.story, "using name", '#include "subprojects/lib/extra.hpp"\nusing name')
        git(self.game, "add", ".")
        self.commit()
        edit(wrap, "second", "first")
        self.commit("--all", refused_for="#error first")
        edit(wrap, "= first", "= third")
        for _ in range(2):  # The first try leaves a clone of the newest revision.
            self.commit("--all", refused_for="third")

    def test_a_new_default_option_counts_and_compiled_files_are_kept(self) -> None:
        edit(self.story, "using namespace", "#ifdef DEMO\n#error demo\n#endif\nusing namespace")
        self.commit("--all")
        [compiled] = self.game.glob(".git/plotproof/**/content_story.cpp.o")
        before = compiled.stat().st_mtime_ns
        edit(self.game / "meson.build", "# Content", "# The content")
        self.commit("--all")
        self.assertEqual(compiled.stat().st_mtime_ns, before)
        edit(self.game / "meson.build", "'buildtype=plain'", "'cpp_args=-DDEMO'")
        self.commit("--all", refused_for="#error demo")

    def test_a_glob_finds_a_new_source(self) -> None:
        self.use_cmake(CMAKE + "file(GLOB more more/*.cpp)\ntarget_sources(gate PRIVATE ${more})")
        self.commit()
        write(self.game / "more/new.cpp", "#error new")
        git(self.game, "add", ".")
        self.commit(refused_for="#error new")


class Installing(Game):
    def test_git_lfs_still_uploads(self) -> None:
        git(self.game, "lfs", "install", "--local")
        git(self.game, "lfs", "track", "*.png")
        self.install_hook()
        write(self.game / "portrait.png", "pixels")
        git(self.game, "add", ".")
        self.assertIn("passed: ", self.commit().stderr)
        remote = scratch()
        git(remote, "init", "--bare")
        git(self.game, "remote", "add", "origin", remote.as_uri())
        git(self.game, "push", "origin", "HEAD")
        uploaded = [path.read_text() for path in remote.glob("lfs/objects/*/*/*")]
        self.assertEqual(uploaded, ["pixels"])

    def test_an_earlier_hook_runs_once_with_its_name_and_its_neighbours(self) -> None:
        hooks = self.game / ".git/hooks"
        program(hooks / "pre-commit", '#!/bin/sh\n. "$(dirname "$0")/shared.sh"\n')
        write(hooks / "shared.sh", 'echo "my $(basename "$0")"; test ! -e veto\n')
        self.install_hook()
        self.install_hook()
        self.assertRegex(self.commit().stderr, r"(?s)\Amy pre-commit\nplotproof: [^\n]*\npassed: ")
        write(self.game / "veto", "")
        self.commit("--allow-empty", refused_for="my pre-commit")
        program(hooks / "pre-commit", "#!/bin/sh\n")
        self.assertIn("remove one of the two", self.install_hook(status=1).stderr)

    def test_the_framework_keeps_running_other_hooks(self) -> None:
        os.environ["PRE_COMMIT_HOME"] = str(scratch())
        edit(self.game / ".pre-commit-config.yaml", ".githooks/pre-commit", "echo")
        edit(self.game / ".pre-commit-config.yaml", "language: script", "language: system")
        edit(self.game / ".pre-commit-config.yaml", "name: Plotproof", "name: Other")
        for _ in range(2):
            run("pre-commit", "install", cwd=self.game)
            self.install_hook()
        report = self.commit("--all").stderr
        self.assertEqual((report.count("passed: "), report.count("Other...")), (1, 1))

    def test_from_a_worktree_it_serves_them_all(self) -> None:
        self.commit()
        tree = scratch() / "tree"
        git(self.game, "worktree", "add", "--detach", tree)
        run(".githooks/install", cwd=tree)
        git(self.game, "worktree", "remove", tree)
        edit(self.story, SOUND, STUCK)
        self.commit("--all", refused_for="[softlock]")
        git(self.game, "switch", "--force", "--orphan", "pages")
        self.assertIn("nothing is checked", self.commit("--allow-empty").stderr)

    def test_another_hooks_path_is_left_alone_and_the_advice_works(self) -> None:
        shared = scratch()
        git(self.game, "config", "core.hooksPath", shared)
        advice = self.install_hook(status=1).stderr.splitlines()[-1]
        self.assertEqual(list(shared.iterdir()), [])
        program(shared / "pre-commit", f"#!/bin/sh\n{advice}\n")
        edit(self.story, SOUND, STUCK)
        self.commit("--all", refused_for="[softlock]")

    def test_our_own_hooks_path_can_be_given_up(self) -> None:
        git(self.game, "config", "core.hooksPath", ".githooks")
        self.assertIn("git config --unset core.hooksPath", self.install_hook().stdout)
        git(self.game, "config", "--unset", "core.hooksPath")
        edit(self.story, SOUND, STUCK)
        self.commit("--all", refused_for="[softlock]")

    def test_games_in_subfolders_report_and_write_in_the_working_tree(self) -> None:
        shutil.rmtree(self.game / ".git")
        root = self.game.parent
        git(root, "init")
        shutil.copytree(self.game, root / "sequel")
        run(root / "sequel/.githooks/install", cwd=root)
        self.install_hook("--format", "github", "--witnesses=it's $HOME")
        edit(self.story, SOUND, STUCK)
        git(root, "add", ".")
        report = self.commit(refused_for="::error file=my game/content/story.cpp,", folder=root)
        self.assertIn("passed: ", report.stderr)
        self.assertTrue(list(self.game.glob("it's $HOME/softlock.*.txt")))


if __name__ == "__main__":
    unittest.main()
