"""Small seeded ink stories that mix the features whose meaning depends on order."""

import random

PRELUDE = """VAR x = 0
VAR y = 1
VAR b = false
VAR s = "red"
VAR onward = -> k1
-> k0
=== function bump(ref v, by)
~ v = v + by
=== function say(n)
{n > 1: many|few}
=== function next()
~ x++
~ return x
=== aside(n)
{n > 0: Aside {n}. <>}
* [Nod] ->->
+ ->
  ->->
=== extra(n)
Thread {n}.
* {x >= n} [Extra {n} {y}] Took {n}. -> k1
=== rest
~ temp t = x
* {y > 0} [Nap {t}] Napped {t}.
  ~ y--
+ [Wake] -> chore ->
* {x > 2} [Wander] -> stray ->
- Rested.
->->
=== chore
~ x++
{chore > 1: Again.}
->->
=== stray
{b: -> k2}
{y > 1: ->-> k0}
->->
=== quiet(-> back)
{x > 1: -> DONE}
* [Quiet {b:on|off}] -> back
{y == 1:
  + [One] -> back
}
-> DONE
=== function ready(n)
{n > 1:
  ~ return true
}
~ return false
"""


def random_story(seed: int) -> str:
    dice = random.Random(seed)
    pick = dice.choice

    def number() -> str:
        return pick(
            [
                "x",
                "y",
                "1",
                "2",
                "x + y",
                "2 * y - x",
                "k0",
                "k1.top",
                "t",
                "next()",
                "CHOICE_COUNT()",
            ]
        )

    def test(depth: int = 0) -> str:
        if depth == 0 and dice.random() < 0.3:
            return f"{pick([test(1), 'not b'])} {pick(['and', 'or'])} {test(1)}"
        comparison = f"{number()} {pick(['<', '>', '==', '!=', '>='])} {number()}"
        return pick(["b", "k2", 's == "red"', "b == 1", "x", "ready(y)", comparison, comparison])

    def words() -> str:
        parts = ["rain", "tide", "{x}", "{s}", "{b}", "{say(y)}", f"{{{number()}}}"]
        parts += [f"{{{test()}:yes|no}}", "{one|two|}", "{&tick|tock}"]
        return " ".join(pick(parts) for _ in range(dice.randint(1, 2)))

    def statement() -> str:
        changes = [
            f"{pick('xyt')} = MIN({number()}, 9)",
            f"b = true and {test(1)}",
            "bump(y, -1)",
            "x--",
        ]
        changes += ["bump(t, x)", f's = "{pick(["red", "blue", ""])}"', "onward = -> k2"]
        lines = [f"A {words()}", f"B {words()} <>", f"<> C {words()}", f"D {words()} # tag"]
        lines += [f"{{{test()}:\nE {words()}\n}}", "-> aside(x) ->", "-> rest ->", "-> chore ->"]
        return pick([f"~ {pick(changes)}", pick(lines)])

    def statements() -> str:
        return "".join(f"{statement()}\n" for _ in range(dice.randint(0, 3)))

    def choice() -> str:
        guard = pick(["", f"{{{test()}}} "])
        onward = pick(["", "", "-> top\n", "-> k0\n", "-> k2.top\n", "-> onward\n", "-> END\n"])
        label = pick([f"[F {words()}]", f"G {words()}[.] on"])
        return f"{pick('*+')} {guard}{label}\n{statements()}{onward}"

    def knot(index: int) -> str:
        threads = ["", "<- extra(1)\n", "<- extra(y)\n~ y++\n", "<- quiet(-> k1)\n"]
        threads += [f"{{{test()}: <- extra(2)}}\n", f"{{{test()}:\n* [Block] -> k0\n}}\n~ x--\n"]
        thread = pick(threads) + pick(["", pick(threads)])
        menu = choice() + choice() + pick(["", "* ->\n"])
        onward = pick([f"-> k{(index + 1) % 3}", "-> k1", "-> DONE"])
        head = f"=== k{index}\n- (top)\n~ temp t = y\n{statements()}"
        return f"{head}{thread}{menu}- H\n{statements()}{onward}\n"

    return PRELUDE + "".join(map(knot, range(3)))
