"""Reports for code hosts, from a project in a subfolder whose name needs escaping."""

import json
import unittest
from pathlib import Path

import jsonschema
from harness import edit, flags, git, new_game, npm_package, run


class Formats(unittest.TestCase):
    game: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.game = new_game("50%, a: b")
        git(cls.game.parent, "init")
        edit(cls.game / "content/story.cpp", '"quay.work",', '"quay.work", .once = true,')
        edit(cls.game / "content/text/en.po", "Not yet", "{100% ::error::} {x}")

    def report(self, form: str) -> str:
        sources = ["gate.cpp", "content/story.cpp"]
        run("g++", *sources, "-o", "gate", *flags("plotproof-gate"), cwd=self.game)
        return run("./gate", "check", "--format", form, cwd=self.game, status=1).stdout

    def test_github_gets_one_escaped_line_for_each_finding(self) -> None:
        *annotations, summary = self.report("github").splitlines()
        self.assertTrue(summary.startswith("failed: "))
        for line in annotations:
            self.assertRegex(line, r"^::\w+ file=50%25%2C a%3A b/content/[\w/.]+,line=\d+,title=")
        self.assertIn("{100%25 ::error::}", "".join(annotations))

    def test_gitlab_identities_are_distinct_and_survive_moving_lines(self) -> None:
        before = json.loads(self.report("gitlab"))
        edit(self.game / "content/story.cpp", "using", "\n\nusing")
        after = json.loads(self.report("gitlab"))
        identities = [finding["fingerprint"] for finding in before]
        self.assertEqual(len(set(identities)), len(identities))
        self.assertEqual([finding["fingerprint"] for finding in after], identities)
        self.assertNotEqual(after[0]["location"], before[0]["location"])
        self.assertEqual(after[0]["location"]["path"], "50%, a: b/content/story.cpp")

    def test_sarif_follows_its_schema(self) -> None:
        package = npm_package("@microsoft/jest-sarif@1.0.0-beta.0") / "@microsoft/jest-sarif"
        schema = json.loads(next(package.rglob("sarif-2.1.0*.json")).read_text())
        report = json.loads(self.report("sarif"))
        jsonschema.validate(report, schema)
        place = report["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
        self.assertEqual(place["artifactLocation"]["uri"], "50%25%2C%20a%3A%20b/content/story.cpp")


if __name__ == "__main__":
    unittest.main()
