"""What a room holds, as the Room panel and a room's sheet both show it."""

from collections.abc import Iterator
from functools import lru_cache, partial

from markupsafe import Markup

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.memo import last_result
from delveclock.rules.moves import piles, referee, remembering
from delveclock.rules.rooms import Creature, Room
from delveclock.ui.kit import places
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.prose import prose
from delveclock.ui.kit.widgets import Does, button, hint, stepper
from delveclock.ui.screens.table import notes
from delveclock.views.mentions import also_named, creatures_in, mentions_in
from delveclock.views.room import Present, piles_in, present_in
from delveclock.views.scene import Scene

_NOWHERE = Room(0)
MOST_WRITTEN = 32  # rooms whose text is kept as drawn


def heading(room: Room) -> Child:
    return room.key and (tag("b.key", room.key), " "), room.name or (not room.key and room.title)


def contents(scene: Scene, room: Room) -> Iterator[Child]:
    yield notes.in_room(scene, room)
    texts, named = written(scene.dungeon, room)
    yield texts
    bands = scene.encounter.bands if scene.encounter else ()
    tallied = {band.creature for band in bands if band.room == room.id}
    present = (each for each in present_in(scene, room) if each.creature.id not in tallied)
    yield [_drawn_in(scene.dungeon).present(room, each) for each in present]
    for pile in piles_in(scene, room):
        is_taken = not pile.value and any(worn.pile == pile.id for worn in scene.wear.piles)
        name = tag("s" if is_taken else "b", pile.name or "Treasure")
        take = button(
            "Take", piles.claim(pile.id), look="quiet", aria_description=pile.name or None
        )
        worth = f" {pile.value:,}" if pile.value else " taken" * is_taken
        yield tag("div.stocked", icon("i-gem"), tag("p.grow", name, worth), pile.value > 0 and take)
    yield named


def creatures_named(scene: Scene, text: str) -> Child:
    named = creatures_in(text, scene.dungeon)
    return [tag("div.stocked", _stat_line(scene.dungeon, _NOWHERE, each)) for each in named]


def tappable(dungeon: Dungeon, text: str) -> Child:
    """Words that belong to no room, such as a stat line in the tally."""
    return _tappable(dungeon, _NOWHERE, text)


def written(dungeon: Dungeon, room: Room) -> tuple[Markup, Markup]:
    """Its text, and the creatures that only its text names. No party can change either."""
    return _drawn_in(dungeon).text(room)


class _Drawn:
    """Caches for one dungeon, which is too large to be their key."""

    def __init__(self, dungeon: Dungeon) -> None:
        self.text = lru_cache(MOST_WRITTEN)(partial(_draw, dungeon))
        self.present = lru_cache(MOST_WRITTEN)(partial(_present, dungeon))


_drawn_in = last_result(_Drawn)


def _draw(dungeon: Dungeon, room: Room) -> tuple[Markup, Markup]:
    words = partial(_tappable, dungeon, room)
    aloud = prose(room.aloud, words)
    lines = [_stat_line(dungeon, room, each) for each in also_named(room, dungeon)]
    return (
        join(aloud and tag("div.read-aloud", aloud), prose(room.text, words)),
        join(bool(lines) and tag("div.also-named", tag("small", "Named in the text"), lines)),
    )


def _tappable(dungeon: Dungeon, room: Room, text: str) -> Iterator[Child]:
    for part in mentions_in(text, dungeon, room):
        if isinstance(part, str):
            yield part
        else:
            written = text[part.start : part.end].replace("[[", "").replace("]]", "")
            yield _mention(written.rpartition("|")[2], part.kind, part.part)


@lru_cache(maxsize=128)
def _mention(written: str, kind: str, part: int) -> Markup:
    if kind == "room":
        return button(written, places.ROOM, part, look="mention")
    roll: Does = referee.roll_table(part) if part else referee.roll_dice(written)
    return button(written, roll, look="mention.rolls", closes=True, title="Roll it")


def _stat_line(dungeon: Dungeon, room: Room, creature: Creature, *, gone: bool = False) -> Markup:
    name = tag("s" if gone else "b", creature.name)
    stats = not gone and tag("span.stats", _tappable(dungeon, room, creature.stats))
    more = not gone and creature.notes and hint(_tappable(dungeon, room, creature.notes))
    return tag("div.grow", tag("p", name, " ", stats), more)


def _present(dungeon: Dungeon, room: Room, present: Present) -> Markup:
    creature, left, keyed = present
    change = partial(remembering.count_denizens, room.id, creature.id)
    return tag(
        "div.stocked",
        icon("i-skull"),
        _stat_line(dungeon, room, creature, gone=not left),
        stepper(f"the number of {creature.name}", left, change, high=keyed),
    )
