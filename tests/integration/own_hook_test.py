"""This repository's own hook refuses a commit that breaks the sample game. It builds a copy."""

import os
import shutil
import unittest

from harness import ROOT, edit, run, scratch


class OwnHook(unittest.TestCase):
    def test_a_broken_commit_is_refused(self):
        copy = scratch()
        os.environ["PRE_COMMIT_HOME"] = str(scratch())
        for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).stdout.split():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
        git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.com"]
        run(*git, "init")
        run(*git, "add", ".")
        run("pre-commit", "install", cwd=copy)
        run(*git, "commit", "-m", "Sound")
        edit(copy / "content/town.cpp", '.call = "gulls"', '.call = "guls"')
        refused = run(*git, "commit", "-am", "Broken", status=1)
        self.assertIn("content/town.cpp", refused.stderr)
        self.assertIn("[unknown-reference]", refused.stderr)


if __name__ == "__main__":
    unittest.main()
