"""The sample as an ES module, under node and on its page."""

import functools
import gzip
import json
import shutil
import threading
import unittest
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser import chromium
from harness import new_game, run, write
from sample import HERE, WALKTHROUGHS, assembled, save_after, steps_of
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

AS_MODULES = '{"type": "module"}'
PASS_LINES = (
    """for (let next; (next = document.querySelector('#choices [value=""]')); ) next.click()"""
)


class Web(unittest.TestCase):
    def test_each_walkthrough_gives_the_gates_save(self) -> None:
        folder = assembled("web")
        write(folder / "package.json", AS_MODULES)
        shutil.copy(HERE / "play.js", folder)
        for walkthrough in WALKTHROUGHS:
            played = run(
                "node", folder / "play.js", json.dumps(steps_of(walkthrough)), folder / "story.text"
            )
            self.assertEqual(played.stdout, save_after(walkthrough))

    def test_the_module_is_small(self) -> None:
        self.assertLess(len(gzip.compress((assembled("web") / "story.js").read_bytes())), 300_000)

    def test_the_page_fits_the_types(self) -> None:
        options = [
            "--noEmit",
            "--strict",
            "--allowJs",
            "--checkJs",
            "--target",
            "es2020",
        ]
        run("tsc", *options, "page.js", cwd=assembled("web"))

    def test_an_installed_copy_builds_a_new_game(self) -> None:
        game = new_game("my game", "--godot")
        run("plotproof-web", "web site/game.js", "game.cpp", "content/story.cpp", cwd=game)
        write(game / "package.json", AS_MODULES)
        script = 'import("./web site/game.js").then((m) => m.loadStory())'
        script += ".then((story) => console.log(story.start(0).view().node))"
        self.assertEqual(run("node", "-e", script, cwd=game).stdout, "arrival\n")

    def test_the_page_plays_and_keeps_a_save(self) -> None:
        handler = functools.partial(SimpleHTTPRequestHandler, directory=str(assembled("web")))
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        browser = chromium()

        def click(selector: str) -> None:
            WebDriverWait(browser, 30).until(
                lambda _: browser.find_element(By.CSS_SELECTOR, selector)
            ).click()

        def shown() -> str:
            return str(browser.find_element(By.TAG_NAME, "main").text)

        def open_page() -> None:
            browser.get(f"http://127.0.0.1:{server.server_port}/")
            click("#choices button")

        open_page()
        browser.execute_script(PASS_LINES)
        click('[value="mira.first_meeting.greet"]')
        browser.execute_script(PASS_LINES)
        browser.find_element(By.ID, "answer").send_keys("<b>Zoë\n")
        self.assertIn("<b>Zoë", before := shown())
        click("#save")
        open_page()
        self.assertNotEqual(shown(), before)
        click("#load")
        self.assertEqual(shown(), before)
        click('#locale [value="de"]')
        self.assertIn("Morgen", shown())


if __name__ == "__main__":
    unittest.main()
