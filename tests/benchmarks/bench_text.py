"""The text rules, beside `msgfmt -c`."""

from bench_gate import chain
from measure import row, table, timed, write, write_settings

LOCALES = "de nl sv da nb fi et el bg hu tr ja ko zh th vi id ms eu".split()
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'


def line(node: int, word: str) -> str:
    """One in ten has a placeholder, one in twenty markup, and one in fifty a plural."""
    text = f"The {word} came in at dusk, and nobody on the quay had seen number {node} before."
    text += " It was day {day}." if node % 10 == 0 else ""
    text += " <i>Nobody.</i>" if node % 20 == 1 else ""
    return text + (" {day, plural, one {# tide} other {# tides}}" if node % 50 == 2 else "")


def catalog(nodes: int, locale: str) -> str:
    def entry(node: int) -> str:
        key, source = f'"dialogue.n{node}.line"', f'"{line(node, "ferry")}"'
        if locale == "en":
            return f"\nmsgid {key}\nmsgstr {source}\n"
        return f'\nmsgctxt {key}\nmsgid {source}\nmsgstr "{line(node, "Fähre")}"\n'

    return HEADER + "".join(map(entry, range(nodes)))


def text() -> None:
    table("Text of 100,000 lines", "Measure", "Result")
    nodes = 100_000
    game = chain(nodes, fields="").build()
    row("`check --no-proof` without text", game.gate("check", "--no-proof"))
    write_settings(game.folder, "text = text")
    write(game.folder / "text/en.po", catalog(nodes, "en"))
    row("`msgfmt -c`", timed("msgfmt", "-c", "-o", "/dev/null", game.folder / "text/en.po"))
    row("`check --no-proof`, one locale", game.gate("check", "--no-proof", "--strict"))
    for locale in LOCALES:
        write(game.folder / f"text/{locale}.po", catalog(nodes, locale))
    row("`check --no-proof`, 20 locales", game.gate("check", "--no-proof", "--strict"))
