"""Catalogs beside GNU gettext's tools, on the translations that installed packages ship."""

import gettext
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, SAMPLE_GATE, run, scratch, write


def project():
    folder = scratch()
    write(folder / "plotproof.ini", "text = text\n")
    shutil.copytree(ROOT / "content/text", folder / "text")
    return folder


def messages(catalog):
    """What gettext makes of a catalog, without its header."""
    compiled = scratch() / "messages.mo"
    run("msgfmt", "--use-fuzzy", "-o", compiled, catalog)
    with compiled.open("rb") as file:
        return {key: text for key, text in gettext.GNUTranslations(file)._catalog.items() if key}


class Gettext(unittest.TestCase):
    def test_what_msgcat_rewrites_reads_alike(self):
        folder = project()
        run(SAMPLE_GATE, "fingerprint", "--output", "before.json", cwd=folder)
        for options in (["--width=20"], ["--sort-output", "--indent"], ["--to-code=GB18030"]):
            for catalog in (folder / "text").iterdir():
                run("msgcat", *options, "-o", catalog, catalog)
            run(SAMPLE_GATE, "fingerprint", "--output", "after.json", cwd=folder)
            self.assertEqual(*((folder / f"{n}.json").read_text() for n in ("before", "after")))

    def test_msgfmt_accepts_what_is_written(self):
        folder = project()
        run(SAMPLE_GATE, "text", "update", "--locale", "ja", cwd=folder)
        run(SAMPLE_GATE, "text", "export", "--output", "out", cwd=folder)
        run("msgfmt", "-c", "-o", folder / "ja.mo", folder / "text/ja.po")
        self.assertEqual(*(messages(folder / f"out/{n}.po").keys() for n in ("pl", "en_XA")))

    def test_real_catalogs_keep_every_message_through_an_update(self):
        shipped = sorted(Path("/usr/share/locale").glob("*/LC_MESSAGES/*.mo"))
        if not shipped:
            self.skipTest("no translations are installed")
        for compiled in shipped[:: max(1, len(shipped) // 60)]:
            with self.subTest(compiled):
                folder = scratch()
                write(folder / "plotproof.ini", "text = .\n")
                catalog = folder / "en.po"
                subprocess.run(["msgunfmt", "--force-po", "-o", catalog, compiled], check=True)
                before = messages(catalog)
                run(SAMPLE_GATE, "text", "update", cwd=folder)
                self.assertEqual(messages(catalog), before)


if __name__ == "__main__":
    unittest.main()
