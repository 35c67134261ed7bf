"""The Debian package. Building it runs lintian too."""

import unittest

from harness import ROOT, run, scratch


class Package(unittest.TestCase):
    def test_it_holds_a_program_that_runs_and_all_that_a_game_needs(self) -> None:
        root = scratch()
        package = run(ROOT / "tools/dev", "package", root).stdout.strip()
        run("dpkg-deb", "--extract", package, root)
        self.assertIn("Usage: plotproof", run(root / "usr/bin/plotproof", "--help").stdout)
        for pattern in (
            "usr/include/plotproof/gate.hpp",
            "usr/lib/*/libplotproof-gate.a",
            "usr/lib/*/pkgconfig/plotproof-gate.pc",
            "usr/share/bash-completion/completions/plotproof.bash",
            "usr/share/doc/plotproof/docs/tutorial.md",
            "usr/share/man/man1/plotproof.1.gz",
        ):
            self.assertTrue(list(root.glob(pattern)), pattern)


if __name__ == "__main__":
    unittest.main()
