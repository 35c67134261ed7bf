"""The first minutes: from a fresh clone, and from the package in a clean root."""

import os
import resource
import shlex
import time

from harness import copy_of_repository
from measure import ROOT, Word, row, run, scratch, table

FIRST_STEPS = """
plotproof init game; cd game; git init -q; .githooks/install; git add .
git -c user.name=test -c user.email=test@example.com commit -m Start
meson setup build; ninja -C build check
"""


def cost(*command: Word, folder: Word) -> str:
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    run(*command, cwd=folder)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return f"{time.perf_counter() - start:.0f} s, {cpu:.0f} CPU seconds"


def start() -> None:
    table("From a fresh clone", "Step", "Time")
    clone = copy_of_repository()
    row("`tools/dev check`", cost("tools/dev", "check", folder=clone))
    for path in (
        "content/mira.cpp",
        "validation/rules/proof/softlock.cpp",
        "validation/proof/search/planner.cpp",
    ):
        (clone / path).touch()
        row(f"the same after editing `{path}`", cost("tools/dev", "check", folder=clone))


def package() -> None:
    """Installs the package in a minimal Debian, from the sources that apt uses. It needs root."""
    table("From the package", "Step", "Time")
    root = scratch() / "root"
    deb = run(ROOT / "tools/dev", "package", root.parent).stdout.strip()
    form = "deb $(REPO_URI) $(RELEASE) main"
    lists = run("apt-get", "indextargets", "--format", form, "Origin: Debian").stdout
    sources = "\n".join(sorted(set(lists.splitlines())))
    # The steps run as a hook, since /proc and /dev are mounted only then.
    timed = f"exec >/log 2>&1; set -e; {FIRST_STEPS}echo $SECONDS >/seconds"
    steps = ["env", "-i", f"PATH={os.defpath}", "HOME=/root", "bash", "-c", timed]
    run(
        "mmdebstrap",
        "--variant=apt",
        "--aptopt=APT::Install-Recommends true",
        f"--include={deb}",
        "--hook-dir=/usr/share/mmdebstrap/hooks/file-mirror-automount",
        f'--customize-hook=chroot "$1" {shlex.join(steps)} || {{ cat "$1/log"; false; }}',
        "",
        root,
        "-",
        input=sources,
    )
    seconds = float((root / "seconds").read_text())
    row("`plotproof init`, the first commit and `ninja -C build check`", f"{seconds:.0f} s")
