"""What the integration tests and benchmarks share: commands, scratch folders, an installed copy."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

Word = str | int | Path
Done = subprocess.CompletedProcess[str]
# A parsed JSON object.
Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLOTPROOF_BUILD", ROOT / "build"))
SAMPLE_GATE = BUILD / "content/saltmere-gate"
# The line of plotproof.ini that makes every run prove from the start.
NO_PROOF_CACHE = "proof-cache = off\n"
# Builds what `new_game` writes.
CMAKE = """cmake_minimum_required(VERSION 3.18)
project(game CXX)
find_package(Plotproof 0.1 REQUIRED COMPONENTS gate)
plotproof_add_gate(gate gate.cpp content/story.cpp)
"""


def scratch(prefix: str = "plotproof-") -> Path:
    folder = Path(tempfile.mkdtemp(prefix=prefix)).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def run(*command: Word, status: int | None = 0, **options: Any) -> Done:
    """Runs a command and insists on its exit status, unless that is None."""
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=False, **options
    )
    if status is not None and done.returncode != status:
        raise AssertionError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def edit(path: Path, old: str, new: str) -> None:
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{old!r} is not in {path}"
    write(path, text.replace(old, new, 1))


@functools.cache
def install() -> Path:
    """Installs the build under a scratch folder, and points this process's environment at it."""
    stage = scratch()
    run("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", stage)
    prefix = next(stage.rglob("bin/plotproof")).parents[1]
    for package in stage.rglob("plotproof-*.pc"):
        edit(package, package.read_text().splitlines()[0], f"prefix={prefix}")
        os.environ["PKG_CONFIG_PATH"] = str(package.parent)
    os.environ["CMAKE_PREFIX_PATH"] = str(prefix)
    os.environ["PATH"] = f"{prefix / 'bin'}{os.pathsep}{os.environ['PATH']}"
    return prefix


def flags(*packages: str) -> list[str]:
    install()
    return run("pkg-config", "--cflags", "--libs", *packages).stdout.split()


def compilers() -> list[str]:
    """g++ and every clang on this machine that the project supports."""
    return [name for name in ("g++", "clang++", "clang++-19") if shutil.which(name)]


@functools.cache
def npm_package(name: str) -> Path:
    """Installs a package under the build folder, and returns its node_modules."""
    folder = BUILD / "peers" / name.replace("/", "-")  # Tests run side by side.
    if not (folder / "node_modules" / name.rpartition("@")[0]).exists():
        folder.mkdir(parents=True, exist_ok=True)
        run("npm", "install", "--prefix", folder, name)
    return folder / "node_modules"


def inkjs() -> Path:
    return npm_package("inkjs@2.4.0") / "inkjs"


def git(folder: Path, *arguments: Word, **options: Any) -> Done:
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    return run("git", "-C", folder, *identity, *arguments, **options)


def copy_of_repository() -> Path:
    """This repository's working files, committed to a new one."""
    copy = scratch()
    for name in git(ROOT, "ls-files", "-co", "--exclude-standard").stdout.splitlines():
        if (ROOT / name).exists():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    git(copy, "init")
    git(copy, "add", ".")
    git(copy, "commit", "-m", "Copy")
    return copy


def new_game(name: str = "game", *options: str) -> Path:
    """What `plotproof init` writes, against the installed copy."""
    install()
    folder = scratch() / name
    run("plotproof", "init", folder, *options)
    return folder
