"""Outside programs need nothing but the installed pkg-config files."""

import json
import os
import re
import shutil
import subprocess
import unittest

from harness import (
    ROOT,
    SAMPLE_GATE,
    compilers,
    edit,
    flags,
    install,
    new_game,
    run,
    scratch,
    write,
)

EXAMPLE = ROOT / "tests/stories/example.cpp"


class Installed(unittest.TestCase):
    def test_fingerprints_do_not_depend_on_folder_compiler_or_flags(self) -> None:
        seen = set()
        for compiler, level in zip(compilers(), ["-O0", "-O2", "-Os"]):
            folder = scratch()
            shutil.copy(EXAMPLE, folder)
            run(compiler, level, "example.cpp", "-o", "gate", *flags("plotproof-gate"), cwd=folder)
            run("./gate", "check", "--strict", cwd=folder)
            seen.add(run("./gate", "fingerprint", cwd=folder).stdout)
        self.assertEqual(len(seen), 1)

    def test_findings_point_into_the_sources_from_any_folder(self) -> None:
        folder = scratch()
        write(folder / "plotproof.ini", "")
        write(folder / "src/story.cpp", EXAMPLE.read_text())
        edit(folder / "src/story.cpp", '.to = "quay.empty_net"', '.to = "quay.emtpy_net"')
        (folder / "out").mkdir()
        run("g++", "../src/story.cpp", "-o", "gate", *flags("plotproof-gate"), cwd=folder / "out")
        report = run("../out/gate", "check", "--format=json", cwd=folder / "src", status=1)
        [finding] = json.loads(report.stdout)["findings"]
        line = (folder / finding["file"]).read_text().splitlines()[finding["line"] - 1]
        self.assertEqual(finding["file"], "src/story.cpp")
        self.assertIn('.id = "quay.catch"', line)

    def test_from_outside_the_settings_above_the_sources_are_used(self) -> None:
        game = new_game()
        edit(game / "content/text/en.po", "count.coin", "count.gold")
        out = game.parent / "out"
        out.mkdir()
        sources = ["../game/gate.cpp", "../game/content/story.cpp"]
        run("g++", *sources, "-o", "gate", *flags("plotproof-gate"), cwd=out)
        inside = run(out / "gate", "check", cwd=game, status=1).stdout
        self.assertIn("[unknown-placeholder]", inside)
        self.assertEqual(run(out / "gate", "check", cwd=scratch(), status=1).stdout, inside)
        on_path = os.environ | {"PATH": str(out)}
        self.assertEqual(run("gate", "check", cwd=scratch(), env=on_path, status=1).stdout, inside)

        shutil.move(out / "gate", game)
        (game / "content/story.cpp").unlink()
        lost = run(game / "gate", "check", cwd=scratch())
        self.assertIn(f"the settings in {game} are not read", lost.stderr)
        self.assertIn("no plotproof.ini in or above", lost.stdout)

    def test_a_module_that_is_compiled_but_not_listed_is_reported(self) -> None:
        source = shutil.copy(ROOT / "tests/stories/unlisted_module.cpp", scratch())
        for compiler in compilers():
            folder = scratch()
            run(compiler, source, "-o", "gate", *flags("plotproof-gate"), cwd=folder)
            report = run("./gate", "check", "--strict", "--format=json", cwd=folder, status=1)
            [finding] = json.loads(report.stdout)["findings"]
            self.assertEqual((finding["rule"], finding["subject"]), ("unlisted-module", "promises"))

    def test_output_to_standard_output_keeps_the_log_behind_it(self) -> None:
        log = scratch() / "log"
        write(log, "earlier\n")
        command = [str(SAMPLE_GATE), "fingerprint", "--output", "/dev/stdout"]
        with log.open("a") as stream:
            subprocess.run(command, stdout=stream, check=True)
        self.assertEqual(log.read_text(), "earlier\n" + run(*command).stdout)

    def test_every_header_stands_alone_without_exceptions(self) -> None:
        for header in sorted((install() / "include/plotproof").glob("*.hpp")):
            source = f"#include <plotproof/{header.name}>"
            options = ["-fsyntax-only", "-fno-exceptions", "-fno-rtti", "-xc++", "-"]
            run("g++", *flags("plotproof-text"), *options, input=source)

    def test_the_standard_is_the_games_own_or_else_twenty(self) -> None:
        source = "#include <plotproof/authoring.hpp>\nstatic_assert(__cplusplus %s 202002L);"
        for compiler in compilers():
            options = [*flags("plotproof-gate"), "-fsyntax-only", "-xc++", "-"]
            run(compiler, *options, input=source % "==")
            run(compiler, "-std=c++2b", *options, input=source % ">")

    def test_a_gate_links_neither_the_importer_nor_the_scaffold(self) -> None:
        for program, has_them in ((SAMPLE_GATE, False), (install() / "bin/plotproof", True)):
            symbols = run("nm", "-C", program).stdout
            self.assertEqual("plotproof::ink::" in symbols, has_them)
            self.assertEqual("scaffold_file" in symbols, has_them)

    def test_the_shell_completes_commands_options_and_their_values(self) -> None:
        script = install() / "share/bash-completion/completions/plotproof.bash"
        for line, expected in {
            "plotproof i": ["import", "init"],
            "plotproof import ": ["ink"],
            "plotproof diff 1.0 --fo": ["--format"],
            "plotproof diff --format m": ["markdown"],
            "plotproof explain softl": ["softlock"],
            "plotproof import ink --output ": [],
            "build/gate text up": ["update"],
        }.items():
            complete = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _plotproof "$1" "${COMP_WORDS[-1]}"; echo "${COMPREPLY[@]}\""""
            words = run("bash", "-c", complete, script, *line.split(" ")).stdout.split()
            self.assertEqual(words, expected, line)

    def test_the_documented_recipe_recomputes_the_fingerprints(self) -> None:
        folder = scratch()
        shutil.copy(ROOT / "tests/fixtures/manifest_format_1.json", folder / "story.json")
        manifest = json.loads((folder / "story.json").read_text())
        page = (ROOT / "docs/fingerprints.md").read_text()
        recipe = re.findall(r"```sh\n(# One definition.*?)```", page, re.DOTALL)[0]
        sums = re.findall(r"[0-9a-f]{32}", run("sh", "-c", recipe, cwd=folder).stdout)
        self.assertEqual(sums, [manifest["definitions"][0]["fingerprint"], manifest["fingerprint"]])


if __name__ == "__main__":
    unittest.main()
