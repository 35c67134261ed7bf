"""Includes point one way: among the files and folders of any one folder, there is no circle."""

import graphlib
import re
import unittest
from collections import defaultdict
from pathlib import PurePath

from harness import ROOT

FOLDERS = ["content", "engine", "fingerprints", "tests", "tools", "validation"]
PUBLIC = ["engine/include", "engine/adapters/c/include", "engine/text/include", "tools/include"]


def includes() -> list[tuple[PurePath, PurePath]]:
    """Each source and a header of ours that it includes, both without their endings."""
    found = []
    for source in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]pp")):
        for name in re.findall(r'(?m)^#include [<"](.*)[>"]', source.read_text()):
            for base in (source.parent, ROOT, *(ROOT / folder for folder in PUBLIC)):
                if (base / name).is_file() or (base / f"{name}.in").is_file():
                    pair = (source, base / name)
                    source_name, header = (each.relative_to(ROOT).with_suffix("") for each in pair)
                    found.append((PurePath(source_name), PurePath(header)))
                    break
    return found


def circle_in(pairs: list[tuple[PurePath, PurePath]]) -> list[str]:
    needs: dict[str, set[str]] = defaultdict(set)
    for source, header in pairs:
        for depth, (own, other) in enumerate(zip(source.parts, header.parts), start=1):
            if own != other:
                needs["/".join(source.parts[:depth])].add("/".join(header.parts[:depth]))
                break
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        return list(error.args[1])
    return []


class Layout(unittest.TestCase):
    def test_includes_point_one_way(self) -> None:
        self.assertEqual(circle_in(includes()), [])

    def test_a_circle_would_be_found(self) -> None:
        upward = (PurePath("tools/cli/options"), PurePath("tools/commands/commands"))
        self.assertIn("tools/cli", circle_in([*includes(), upward]))

    def test_the_checker_uses_nothing_of_the_searches(self) -> None:
        for source, header in includes():
            if "trusted" in source.parts:
                self.assertFalse({"search", "questions"} & set(header.parts), source)


if __name__ == "__main__":
    unittest.main()
