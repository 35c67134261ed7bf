"""Mistakes that the compiler must refuse, each with a message an author can act on."""

import unittest

from harness import ROOT, Done, compilers, run

FLAGS = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"]
INCLUDES = [f"-I{ROOT}/engine/include", f"-I{ROOT}/tools/include"]
PRELUDE = """#include <plotproof/authoring.hpp>
using namespace plotproof::authoring;
inline constexpr Variable flag{"flag", false};
inline constexpr Variable price{"price", 0};
inline constexpr Variable name{"name", ""};
inline constexpr ItemId coin = "coin";
"""
# Each is the declaration, the mistake, what mends it, and a part of the message.
MISTAKES = [
    ("Effect e = set(flag, %s)", '"no"', "false", "only be set to true or false"),
    ("Effect e = set(flag, %s)", "1", "true", "only be set to true or false"),
    ("Effect e = set(price, %s)", "true", "1", "a number is needed here"),
    ("Effect e = add(price, %s)", "1.5", "day", "a number is needed here"),
    ("Effect e = set(name, %s)", "nullptr", '"Ada"', "only be set to a text"),
    ("Effect e = set(%s, 3)", "day", "price", "read-only"),
    ("Effect e = add(%s, 3)", "count(coin)", "price", "read-only"),
    ("Effect e = move_to(%s)", "coin", '"quay"', "another kind"),
    ("Node n = {.id = %s}", "coin", '"n"', "another kind"),
    ('Node n = {.id = "n", .to = %s}', "coin", 'NarrativeNodeId("m")', "Kind::item"),
    ("Effect e = set(flag, %s)", "price", "price > 0", "or from a condition"),
    ('CueId c = cue("c", 1, 2, 3, 4, 5%s)', ", 6, 7", ", 6", "at most six values"),
    ("auto c = price == %s", "true", "1", "a number is needed here"),
    ("auto c = %s > 1", "flag", "price", "Variable<bool>"),
    ("auto c = %s", "flag == false", "!flag", "write flag or !flag"),
    ("auto c = flag && %s", "price", "price > 0", "Variable<int>"),
    ('Variable v{"v", %s}', "1.5", "1", "default is true, false, an int or a text"),
    ('IdChange c = dropped<%s>("k")', "LocalizationKey", "ItemId", "saves hold no IDs"),
]


def compile_source(compiler: str, source: str, status: int) -> Done:
    return run(compiler, *FLAGS, *INCLUDES, "-xc++", "-", input=PRELUDE + source, status=status)


class AuthoringTypes(unittest.TestCase):
    def test_the_example_compiles_without_a_warning(self) -> None:
        for compiler in compilers():
            run(compiler, *FLAGS, "-Wpedantic", *INCLUDES, ROOT / "tests/stories/example.cpp")

    def test_mixing_kinds_or_types_does_not_compile(self) -> None:
        for compiler in compilers():
            for declaration, mistake, mend, message in MISTAKES:
                with self.subTest(compiler=compiler, code=declaration % mistake):
                    compile_source(compiler, f"inline constexpr {declaration % mend};", 0)
                    refused = compile_source(compiler, f"constexpr {declaration % mistake};", 1)
                    self.assertIn(message, refused.stderr)

    def test_a_dangling_list_does_not_compile(self) -> None:
        source = """constexpr Node greeting() { return {.id = "n", .effects = {give(coin)}}; }
            extern constinit const Module m = {.id = "m", .nodes = {greeting()}};"""
        for compiler in compilers():
            self.assertIn("const", compile_source(compiler, source, 1).stderr)


if __name__ == "__main__":
    unittest.main()
