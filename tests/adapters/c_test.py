"""The C interface, from C99 under ASan and from Python's ctypes."""

import ctypes
import json
import unittest
from ctypes import byref, c_char_p, c_size_t, c_uint64, c_void_p
from typing import Any

from harness import BUILD, ROOT, flags, run, scratch
from sample import HERE, WALKTHROUGHS, compiled_text, save_after, steps_of

LIBRARY = ctypes.CDLL(str(BUILD / "content/libsaltmere-c.so"))
VIEW, INVENTORY, JOURNAL, VARIABLES, EVENTS = range(5)


def call(name: str, *arguments: object, result: type = c_void_p) -> Any:
    function = LIBRARY[f"plotproof_{name}"]
    function.restype = result
    given = function(*(each.encode() if isinstance(each, str) else each for each in arguments))
    return c_void_p(given) if result is c_void_p else given


def command(name: str, *arguments: object) -> None:
    if error := call(name, *arguments):
        raise ValueError(call("error_cause", error, result=c_char_p).decode())


def made(name: str, *arguments: object) -> c_void_p:
    handle = c_void_p()
    command(name, *arguments, byref(handle))
    return handle


def text_of(value: c_void_p) -> str:
    text: bytes = call("value_text", value, result=c_char_p)
    call("value_free", value)
    return text.decode()


def tree(name: str, *arguments: object) -> Any:
    return json.loads(text_of(call("value_to_json", call(name, *arguments))))


def pass_lines(game: c_void_p) -> None:
    while tree("game_read", game, VIEW)["stop"] == "line":
        command("game_advance", game)


class CInterface(unittest.TestCase):
    def test_a_c99_program_plays_each_walkthrough(self) -> None:
        folder = scratch()
        strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror", "-fsanitize=address"]
        run(
            "gcc", *strict, f"-I{ROOT}/engine/adapters/c/include", "-c", HERE / "play.c", cwd=folder
        )
        content = [path for path in (ROOT / "content").glob("*.cpp") if path.name != "gate.cpp"]
        run("g++", "-fsanitize=address", "play.o", *content, *flags("plotproof-c"), cwd=folder)
        for walkthrough in WALKTHROUGHS:
            played = run(folder / "a.out", compiled_text(), walkthrough)
            self.assertEqual(played.stdout, save_after(walkthrough))

    def test_ctypes_plays_each_walkthrough(self) -> None:
        registry = made("registry_link")
        for walkthrough in WALKTHROUGHS:
            game = made("game_start", registry, c_uint64(0))
            for step in steps_of(walkthrough):
                pass_lines(game)
                for node, arm in step["draws"]:
                    command("game_force_draw", game, node, c_size_t(arm))
                ending = "_integer" if isinstance(step["value"], int) else "_text"
                command(
                    f"game_{step['verb']}{ending * (step['verb'] == 'answer')}", game, step["value"]
                )
                for part in range(5):
                    self.assertEqual(
                        tree("game_read", game, part),
                        json.loads(text_of(call("game_read_json", game, part))),
                    )
            pass_lines(game)
            self.assertEqual(tree("game_read", game, EVENTS)[-1], {"type": "story_ended"})
            self.assertEqual(text_of(call("game_save", game)), save_after(walkthrough))

    def test_definitions_state_text_and_files(self) -> None:
        registry = made("registry_link")
        self.assertIn("lamp", tree("registry_story", registry)["quest"])
        self.assertEqual(tree("registry_definition", registry, "item", "coin")["limit"], 20)
        self.assertIsNone(tree("registry_definition", registry, "variable", "no such"))
        game = made("game_start", registry, c_uint64(0))
        command("game_write_boolean", game, "host.owns_artbook", 1)
        path = str(scratch() / "zapis ż.json")
        command("game_save_file", game, path)
        game = made("game_load_file", registry, path)
        self.assertIs(tree("game_ask", game, "variable", "host.owns_artbook"), True)
        self.assertEqual(
            tree("game_read", game, INVENTORY), [{"id": "coin", "name": "item.coin", "count": 2}]
        )
        data = compiled_text().read_bytes()
        command("game_use_text", game, made("text_load", data, c_size_t(len(data))), "de-AT", 0)
        self.assertEqual(text_of(call("game_say", game, "period.evening")), "Abend")
        with self.assertRaisesRegex(ValueError, "unwritable"):
            command("game_save_file", game, path + "/inside")


if __name__ == "__main__":
    unittest.main()
