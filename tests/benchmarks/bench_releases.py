"""Comparing releases, beside `buf breaking`."""

from bench_gate import twin_game
from measure import Timing, edit, npm_package, row, scratch, table, timed, write, write_settings


def buf_breaking() -> Timing:
    """1,000 messages of 100 fields, with one field changed."""
    folder = scratch()
    fields = "".join(f"  string field_{i} = {i + 1};\n" for i in range(100))
    for side in ("old", "new"):
        for file in range(20):
            messages = "".join(f"message M{file}x{i} {{\n{fields}}}\n" for i in range(50))
            write(folder / side / f"f{file}.proto", f'syntax = "proto3";\npackage p;\n{messages}')
    edit(folder / "new/f0.proto", "string field_0", "int32 field_0")
    buf = npm_package("@bufbuild/buf@1") / ".bin/buf"
    return timed(buf, "breaking", "new", "--against", "old", cwd=folder, runs=3, status=100)


def releases() -> None:
    table("Releases of 100,000 nodes", "Measure", "Result")
    peer = buf_breaking()
    row("`buf breaking`, 100,000 fields", peer)
    game = twin_game(100_000)
    for name in ("1", "2", "3", "4"):
        edit(game.folder / "c7.cpp", ">= 2", ">= 3")
        (game.folder / "releases").mkdir(exist_ok=True)
        game.build().gate("fingerprint", "--output", f"releases/{name}.json", runs=1)
    ours = timed("plotproof", "diff", "releases/1.json", "releases/2.json", cwd=game.folder)
    row("`plotproof diff` of two manifests", f"{ours} ({peer.seconds / ours.seconds:.0f}×)")
    write_settings(game.folder, "releases = releases")
    for left in (4, 1):
        for number in range(left + 1, 5):
            (game.folder / f"releases/{number}.json").unlink()
        row(f"`check --no-proof` with {left} recorded", game.gate("check", "--no-proof"))
    write_settings(game.folder)
