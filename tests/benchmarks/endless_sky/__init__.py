"""Converts the missions of Endless Sky 0.9.8 to a story.

The game's data is under the GPL, version 3, so the result stays out of this repository.

These are exact: `to offer`, `to complete` and `to fail`; conversations; the offered, active and
done marks; actions that set conditions, fail missions and schedule events; and what events set.
The rest is approximated:

- Travel, cargo, money, outfits and combat are left out: a mission may be offered and completed at
  any time. Each `on enter` that acts may run once while its mission is active, and `on stopover`
  runs just before it completes. A mission whose offer cannot be accepted is a scene, not a quest.
- Tests of random, combat rating, reputation, space and the calendar pass in `to offer`, fail in
  `to fail`, and go either way in a conversation. `priority` and `minor` are left out.
- The player never loses a ship, misses a deadline or aborts.
- Counters stop just outside the numbers that the game names.
- Death reloads, so it only ends the conversation.
- A repeatable mission is held once at a time.
"""

from pathlib import Path

from story_builder import END_STORY, TRUE, Story

from .data import read_definitions
from .missions import add_missions
from .world import World

# Where Debian's endless-sky-data puts it.
DATA = Path("/usr/share/games/endless-sky/data")


def convert(data: Path = DATA, *, files: str = "", end: str = "", days: bool = False) -> Story:
    """The story of the missions in a data folder.

    `files` is a pattern for the names of the files whose missions are kept. Whatever the other
    missions can set is then set by an "elsewhere" interaction.

    `end` names the condition that lets the player end the story.

    With `days`, a scheduled or dated event happens on its day, and days pass when the player waits
    or completes a mission. Without, it happens whenever the player likes.
    """
    story = Story("sky")
    world = World(story, read_definitions(data), files, end, days)
    add_missions(world)
    world.add_scheduled_events()
    world.add_dated_events()
    world.add_other_missions()
    story.interaction("wait", TRUE, world.passing_day())
    if end:
        story.interaction("retire", world.holds(end), to=END_STORY)
    # Such as the failure of a mission that cannot fail.
    story.drop_unused_helpers()
    return story
