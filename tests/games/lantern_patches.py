"""A year of monthly patches to Lantern Street, and the one that is about to ship."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Patch:
    """Each edit replaces a text wherever it stands in the game's sources."""

    name: str
    edits: dict[str, str]
    migration: str = ""
    # Entries for the lists of the module `patches`, by field.
    additions: dict[str, str] = field(default_factory=dict)

    def apply(self, content: Path) -> None:
        edits = dict(self.edits)
        for list_name, entries in {**self.additions, "migrations": self.migration}.items():
            if entries:
                edits[f"/*{list_name}*/"] = f"{entries},\n/*{list_name}*/"
        if not (content / "patches.hpp").exists():
            (content / "patches.hpp").write_text(EMPTY_MODULE)
        for before, after in edits.items():
            places = [path for path in sorted(content.glob("*.?pp")) if before in path.read_text()]
            assert places, f"{self.name}: no source has {before}"
            for path in places:
                path.write_text(path.read_text().replace(before, after))


# story.cpp includes it, so that the build needs no new file.
EMPTY_MODULE = """namespace lantern {
extern constinit const Module patches = {
    .id = "patches",
    .variables = {/*variables*/},
    .characters = {/*characters*/},
    .items = {/*items*/},
    .quests = {/*quests*/},
    .interactions = {/*interactions*/},
    .nodes = {/*nodes*/},
    .goals = {/*goals*/},
    .migrations = {/*migrations*/},
};
}
"""


def declaring(declaration: str) -> dict[str, str]:
    return {"constexpr int rent": f"constexpr Variable {declaration};\nconstexpr int rent"}


def renaming(kind: str, ids: dict[str, str]) -> str:
    return ", ".join(f'renamed<{kind}>("{old}", "{new}")' for old, new in ids.items())


def quoted(ids: dict[str, str]) -> dict[str, str]:
    return {f'"{old}"': f'"{new}"' for old, new in ids.items()}


KITCHEN = {f"rin.one{part}": f"rin.kitchen{part}" for part in ("", ".2", ".3", ".4")}
LEAK = ["event.leak", "event.leak.fixed", "event.leak.paid"]
LEAK_NODES = """        {.id = "event.leak", .choices = {"""

PATCHES = [
    Patch(
        "1.0",
        {
            ".limit = 9}": ".limit = 9, .clamped = true}",
            "jude, endings;": "jude, endings, patches;",
            "&endings}": "&endings, &patches}",
            "using namespace lantern;": '#include "patches.hpp"\nusing namespace lantern;',
        },
    ),
    Patch("1.1", {"novel_price = 35": "novel_price = 30", "suit_price = 220": "suit_price = 180"}),
    Patch(
        "1.2",
        quoted({"gym": "ironside"}),
        '{.id = "0001", .ids = {renamed<LocationId>("gym", "ironside")}}',
    ),
    Patch("1.3", {"wits >= 30 && energy >= 20": "wits >= 25 && energy >= 20", ", 55)": ", 60)"}),
    # A scene is cut.
    Patch(
        "1.4",
        {
            '{.to = "event.leak"}, ': "",
            LEAK_NODES: "#if 0\n" + LEAK_NODES,
            '        {.id = "event.cold"': '#endif\n        {.id = "event.cold"',
        },
        '{.id = "0002", .ids = {'
        + ", ".join(f'redirected("{node}", "event.cat.goes")' for node in LEAK)
        + "}}",
    ),
    # A new character.
    Patch(
        "1.5",
        declaring('priya_trust{"priya.trust", 0, {.min = 0, .max = 30, .clamped = true}}'),
        additions={
            "variables": "priya_trust",
            "characters": '{.id = "priya"}',
            "quests": """{.id = "priya", .stages = {{.id = "priya.met"},
                {.id = "priya.stall", .outcome = Outcome::completed}}}""",
            "interactions": """{.id = "priya.talk", .when = at("square") && daytime,
                .to = "priya.hello"}""",
            "nodes": """
                {.id = "priya.hello",
                 .branch = {{.when = !started("priya"), .to = "priya.meet"}, {.to = following}}},
                {.id = "priya.menu", .speaker = "priya", .choices = {
                    {.id = "priya.help", .when = energy >= 20,
                     .effects = {subtract(energy, 20), add(priya_trust, 5), advance_time()},
                     .to = "priya.thanks"},
                    {.id = "priya.partner", .when = at_stage("priya.met") && priya_trust >= 25,
                     .effects = {set_stage("priya.stall"), add(money, 100)}, .to = "priya.thanks"},
                    {.id = "priya.bye", .to = end_conversation}}},
                {.id = "priya.meet", .speaker = "priya", .effects = {set_stage("priya.met")},
                 .to = "priya.menu"},
                {.id = "priya.thanks", .speaker = "priya", .to = end_conversation}""",
        },
    ),
    Patch(
        "1.6",
        quoted({**KITCHEN, "napped_today": "home.napped"}),
        '{.id = "0003", .ids = {'
        + renaming("NarrativeNodeId", KITCHEN)
        + ', renamed<VariableId>("napped_today", "home.napped")}}',
    ),
    Patch("1.7", {"rent = 150": "rent = 140", "date_price = 40": "date_price = 35"}),
    Patch(
        "1.8",
        {
            '{.id = "shop.leave"': """{.id = "buy.umbrella", .when = money >= 15, .once = true,
                .effects = {subtract(money, 15), give("umbrella")}, .to = "shop.thanks"},
                {.id = "shop.leave\"""",
            '{.to = "event.cold"}': '{.to = "event.rain"}',
        },
        additions={
            "items": '{.id = "umbrella"}',
            "nodes": """{.id = "event.rain", .branch = {
                {.when = has("umbrella"), .to = return_to_caller}, {.to = "event.cold"}}}""",
        },
    ),
    Patch(
        "1.9",
        {".max = 9999": ".max = 5000"},
        '{.id = "0004", .when = money > 5000, .effects = {set(money, 5000)}}',
    ),
    Patch("1.10", {"_love >= 80": "_love >= 75"}),
    # The introduction gives a card, and a migration gives it to those who are past that.
    Patch(
        "1.11",
        {'.cues = {"bg.flat"},': '.cues = {"bg.flat"}, .effects = {give("card")},'},
        '{.id = "0005", .when = visited("intro.6"), .effects = {give("card")}}',
        additions={
            "items": '{.id = "card"}',
            "interactions": """{.id = "library.borrow", .when = at("library") && has("card"),
                .once = true, .effects = {give("novel")}, .to = "library.borrow"}""",
            "nodes": '{.id = "library.borrow", .to = end_conversation}',
        },
    ),
    Patch(
        "1.12",
        {
            "{.when = money >= 1500": '{.when = completed("priya"), .to = "ending.stall"},\n'
            "{.when = money >= 1500"
        },
        additions={
            "nodes": '{.id = "ending.stall", .speaker = "priya", .to = end_story}',
            "goals": '{.id = "end_stall", .reach = visited("ending.stall")}',
        },
    ),
    Patch(
        "1.13",
        {"vinyl_price = 45": "vinyl_price = 40"},
        additions={
            "interactions": """{.id = "park.fireworks",
                .when = at("park") && during("night") && day >= 28, .once = true,
                .effects = {add(charm, 3)}, .to = "park.fireworks"}""",
            "nodes": '{.id = "park.fireworks", .to = end_conversation}',
        },
    ),
]
