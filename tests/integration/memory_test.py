"""A gate that runs out of memory says so and exits 2, wherever that happens."""

import shutil
import unittest
from pathlib import Path

from harness import BUILD, NO_PROOF_CACHE, ROOT, SAMPLE_GATE, Done, Word, run, scratch, write

# The shell's status for a program whose libraries cannot be mapped, so that it never starts.
NOT_LOADED = 127


def limited(kibibytes: int, folder: Path, *command: Word) -> Done:
    script = f'ulimit -c 0 && ulimit -v {kibibytes} && exec "$@"'
    return run("sh", "-c", script, "sh", *command, cwd=folder, status=None)


class OutOfMemory(unittest.TestCase):
    def assert_is_right_or_exits_2(self, gate: Path, folder: Path, limits: range) -> None:
        whole = run(gate, "check", cwd=folder, status=None)
        refusals = 0
        for limit in limits:
            with self.subTest(limit=limit):
                done = limited(limit, folder, gate, "check")
                if done.returncode == 2:
                    self.assertEqual(done.stderr, "plotproof: error: out of memory\n")
                    self.assertEqual(done.stdout, "")
                    refusals += 1
                elif done.returncode != NOT_LOADED:
                    self.assertEqual(done.returncode, whole.returncode, done.stderr)
                    self.assertEqual(done.stdout, whole.stdout)
        self.assertGreater(refusals, 0, "no limit was low enough")

    def test_the_sample(self) -> None:
        folder = scratch()
        shutil.copytree(ROOT / "content", folder / "content")
        write(folder / "plotproof.ini", NO_PROOF_CACHE + (ROOT / "plotproof.ini").read_text())
        self.assert_is_right_or_exits_2(SAMPLE_GATE, folder, range(40_000, 100_000, 1_000))

    def test_a_gate_that_only_just_loads(self) -> None:
        folder = scratch()
        write(folder / "plotproof.ini", NO_PROOF_CACHE)

        def loads(limit: int) -> bool:
            return limited(limit, folder, SAMPLE_GATE, "--version").returncode != NOT_LOADED

        least = next(filter(loads, range(20_000, 200_000, 500)))
        self.assert_is_right_or_exits_2(SAMPLE_GATE, folder, range(least - 500, least + 500, 20))

    def test_a_proof_that_needs_much(self) -> None:
        folder = scratch()
        write(folder / "plotproof.ini", NO_PROOF_CACHE)
        gate = BUILD / "tests/lantern-gate"
        self.assert_is_right_or_exits_2(gate, folder, range(40_000, 100_000, 20_000))


if __name__ == "__main__":
    unittest.main()
