"""Timing, and building games the way the docs describe."""

import os
import shutil
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

sys.path[:0] = [
    str(Path(__file__).resolve().parents[1] / name) for name in ("integration", "games")
]

from browser import chromium  # noqa: E402
from harness import (  # noqa: E402
    BUILD,
    NO_PROOF_CACHE,
    ROOT,
    SAMPLE_GATE,
    Word,
    edit,
    git,
    inkjs,
    install,
    npm_package,
    run,
    scratch,
    write,
)

__all__ = [
    "BUILD",
    "ROOT",
    "SAMPLE_GATE",
    "Word",
    "chromium",
    "edit",
    "git",
    "inkjs",
    "install",
    "npm_package",
    "run",
    "scratch",
    "write",
]

# Meson uses ccache where it finds it, which would hide the compiler's time.
os.environ["CCACHE_DISABLE"] = "1"

HERE = Path(__file__).resolve().parent
HEADER = "#include <plotproof/authoring.hpp>\nusing namespace plotproof::authoring;\n"
PROJECT = """project('game', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=plain'])
linker = meson.get_compiler('cpp').first_supported_link_argument('-fuse-ld=mold', '-fuse-ld=lld')
"""
READY_TARGETS = """executable('gate', %s, dependencies: dependency('plotproof-gate'),
  link_args: linker)
"""
GAME_TARGETS = """content = files(%s)
executable('gate', content, 'gate.cpp', dependencies: dependency('plotproof-gate'),
  link_args: linker)
host = static_library('host', 'host.cpp', dependencies: dependency('plotproof-engine'),
  override_options: ['optimization=2'], build_by_default: false)
executable('game', content, link_whole: host, dependencies: dependency('plotproof-engine'),
  link_args: linker, build_by_default: false)
"""


@dataclass
class Timing:
    seconds: float
    mebibytes: float
    output: str
    log: str

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.mebibytes:.0f} MiB"


def timed(
    *command: Word,
    runs: int = 5,
    before: Callable[[], object] | None = None,
    status: int | None = 0,
    **options: Any,
) -> Timing:
    """The median wall time and the peak memory of a command."""
    times = []
    usage = scratch() / "usage"
    for _ in range(runs):
        if before:
            before()
        start = time.perf_counter()
        done = run("/usr/bin/time", "-f%M", "-o", usage, *command, status=status, **options)
        times.append(time.perf_counter() - start)
    peak = int(usage.read_text().split()[-1]) / 1024
    return Timing(statistics.median(times), peak, done.stdout, done.stderr)


def row(*cells: object) -> None:
    print("| " + " | ".join(str(cell) for cell in cells) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n## {title}\n")
    row(*headings)
    row(*["---"] * len(headings))


def write_settings(folder: Path, settings: str = "", proof_cache: bool = False) -> None:
    """Writes plotproof.ini. The cache is off by default, as it would hide a proof's time."""
    write(folder / "plotproof.ini", settings if proof_cache else NO_PROOF_CACHE + settings)


class Project:
    """A Meson project in a scratch folder, which builds a gate with the installed Plotproof."""

    def __init__(self) -> None:
        install()
        self.folder = scratch()
        write_settings(self.folder)

    def _set_up(self, targets: str) -> None:
        write(self.folder / "meson.build", PROJECT + targets)
        run("meson", "setup", "build", cwd=self.folder)

    def build(self, *targets: str) -> Self:
        run("ninja", "-C", "build", *targets, cwd=self.folder)
        return self

    def gate(self, *arguments: Word, **options: Any) -> Timing:
        return timed("build/gate", *arguments, cwd=self.folder, **options)


class ReadyGame(Project):
    """A copy of these files and of what these folders hold: C++ that has its own `main`."""

    def __init__(self, *sources: Path) -> None:
        super().__init__()
        for source in sources:
            if source.is_dir():
                shutil.copytree(source, self.folder, dirs_exist_ok=True)
            else:
                shutil.copy(source, self.folder)
        files = sorted(path.relative_to(self.folder) for path in self.folder.rglob("*.cpp"))
        self._set_up(READY_TARGETS % ", ".join(f"'{path}'" for path in files))


class Game(Project):
    """A project of generated modules. Its target `game` plays them in host.cpp."""

    def __init__(self, modules: dict[str, str], story_fields: str, shared: str = "") -> None:
        super().__init__()
        write(self.folder / "shared.hpp", HEADER + shared)
        for name, source in modules.items():
            write(self.folder / f"{name}.cpp", '#include "shared.hpp"\n' + source)
        write(
            self.folder / "story.cpp",
            f"{HEADER}extern const Module {', '.join(modules)};\n"
            f'extern constinit const Story story = {{.id = "game", {story_fields}, '
            f".modules = {{{', '.join('&' + name for name in modules)}}}}};\n",
        )
        write(
            self.folder / "gate.cpp",
            "#include <plotproof/gate.hpp>\nextern const plotproof::authoring::Story story;\n"
            "int main(int argc, char** argv) { return plotproof::run_gate(story, argc, argv); }\n",
        )
        write(self.folder / "host.cpp", (HERE / "host.cpp").read_text())
        files = ", ".join(f"'{name}.cpp'" for name in [*modules, "story"])
        self._set_up(GAME_TARGETS % files)
