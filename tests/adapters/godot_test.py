"""The extension and the scenes, in headless Godot."""

import json
import os
import shutil
import unittest
from pathlib import Path

from harness import ROOT, Done, Word, new_game, run, scratch, write
from sample import HERE, WALKTHROUGHS, assembled, save_after, steps_of

HOME = scratch()
CMAKE = """cmake_minimum_required(VERSION 3.24)
project(game CXX)
find_package(Plotproof REQUIRED COMPONENTS godot)
plotproof_add_godot_extension(story godot/story game.cpp content/story.cpp)
"""
# Each of our types, Godot's, and some fields of both.
LAYOUTS = {
    ("CallError", "CallError"): {"expected": "expected"},
    ("PropertyInfo", "PropertyInfo"): {"usage": "usage"},
    ("MethodInfo", "ClassMethodInfo"): {
        "typed_call": "ptrcall_func",
        "result": "return_value_info",
        "arguments": "arguments_info",
    },
    ("ClassInfo", "ClassCreationInfo4"): {
        "create": "create_instance_func",
        "free": "free_instance_func",
    },
    ("Initialization", "Initialization"): {"deinitialize": "deinitialize"},
}


def godot(*arguments: Word, cwd: Path | None = None) -> Done:
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(HOME),
        "LANG": "en_GB.UTF-8",
        "GODOT_SILENCE_ROOT_WARNING": "1",
    }
    return run("godot", "--headless", *arguments, env=environment, cwd=cwd, timeout=300)


class Godot(unittest.TestCase):
    def played(self, steps: object, *where: Word, cwd: Path | None = None) -> tuple[str, str]:
        """What it printed, and the save."""
        done = godot(*where, "--script", HERE / "play.gd", "--", json.dumps(steps), cwd=cwd)
        self.assertEqual(done.stderr, "")
        self.assertIn("loaded: ended", done.stdout)
        [slot] = HOME.rglob("slot_1.json")
        save = slot.read_text()
        slot.unlink()
        return done.stdout, save

    def test_each_walkthrough_gives_the_gates_save(self) -> None:
        project, shipped = assembled("godot"), scratch()
        godot("--path", project, "--export-pack", "Linux", shipped / "game.pck")
        (shipped / "story").mkdir()
        shutil.copy(project / "story/libstory.so", shipped / "story")
        for walkthrough in WALKTHROUGHS:
            for where in (("--path", project), ("--main-pack", shipped / "game.pck")):
                with self.subTest(f"{walkthrough.name} {where[0]}"):
                    said, save = self.played(steps_of(walkthrough), *where, cwd=shipped)
                    self.assertEqual(save, save_after(walkthrough))
                    self.assertRegex(said, r"back: line \w+ \w+")

    def test_a_wrong_call_is_an_error_and_no_crash(self) -> None:
        done = godot("--path", assembled("godot"), "--script", HERE / "misuse.gd")
        self.assertEqual(
            done.stdout.splitlines()[-6:],
            [
                'typed: [false, "wrong_command", 0, false]',
                "signals: node_entered music.harbor changed advanced",
                "de_AT: Abend",
                "pl: Wieczór",
                "fr: Evening",
                "alive",
            ],
        )
        self.assertIn("Plotproof.view(): no game is running", done.stderr)
        self.assertEqual([path.name for path in HOME.rglob("x")], [])

    def test_a_new_project_runs_at_once(self) -> None:
        game = new_game("my game", "--godot")
        run("meson", "setup", "build", cwd=game)
        run("meson", "install", "-C", "build", cwd=game)
        choices = ["quay.work", "quay.work", "quay.ferry", "ferry.pay"]
        steps = [{"verb": "choose", "value": each, "draws": []} for each in choices]
        said, save = self.played(steps, "--path", game / "godot")
        self.assertIn("The far bank comes out of the mist.", said)

        (game / "godot/story/libstory.so").unlink()
        write(game / "CMakeLists.txt", CMAKE)
        run("cmake", "-B", "cmake-build", "-G", "Ninja", cwd=game)
        run("cmake", "--build", "cmake-build", cwd=game)
        self.assertEqual(self.played(steps, "--path", game / "godot")[1], save)

    def test_the_interface_is_laid_out_as_godots(self) -> None:
        folder = scratch()
        godot("--dump-gdextension-interface", cwd=folder)
        source = """#include "engine/adapters/godot/interface.hpp"
            #include "gdextension_interface.h"
            using namespace plotproof::godot;
        """
        for (ours, theirs), fields in LAYOUTS.items():
            source += f"static_assert(sizeof({ours}) == sizeof(GDExtension{theirs}));\n"
            for field, name in fields.items():
                source += f"static_assert(offsetof({ours}, {field}) == "
                source += f"offsetof(GDExtension{theirs}, {name}));\n"
        run(
            "g++",
            "-std=c++20",
            "-fsyntax-only",
            f"-I{ROOT}",
            f"-I{folder}",
            "-xc++",
            "-",
            input=source,
        )


if __name__ == "__main__":
    unittest.main()
