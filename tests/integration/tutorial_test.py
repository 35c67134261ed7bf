"""Follows docs/tutorial.md: runs each command, makes each edit, and compares what is printed.

A `console` block has commands after `$ `, each followed by its output, in which a line of `…`
stands for any lines. A `diff` block names a file after `--- `, and then changes one place in it.
"""

import re
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, install, scratch, write

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# What the README's few lines of story need around them. Its finding counts the first four lines.
README_START = """#include <plotproof/authoring.hpp>
#include <plotproof/gate.hpp>
using namespace plotproof::authoring;
constinit const Module quay = {.id = "quay",
"""
README_END = """};
constinit const Story story = {.id = "game", .modules = {&quay}};
int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }
"""


class Tutorial(unittest.TestCase):
    folder: Path

    def run_commands(self, block: str) -> None:
        for part in re.split(r"(?m)^\$ ", block)[1:]:
            command, _, shown = part.partition("\n")
            if command.startswith("cd "):
                self.folder /= command.removeprefix("cd ")
                continue
            printed = subprocess.run(
                ["bash", "-c", command],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                check=False,
            ).stdout
            pattern = r"(?:.*\n)*".join(re.escape(piece) for piece in re.split(r"(?m)^…\n", shown))
            with self.subTest(command):
                self.assertTrue(re.fullmatch(pattern, printed), f"it printed:\n{printed}")

    def make_edit(self, block: str) -> None:
        heading, *lines = block.splitlines(keepends=True)
        path = self.folder / heading.removeprefix("--- ").strip()
        before, after = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        text = path.read_text()
        self.assertEqual(text.count(before), 1, f"{before}is not once in:\n{text}")
        write(path, text.replace(before, after))

    def test_every_step_does_what_it_shows(self) -> None:
        install()
        self.folder = scratch()
        for language, block in BLOCK.findall((ROOT / "docs/tutorial.md").read_text()):
            {"console": self.run_commands, "diff": self.make_edit}[language](block)

    def test_the_readme_shows_what_its_story_brings(self) -> None:
        blocks = dict(reversed(BLOCK.findall((ROOT / "README.md").read_text())))
        self.folder = scratch()
        write(self.folder / "story.cpp", README_START + blocks["cpp"] + README_END)
        install()
        build = "g++ story.cpp -o gate $(pkg-config --cflags --libs plotproof-gate)"
        self.run_commands(f"$ {build} && ./gate check\n{blocks['']}…\n")


if __name__ == "__main__":
    unittest.main()
