"""What the integration tests and benchmarks share: commands, scratch folders, an installed copy."""

import atexit
import functools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PLOTPROOF_BUILD", ROOT / "build"))
SAMPLE_GATE = BUILD / "content/saltmere-gate"


def scratch(prefix="plotproof-"):
    folder = Path(tempfile.mkdtemp(prefix=prefix)).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def run(*command, status=0, **options):
    """Runs a command and insists on its exit status, unless that is None."""
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, check=False, **options
    )
    if status is not None and done.returncode != status:
        raise AssertionError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text, f"{old!r} is not in {path}"
    write(path, text.replace(old, new, 1))


@functools.cache
def install():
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


def flags(*packages):
    install()
    return run("pkg-config", "--cflags", "--libs", *packages).stdout.split()


def compilers():
    """g++ and every clang on this machine that the project supports."""
    return [name for name in ("g++", "clang++", "clang++-19") if shutil.which(name)]
