"""Stories of any size, each with one structure that makes real games hard to prove."""

from story_builder import (
    END,
    END_STORY,
    TRUE,
    Story,
    all_of,
    any_of,
    at_stage,
    negate,
    option,
    set_flag,
    set_stage,
)


def mission(story: Story, id: str, after: str, may_decline: bool = False) -> str:
    """A mission like Endless Sky's: offered once, active, done. Returns the flag for done."""
    story.quest(id, done="completed")
    offered, done = story.flag(f"{id}.offered"), story.flag(f"{id}.done")
    choices = [option(END, effects=[set_flag(offered), set_stage(id, "active")], id=f"{id}.accept")]
    if may_decline:
        choices.append(option(END, effects=[set_flag(offered)], id=f"{id}.decline"))
    story.node(id, choices=choices)
    story.interaction(f"{id}.offer", all_of([negate(offered), after]), to=id)
    story.interaction(
        f"{id}.complete", at_stage(id, "active"), [set_flag(done), set_stage(id, "done")]
    )
    return done


def chain(missions: int, may_decline: bool = False) -> Story:
    """Missions in a row, and then the ending. `may_decline` lets the player refuse the first."""
    story = Story("minimal")
    after = TRUE
    for i in range(missions):
        after = mission(story, f"m{i}", after, may_decline and i == 0)
    story.interaction("retire", after, to=END_STORY)
    story.interaction("wait", TRUE)
    return story


def automatic(missions: int) -> Story:
    """Unrelated missions, each of which an automatic interaction fails at once."""
    story = Story("minimal")
    mission(story, "easy", TRUE)
    for i in range(missions):
        id = f"m{i}"
        offered, doomed = story.flag(f"{id}.offered"), story.flag(f"{id}.doomed")
        story.quest(id, failed="failed")
        story.interaction(
            f"{id}.offer",
            negate(offered),
            [set_flag(offered), set_flag(doomed), set_stage(id, "active")],
        )
        story.interaction(
            f"{id}.fail",
            all_of([at_stage(id, "active"), doomed]),
            [set_flag(doomed, False), set_stage(id, "failed")],
            automatic=True,
        )
    story.interaction("wait", TRUE)
    return story


def doors(zones: int) -> Story:
    """Zones in a binary tree. Each is opened by the quest of the zone numbered before it."""

    def at(zone: int, condition: str = TRUE) -> str:
        return all_of([f'at("z{zone}")', condition])

    story = Story("minimal")
    story.locations = [f"z{i}" for i in range(zones)]
    for i in range(zones):
        quest, got, opened = f"q{i}", story.flag(f"got{i}"), story.flag(f"open{i}")
        story.quest(quest, done="completed")
        story.interaction(f"ask{i}", at(i, f'!started("{quest}")'), [set_stage(quest, "active")])
        story.interaction(f"fetch{i}", at(i // 3, at_stage(quest, "active")), [set_flag(got)])
        story.interaction(f"report{i}", at(i, got), [set_flag(opened), set_stage(quest, "done")])
        if i > 0:
            parent, is_open = (i - 1) // 2, story.flag(f"open{i - 1}")
            story.interaction(f"in{i}", at(parent, is_open), [f'move_to("z{i}")'])
            story.interaction(f"out{i}", at(i), [f'move_to("z{parent}")'])
    story.interaction("wait", TRUE)
    return story


def dials(positions: int) -> Story:
    """Three dials that turn each other, among 200 variables. Each setting of them is a state."""
    story = Story("minimal")
    top = positions - 1
    dials = [story.number(f"dial{i}", (0, top)) for i in range(3)]
    for i, dial in enumerate(dials):
        other = dials[(i + 1) % 3]
        story.interaction(f"turn{i}", f"{dial} < {top}", [f"add({dial}, 1)"])
        story.interaction(f"slip{i}", f"{dial} > {other}", [f"subtract({dial}, {other})"])
        story.interaction(f"reset{i}", f"{dial} == {top}", [f"set({dial}, 0)"])
    lamps = [story.flag(f"lamp{i}") for i in range(197)]
    aligned = all_of(f"{dial} == {top - 1 - i}" for i, dial in enumerate(dials))
    story.interaction("open", aligned, [set_flag(lamp) for lamp in lamps], to=END_STORY)
    story.interaction("admire", any_of(negate(lamp) for lamp in lamps))
    return story
