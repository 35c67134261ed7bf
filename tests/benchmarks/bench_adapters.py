"""Godot, the web and compiled text, as a game uses them."""

import gzip
import re
import shutil

from bench_engine import host
from bench_gate import chain, compile_ink, twin_game
from bench_text import catalog
from harness import BUILD
from measure import HERE, ROOT, inkjs, row, run, scratch, table, write, write_settings

GAME = ROOT / "tools/scaffold/files/game.cpp"


def godot() -> None:
    project = scratch()
    run(ROOT / "tools/assemble-sample", "godot", BUILD, project)
    said = run("godot", "--headless", "--path", project, "--script", HERE / "play_godot.gd").stdout
    row(
        "a step of the sample with its view and text, from GDScript",
        f"{float(said.split()[-1]):.1f} µs",
    )
    row(
        "the extension with the sample",
        f"{(project / 'story/libstory.so').stat().st_size / 1e6:.1f} MB",
    )


def web() -> None:
    page = scratch()
    run(ROOT / "tools/assemble-sample", "web", BUILD, page)
    row(
        "the sample's module, with gzip",
        f"{len(gzip.compress((page / 'story.js').read_bytes())) / 1e3:.0f} KB",
    )

    peer = float(run("node", HERE / "play_ink.js", inkjs(), compile_ink(10_000, 1)[1]).stdout)
    game = twin_game(10_000).build()
    write_settings(game.folder, "text = text")
    game.gate("text", "update", runs=1)
    source = game.folder / "text/en.po"
    line = 'msgstr "The ferry came in at dusk, and nobody on the quay had seen it."'
    write(source, re.sub(r'(?m)^msgstr ""$(?!\n")', line, source.read_text()))
    game.gate("text", "compile", "--output", "story.text", runs=1)
    content = [path for path in game.folder.glob("*.cpp") if path.stem not in ("gate", "host")]
    run(ROOT / "tools/plotproof-web", game.folder / "story.js", GAME, *content)
    write(game.folder / "package.json", '{"type": "module"}')
    shutil.copy(HERE / "play_web.js", game.folder)
    rate = float(run("node", "play_web.js", cwd=game.folder).stdout)
    row("random play under node, 10,000 nodes", f"{rate:,.0f} choices/s ({rate / peer:.1f}× inkjs)")


def compiled_text() -> None:
    game = chain(1, fields="").build()
    write_settings(game.folder, "text = text")
    write(game.folder / "text/en.po", catalog(100_000, "en"))
    row("`text compile`, 100,000 lines", game.gate("text", "compile", "--output", "story.text"))
    row(
        "loading that from memory", f"{host(game, str(game.folder / 'story.text'))[0] * 1e3:.1f} ms"
    )


def adapters() -> None:
    table("Adapters", "Measure", "Result")
    godot()
    web()
    compiled_text()
