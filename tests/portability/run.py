"""Builds the engine alone for each platform, and compares what probe.cpp prints, byte for byte."""

import hashlib
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "integration"))

from harness import ROOT, Word, run, scratch, write  # noqa: E402

CROSS_FILE = """[binaries]
cpp = '{compiler}'
ar = '{archiver}'
strip = 'true'
pkgconfig = 'pkg-config'
[built-in options]
cpp_link_args = {link}
[properties]
pkg_config_libdir = '{packages}'
[host_machine]
system = '{system}'
cpu_family = '{cpu}'
cpu = '{cpu}'
endian = '{endian}'
"""


@dataclass
class Platform:
    compiler: str
    archiver: str = "ar"
    link: list[str] = field(default_factory=list)
    system: str = "linux"
    cpu: str = "x86_64"
    endian: str = "little"
    runner: list[str] = field(default_factory=list)


PLATFORMS = {
    "g++": Platform("g++"),
    "clang": Platform("clang++-19"),
    "s390x": Platform(
        "s390x-linux-gnu-g++",
        archiver="s390x-linux-gnu-ar",
        link=["-static"],
        cpu="s390x",
        endian="big",
        runner=["qemu-s390x"],
    ),
    # Debian's emscripten cannot load a separate .wasm file under a node that has fetch().
    "wasm": Platform(
        "em++",
        archiver="emar",
        link=["-sSINGLE_FILE", "-sWASM_ASYNC_COMPILATION=0"],
        system="emscripten",
        cpu="wasm32",
        runner=["node"],
    ),
}


def header_packages() -> Path:
    """The two header libraries, apart from this machine's C library."""
    folder = scratch()
    for header in ("rapidjson", "xxhash.h"):
        (folder / header).symlink_to(Path("/usr/include") / header)
    for name in ("RapidJSON", "libxxhash"):
        version = run("pkg-config", "--modversion", name).stdout
        write(
            folder / f"{name}.pc",
            f"Name: {name}\nDescription:\nCflags: -I{folder}\nVersion: {version}",
        )
    return folder


def probe(platform: Platform, packages: Path) -> str:
    build = scratch()
    write(build / "cross.ini", CROSS_FILE.format(packages=packages, **asdict(platform)))
    options: list[Word] = ["--cross-file", build / "cross.ini", "-Dtools=false", "-Doptimization=0"]
    run("meson", "setup", *options, build, ROOT)
    program = "tests/portability/probe" + (".js" if platform.system == "emscripten" else "")
    run("ninja", "-C", build, program)
    return run(*platform.runner, build / program).stdout


if __name__ == "__main__":
    packages = header_packages()
    outputs = set()
    for name in sys.argv[1:] or PLATFORMS:
        output = probe(PLATFORMS[name], packages)
        outputs.add(output)
        digest = hashlib.sha256(output.encode()).hexdigest()[:16]
        print(f"{name}: story {output.split()[0]}, {len(output)} bytes, {digest}", flush=True)
    sys.exit("the platforms differ" if len(outputs) > 1 else 0)
