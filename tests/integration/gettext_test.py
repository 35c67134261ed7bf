"""Catalogs beside GNU gettext's tools, on the translations that installed packages ship."""

import gettext
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import ROOT, SAMPLE_GATE, edit, run, scratch, write


def project() -> Path:
    folder = scratch()
    write(folder / "plotproof.ini", "text = text\n")
    shutil.copytree(ROOT / "content/text", folder / "text")
    return folder


def messages(catalog: Path) -> dict[str | tuple[str, int], str]:
    """What gettext makes of a catalog, without its header."""
    compiled = scratch() / "messages.mo"
    run("msgfmt", "--use-fuzzy", "-o", compiled, catalog)
    with compiled.open("rb") as file:
        # gettext has no public way to list a catalog.
        entries = gettext.GNUTranslations(file)._catalog  # type: ignore[attr-defined]
    return {key: text for key, text in entries.items() if key}


def update(folder: Path) -> str:
    return run(SAMPLE_GATE, "text", "update", cwd=folder).stdout


def check(folder: Path, status: int = 0) -> str:
    return run(SAMPLE_GATE, "check", "--no-proof", "--strict", cwd=folder, status=status).stdout


def merge(catalog: Path, *options: str) -> None:
    """What Poedit's "Update from POT file" and Weblate's msgmerge add-on do."""
    template = catalog.with_name("template.pot")
    run("msgmerge", "--update", "--backup=none", "--previous", *options, catalog, template)


class Template(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = project()
        self.english, self.german = (self.folder / f"text/{name}.po" for name in ("en", "de"))
        update(self.folder)  # From here, the places in the comments are other paths.

    def reword(self, old: str, new: str) -> None:
        """The writers' change, while the German is away with its translator."""
        away = self.german.read_bytes()
        edit(self.english, f'msgstr "{old}"', f'msgstr "{new}"')
        update(self.folder)
        self.german.write_bytes(away)

    def test_the_samples_template_is_current(self) -> None:
        def without_places(folder: Path) -> list[str]:
            lines = (folder / "text/template.pot").read_text(encoding="utf-8").splitlines()
            return [line for line in lines if not line.startswith("#. place:")]

        self.assertEqual(without_places(ROOT / "content"), without_places(self.folder))

    def test_msgmerge_keeps_a_current_translation(self) -> None:
        edit(self.english, 'msgid "item.coin"', '# Silver.\nmsgid "item.coin"')
        update(self.folder)
        before = messages(self.german)
        merge(self.german)
        self.assertEqual(messages(self.german), before)
        self.assertIn("#. Silver.", self.german.read_text(encoding="utf-8"))
        self.assertIn("de.po: up to date", update(self.folder))
        check(self.folder)

    def test_msgmerge_marks_a_reworded_line_fuzzy(self) -> None:
        self.reword("The lighthouse", "The old lighthouse")
        merge(self.german)
        key = "location.lighthouse\x04The old lighthouse"
        self.assertEqual(messages(self.german)[key], "Der Leuchtturm")
        self.assertIn("de text of 'location.lighthouse' is marked fuzzy", check(self.folder, 1))

    def test_a_rewording_that_is_undone_brings_back_its_translation(self) -> None:
        self.reword("Lamp oil", "Paraffin")
        old = messages(self.german)["item.oil\x04Lamp oil"]
        merge(self.german, "--no-fuzzy-matching")
        edit(self.german, '"Paraffin"\nmsgstr ""', '"Paraffin"\nmsgstr "Petroleum"')
        edit(self.english, "Paraffin", "Lamp oil")
        update(self.folder)
        self.assertEqual(messages(self.german)["item.oil\x04Lamp oil"], old)
        self.assertIn('#~ msgstr "Petroleum"', self.german.read_text(encoding="utf-8"))

    def test_msginit_starts_a_translation(self) -> None:
        french = self.folder / "text/fr.po"
        template = self.folder / "text/template.pot"
        run("msginit", "--no-translator", "--locale=fr_FR.UTF-8", "-i", template, "-o", french)
        edit(french, '"Coin"\nmsgstr ""', '"Coin"\nmsgstr "Pièce"')
        run("msgfmt", "-c", "-o", self.folder / "fr.mo", french)
        self.assertIn("fr.po: up to date", update(self.folder))
        missing = run(SAMPLE_GATE, "text", "missing", cwd=self.folder).stdout
        self.assertIn("fr item.oil\n", missing)
        self.assertNotIn("item.coin\n", missing)

    def test_keyed_translations_get_a_keyed_template(self) -> None:
        run(SAMPLE_GATE, "text", "export", "--output", "out", cwd=self.folder)
        for name in ("de.po", "pl.po"):
            shutil.copy(self.folder / "out" / name, self.folder / "text")
        before = messages(self.german)
        update(self.folder)
        merge(self.german)
        self.assertEqual(messages(self.german), before)
        check(self.folder)

    def test_a_source_catalog_that_was_merged_by_mistake_spoils_no_translation(self) -> None:
        before = self.german.read_bytes()
        merge(self.english)
        refusal = run(SAMPLE_GATE, "text", "update", cwd=self.folder, status=2).stderr
        self.assertRegex(refusal, r"en\.po:\d+: .*msgmerge")
        self.assertEqual(self.german.read_bytes(), before)


class Gettext(unittest.TestCase):
    def test_what_msgcat_rewrites_reads_alike(self) -> None:
        folder = project()
        run(SAMPLE_GATE, "fingerprint", "--output", "before.json", cwd=folder)
        for options in (["--width=20"], ["--sort-output", "--indent"], ["--to-code=GB18030"]):
            for catalog in (folder / "text").glob("*.po"):
                run("msgcat", *options, "-o", catalog, catalog)
            run(SAMPLE_GATE, "fingerprint", "--output", "after.json", cwd=folder)
            self.assertEqual(*((folder / f"{n}.json").read_text() for n in ("before", "after")))

    def test_msgfmt_accepts_what_is_written(self) -> None:
        folder = project()
        run(SAMPLE_GATE, "text", "update", "--locale", "ja", cwd=folder)
        run(SAMPLE_GATE, "text", "export", "--output", "out", cwd=folder)
        run("msgfmt", "-c", "-o", folder / "ja.mo", folder / "text/ja.po")
        self.assertEqual(*(messages(folder / f"out/{n}.po").keys() for n in ("pl", "en_XA")))

    def test_real_catalogs_keep_every_message_through_an_update(self) -> None:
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
