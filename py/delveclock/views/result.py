"""The result card: what the latest tap brought, for the referee or for the players."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile
from typing import Any, Literal, NamedTuple

from delveclock.rules.action import Action
from delveclock.rules.drawing import with_sign
from delveclock.rules.dungeon import Pile
from delveclock.rules.events import (
    ENDINGS,
    OMENS,
    Arrived,
    Drawn,
    Entry,
    Event,
    FaceRolled,
    Found,
    Landed,
    Noted,
    Throw,
)
from delveclock.rules.game import Encounter
from delveclock.rules.phrases import shortened
from delveclock.rules.public import without_secrets
from delveclock.rules.row_text import find_dice
from delveclock.views.room import piles_in
from delveclock.views.scene import Scene
from delveclock.views.secrecy import public_sentence
from delveclock.views.wording import URGENT, arrival, gravest, paragraph, sentence, way_taken

_SHOWN_APART = (
    "action",
    "arrived",
    "encounter",
    "redrawn",
    "found",
    "rolled",
    "time",
    "banked",
    "faced",
    *OMENS,
    *URGENT,
)
_TOLD_LARGE = (
    "action",
    "arrived",
    "encounter",
    "duration",
    "night",
    "clock",
    "face",
    "haven",
    "landed",
    "found",
    *OMENS,
)
_OF_DICE = ("clock", "bounced", "face", "landed", "haven", "combat")
_ROLLS = (*_OF_DICE, "follow_up")
LONGEST_FIGHT = 300  # taps, which is as far back as the log is read for one
_MOST_ASIDES = 6
_MOST_DICE_OFFERED = 6
_PLAYERS_TITLES = {
    "entered": "Into the dark",
    "left": "Daylight",
    "night": "A night's sleep",
    "haven": "In town",
    "over": "It is over",
    "claimed": "Treasure",
    "split": "Treasure",
    "rested": "Rested",
    "breather": "Rested",
}


Look = Literal["", "urgent", "lead", "lead.aloud", "hint", "working", "dice"]


class Die(NamedTuple):
    sides: int  # 0 for a roll whose face is hidden
    face: int = 0
    exploded: bool = False
    found_them: bool = False  # a 1 in a pool


class Passage(NamedTuple):
    look: Look
    text: str
    label: str = ""


class Card(NamedTuple):
    kind: str  # the gravest thing in it
    title: str
    dice: tuple[Die, ...]
    passages: tuple[Passage, ...]
    action: str = ""  # what the party did, if the title does not say


def _card(scene: Scene, entry: Entry, title: str, passages: Iterable[Passage]) -> Card:
    kind, dice = gravest(entry), []
    kind = "encounter" if scene.encounter else "none" if kind == "encounter" else kind
    for event in entry:
        if isinstance(event, Throw) and not (event.kind == "found" and event.picked):
            explodes = scene.engine.explodes and event.kind == "clock"
            top, one = event.sides * explodes, isinstance(event, FaceRolled) and event.pool > 0
            dice += [Die(event.sides, n, n == top, one and n == 1) for n in event.faces] or [Die(0)]
    if kind != "none":  # the engine's word is for its own roll, and not for all of a fight
        is_later = kind == "encounter" and all(event.kind != "face" for event in entry)
        title = kind.capitalize()
        title = title if is_later or _in_the_round(entry) else scene.engine.called(kind, title)
    action = _action(entry)
    told = tuple(passage for passage in passages if passage.text not in ("", title))
    return Card(kind, title, tuple(dice), told, action * (action != title))


def _in_the_round(entry: Entry) -> bool:
    return any(event.kind == "combat" for event in entry)


def _action(entry: Entry) -> str:
    if entry and entry[0].kind == "arrived":
        return way_taken(entry[0])
    return entry[0].label if entry and entry[0].kind == "action" else ""


def _arrival(scene: Scene, event: Arrived) -> str:
    """The room may have been renamed since."""
    room = scene.layout.rooms.get(event.room_id)
    return arrival(event._replace(room=room.title) if room and event.room else event)


def referees_card(scene: Scene) -> Card:
    """Its passages that look like "working" are for whoever asks."""
    entry = scene.latest
    title = _arrival(scene, entry[0]) if entry and entry[0].kind == "arrived" else _action(entry)
    urgent = (Passage("urgent", sentence(event)) for event in entry if event.kind in URGENT)
    told = _encounter(scene, scene.encounter) if scene.encounter else _latest(scene)
    rolls = Passage("working", paragraph(event for event in entry if event.kind in _ROLLS))
    return _card(scene, entry, title, (*urgent, *told, rolls))


def _asides(entry: Iterable[Event]) -> Passage:
    apart = (*_SHOWN_APART, *_ROLLS, "placed", "revealed")
    return Passage("", paragraph(event for event in entry if event.kind not in apart))


def _happenings(entry: Entry) -> str:
    """What the faces said in words of their own."""
    return ". ".join(filter(None, map(_own_words, entry)))


def _own_words(event: Event) -> str:
    if event.kind == "landed":
        return event.text
    if event.kind == "haven" or event.kind == "combat":
        return event.text or "Nothing happens" * (event.outcome == "nothing")
    if event.kind != "face" or event.outcome == "duration":  # it is told by what it really did
        return ""
    return event.text * (event.outcome == "text" or " " in event.text)  # one word is only its name


def _encounter(scene: Scene, encounter: Encounter) -> Iterator[Passage]:
    """What the tap brought comes first in a fight, where the tally leaves little room."""
    rolled = (_large(event) for event in scene.latest if event.kind in ("found", "rolled"))
    in_the_round = _in_the_round(scene.latest)
    face = "".join(f"Rolled {e.faces[0]}. " for e in scene.latest if e.kind == "combat")
    happenings = Passage("lead" if in_the_round else "", _happenings(scene.latest), face)
    news = [*chain.from_iterable(rolled)]
    news.insert(0 if in_the_round else len(news), happenings)
    if encounter.bands:
        row = encounter.draw.text if encounter.draw and not encounter.room else ""
        # The boxes show who has joined, so that is said aloud only if there is nothing else.
        is_shown = (row or encounter.follow_ups) and any(e.kind == "mustered" for e in scene.latest)
        look: Look = "working" if is_shown else "" if in_the_round else "lead"
        yield from (*news, _asides(scene.latest)._replace(look=look))
        yield Passage("hint", row)
    else:
        yield from (*_who(scene, encounter), *news, _asides(scene.latest))
    yield from (Passage("hint", sentence(event)) for event in scene.latest if event.kind in OMENS)
    if drawn := encounter.draw:
        yield Passage("dice", "" if encounter.bands else drawn.text)
        yield Passage("working", drawn.working)
        yield Passage("working", drawn.written, "As written: ")
        if scene.dungeon.home(drawn.row):
            now = scene.wear.met(*scene.dungeon.row(drawn.row)).text
            yield Passage(
                "hint", now * (now != (drawn.written or drawn.text)), "Its row now reads: "
            )


def _who(scene: Scene, encounter: Encounter) -> Iterator[Passage]:
    drawn, table = encounter.draw, scene.dungeon.table(encounter.table)
    if drawn:
        yield Passage("lead", drawn.text)
    elif table and any(scene.wear.stocked(table)):
        yield Passage("lead", f"{table.title} has rows again. Reroll, or pick one.")
    elif table and any(row.text for row in table.rows):
        struck = f"Every row of {table.name} is struck off. Restock it, or choose for yourself."
        yield Passage("lead", struck)
    else:
        yield Passage("lead", "There is no table here, so turn to your book.")


def is_unplayed(scene: Scene) -> bool:
    setting_up = ("procedure", "moved", "new_dungeon")
    return not scene.game.delves and all(event.kind in setting_up for event in scene.latest)


def _latest(scene: Scene) -> Iterator[Passage]:
    entry = scene.latest
    zone = scene.dungeon.zone(scene.game.zone)
    if entry and entry[0].kind == "moved" and zone and zone.id != scene.game.zone:
        entry = (Noted(zone.name, "moved"),)  # the zone that it moved to has gone
    news = [e for e in entry if e.kind not in (*_SHOWN_APART, *_OF_DICE, "duration")]
    happenings = _happenings(entry)
    if is_unplayed(scene):
        yield Passage("lead", "Enter, then tap whatever the party does.")
        yield Passage("", f"{scene.engine.pitch} Any tap can be taken back.")
        yield Passage(
            "hint", shortened(scene.dungeon.blurb or scene.dungeon.notes.partition("\n")[0], 240)
        )
    elif not entry:  # it came by a link, which has no log
        marked = scene.delve and scene.dial.mark == scene.dial.left
        yield Passage(
            "lead", "The clock stands at a shadowing." if marked else "The game goes on from here."
        )
    elif large := dict.fromkeys(e for e in entry if e.kind in ("found", "rolled", *OMENS)):
        shown = (_as_it_stands(scene, event) for event in large)
        yield from (
            *chain.from_iterable(map(_large, shown)),
            Passage("", happenings),
            _asides(entry),
        )
    elif happenings or not news:
        # The room may hold anything, so the dice speak only for what wanders.
        quiet = "Nothing wanders in." if scene.room else "All quiet."
        quiet *= not any(event.kind in URGENT for event in entry)
        yield from (Passage("lead", happenings or quiet), _asides(entry))
    else:
        yield from (
            Passage("lead", sentence(news[0])),
            _asides(e for e in entry if e is not news[0]),
        )


def _as_it_stands(scene: Scene, event: Event) -> Event:
    """An omen whose row has since been changed points to what will now be met."""
    told = scene.delve and scene.procedure.omens_foretell and scene.delve.foretold
    if not (told and isinstance(event, Drawn) and event.kind in OMENS) or scene.foretold == told:
        return event
    if now := scene.foretold:
        if now.omen != told.omen:
            event = with_sign(event, without_secrets(now.omen, scene.dungeon.tables), scene.dungeon)
        return event._replace(text=now.text, working=now.working)
    return event._replace(text="", working="Its row has gone, so the encounter will be rolled.")


def _large(event: Any) -> Iterator[Passage]:
    if event.kind in OMENS:
        yield Passage("lead.aloud", event.private or event.sign or "Something is near.")
        yield from (
            Passage("", event.text, "It points to: "),
            Passage("working" if event.text else "hint", event.working),
        )
    else:
        text = getattr(event, "private", "") or event.text
        source = f"{event.table}, row {sum(event.faces)}. " if event.kind == "found" else ""
        yield from (Passage("lead", text), Passage("working", source + event.working))
        yield Passage("", event.text * (text != event.text), "The players see: ")
        yield Passage("dice", text)


def dice_left_in(text: str) -> list[str]:
    """Those that a row leaves as written, such as damage."""
    written = dict.fromkeys(text[dice.start : dice.end] for dice in find_dice(text))
    return list(written)[:_MOST_DICE_OFFERED]


def players_card(scene: Scene, entry: Entry) -> Card:
    """`entry` is public. Of the game, it takes only what the referee has revealed."""
    happenings = [e.text for e in entry if isinstance(e, FaceRolled | Landed | Found) and e.text]
    omens = [
        e.sign or "Something is near." for e in entry if isinstance(e, Drawn) and e.kind in OMENS
    ]
    landed = [event.text for event in entry if event.kind == "landed" and event.text]
    lead = " ".join(dict.fromkeys(omens or [". ".join(landed)] * bool(landed) or happenings[-1:]))
    lead = lead or "Lights and spells burn down." * (gravest(entry) == "duration")
    asides: list[Event] = [e for e in entry if e.kind not in (*_TOLD_LARGE, "banked", "faced")]
    if met := scene.encounter:  # it takes the large type, from an omen or a find too
        lead = met.shown or ("You are not alone." if met.room else "Something has found you.")
        asides += [event for event in entry if event.kind in ("found", "landed", *OMENS)]
    elif omens:
        asides += [event for event in entry if event.kind == "landed"]
    asides.sort(key=lambda event: event.kind not in URGENT)
    said = {public_sentence(event): event.kind in URGENT for event in asides}
    told = [Passage("urgent" if urgent else "", words) for words, urgent in said.items() if words]
    titles = [_PLAYERS_TITLES[event.kind] for event in entry if event.kind in _PLAYERS_TITLES]
    # An event on a hidden clock is kept from them, so no roll of it can be called quiet.
    may_be_more = happenings or (scene.settings.hide_number and scene.engine.events)
    titles += ["All quiet"] * (not may_be_more and any(isinstance(e, Throw) for e in entry))
    titles.append(_action(entry) or ("In the dungeon" if scene.delve else "The dungeon waits"))
    return _card(scene, entry, titles[0], (Passage("lead", lead), *told[:_MOST_ASIDES]))


class Aftermath(NamedTuple):
    """What the last encounter leaves to decide, until time moves on."""

    violence: Action | None = None
    row: int = 0
    spoils: tuple[Pile, ...] = ()


def aftermath(scene: Scene) -> Aftermath:
    since = [event for e in takewhile(lambda e: e[-1].kind != "time", scene.recent) for event in e]
    kinds = [event.kind for event in since]
    if not (scene.delve and "over" in kinds):
        return Aftermath()
    at = kinds.index("over")
    ending = next((kind for kind in kinds[at + 1 : at + 2] if kind in ENDINGS), "")
    entries = islice(reversed(scene.log), LONGEST_FIGHT)
    during = [e[0] for e in takewhile(lambda e: gravest(e) != "encounter", entries)]
    counted = any(event.kind == "action" and event.role == "violence" for event in during)
    peaceful = ending == "avoided" or (
        ending == "parleyed"
        and all(event.kind not in ("mustered", "tally", "round") for event in during)
    )
    met, room = scene.delve.last_met, scene.room
    won = room and ending in ("", "slain", "routed") and not {"arrived", "placed"} & {*kinds[:at]}
    unguarded = room and won and not scene.explored.is_guarded(room)
    return Aftermath(
        None if counted or peaceful else scene.procedure.action_for("violence"),
        met if scene.dungeon.home(met) and ending not in ("fled", "avoided") else 0,
        tuple(pile for pile in piles_in(scene, room) if pile.value) if room and unguarded else (),
    )


def table_in_question(scene: Scene) -> int:
    """Where the open encounter or the latest omen came from. If that is gone, the zone's table."""
    dungeon, rolled = (
        scene.dungeon,
        [e.faces[0] for e in scene.latest if e.kind == "face" and e.faces],
    )
    tier = next((face.tier for face in scene.engine.faces[rolled[-1] - 1 :]), 0) if rolled else 0
    if scene.latest and scene.dial.left and any(event.kind == "clock" for event in scene.latest):
        tier = next((each.tier for each in scene.engine.events if each.at == scene.dial.left), 0)
    table = dungeon.tier_table(tier) if tier else None
    if scene.encounter:
        table = dungeon.table(scene.encounter.table)
    elif scene.foretold:
        table = dungeon.home(scene.foretold.row)
    table = table or dungeon.zone_table(scene.game.zone)
    return table.id if table else 0
