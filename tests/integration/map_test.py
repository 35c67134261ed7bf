"""The story map, in headless Chromium and in Graphviz."""

import unittest
from pathlib import Path
from xml.etree import ElementTree

from browser import chromium
from harness import edit, flags, new_game, run
from selenium.webdriver import Chrome
from selenium.webdriver.remote.webelement import WebElement

MARKUP = r'</script><img src=x onerror="document.title=1"> &amp; \N <!--'


class Map(unittest.TestCase):
    game: Path
    browser: Chrome

    @classmethod
    def setUpClass(cls) -> None:
        cls.game = game = new_game()
        build = ["g++", "gate.cpp", "content/story.cpp", "-o", "gate", *flags("plotproof-gate")]
        run(*build, cwd=game)
        run("./gate", "release", "1.0", cwd=game)
        edit(game / "content/story.cpp", '"quay.work",', '"quay.work", .once = true,')
        quoted = MARKUP.replace("\\", "\\\\").replace('"', '\\"')
        edit(game / "content/text/en.po", "Not yet", quoted)
        run(*build, cwd=game)
        run("./gate", "map", "--output", "story.html", "--against", "1.0", cwd=game)
        cls.browser = chromium()

    def setUp(self) -> None:
        self.browser.get((self.game / "story.html").as_uri())

    def tearDown(self) -> None:
        self.assertEqual(self.browser.get_log("browser"), [])

    def find(self, selector: str) -> WebElement:
        return self.browser.find_element("css selector", selector)

    def test_search_finds_text_that_looks_like_html_and_it_stays_text(self) -> None:
        self.find("#search").send_keys("ONERROR")
        self.find("#list button").click()
        self.assertEqual(self.find(".box.current .text").text, MARKUP)
        self.assertEqual(self.browser.find_elements("css selector", "img"), [])
        self.assertIn("crossing", self.find("#boxes").text)
        self.assertIn("if has(coin, 2)", self.find(".box.choice.unreachable").text)

    def test_a_witness_is_shown_step_by_step(self) -> None:
        self.find("#Findings").click()
        self.find("#list button.error").click()
        self.assertIn("softlock", self.find("#list").text)
        self.find("#next-step").click()
        self.assertTrue(self.find("#list button.current").text.startswith("1. "))

    def test_state_lists_writers_and_readers(self) -> None:
        self.find("#State").click()
        self.find("#list button").click()
        self.assertRegex(self.find("#list").text, r"(?s)written by.*Carry crates.*read by.*Pay")

    def test_changes_since_a_release_are_marked(self) -> None:
        self.find("#Changes").click()
        self.find("#list button").click()
        self.assertIn("quay.work (once)", self.find(".box.changed.current").text)

    def test_dot_keeps_text_as_text(self) -> None:
        graph = run("./gate", "map", "--format", "dot", cwd=self.game).stdout
        drawing = ElementTree.fromstring(run("dot", "-Tsvg", input=graph).stdout)
        self.assertIn(MARKUP, list(drawing.itertext()))


if __name__ == "__main__":
    unittest.main()
