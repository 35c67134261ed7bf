"""Outside programs need nothing but the installed pkg-config files."""

import json
import re
import shutil
import unittest

from harness import ROOT, compilers, edit, flags, install, run, scratch, write

EXAMPLE = ROOT / "tests/stories/example.cpp"


class Installed(unittest.TestCase):
    def test_fingerprints_do_not_depend_on_folder_compiler_or_flags(self):
        seen = set()
        for compiler, level in zip(compilers(), ["-O0", "-O2", "-Os"]):
            folder = scratch()
            shutil.copy(EXAMPLE, folder)
            run(compiler, level, "example.cpp", "-o", "gate", *flags("plotproof-gate"), cwd=folder)
            run("./gate", "check", "--strict", cwd=folder)
            seen.add(run("./gate", "fingerprint", cwd=folder).stdout)
        self.assertEqual(len(seen), 1)

    def test_findings_point_into_the_sources_from_any_folder(self):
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
        outside = run(folder / "out/gate", "check", cwd=scratch(), status=1)
        self.assertIn(f"the settings in {folder} are not read", outside.stderr)
        self.assertIn("no plotproof.ini in or above", outside.stdout)

    def test_every_header_stands_alone_without_exceptions(self):
        for header in sorted((install() / "include/plotproof").glob("*.hpp")):
            source = f"#include <plotproof/{header.name}>"
            options = ["-fsyntax-only", "-fno-exceptions", "-fno-rtti", "-xc++", "-"]
            run("g++", *flags("plotproof-text"), *options, input=source)

    def test_the_documented_recipe_recomputes_the_fingerprints(self):
        folder = scratch()
        shutil.copy(ROOT / "tests/fixtures/manifest_format_1.json", folder / "story.json")
        manifest = json.loads((folder / "story.json").read_text())
        page = (ROOT / "docs/fingerprints.md").read_text()
        recipe = re.search(r"```sh\n(# One definition.*?)```", page, re.DOTALL)[1]
        sums = re.findall(r"[0-9a-f]{32}", run("sh", "-c", recipe, cwd=folder).stdout)
        self.assertEqual(sums, [manifest["definitions"][0]["fingerprint"], manifest["fingerprint"]])


if __name__ == "__main__":
    unittest.main()
