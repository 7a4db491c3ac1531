"""Creatures and piles, on the dungeon's page and on a room's."""

from collections.abc import Iterator

from delveclock.authoring.lines import Line, line_of
from delveclock.authoring.rooms import room_in, with_creature_typed, with_denizens
from delveclock.rules.errors import within
from delveclock.rules.phrases import shortened, whole_number
from delveclock.rules.rooms import Denizens, Room
from delveclock.rules.validator import MOST_DENIZENS
from delveclock.ui.kit.fields import Form, select
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_submit, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, icon_button
from delveclock.ui.screens.editor import lines, turning
from delveclock.ui.screens.editor.edits import edit, on_typing, open_dungeon
from delveclock.ui.screens.editor.page import Page, adder, chapter
from delveclock.ui.screens.editor.position import position_of, show

_MOST_OFFERED = 100


@on_submit("creature")
def add_denizens(session: Session, tap: Tap) -> None:
    room_id, text = position_of(session).room, tap.fields["creature"]
    edit(session, f"Add {text.strip()}", lambda d: with_creature_typed(d, room_id, text))


@on_typing
def type_number(session: Session, tap: Tap) -> None:
    room_id, _, creature_id = tap.arg.split("_")
    number = within("The number", whole_number(tap.value, "The number"), 1, MOST_DENIZENS)
    edit(
        session,
        "Number of creatures",
        lambda d: with_denizens(d, int(room_id), int(creature_id), number),
        tap.arg,
    )


@on_tap
def remove_denizens(session: Session, tap: Tap) -> None:
    at, creature = position_of(session), line_of(open_dungeon(session), int(tap.arg))
    what = f"Take {creature.part.name or creature.noun} out of the room"
    edit(session, what, lambda d: with_denizens(d, at.room, creature.part.id, 0))
    show(session, at, "creature")


@on_tap
def bring_pile(session: Session, tap: Tap) -> None:
    if tap.value:
        pile, room_id = line_of(open_dungeon(session), int(tap.value)), position_of(session).room
        edit(
            session,
            f"Put {pile.part.name or pile.noun} in the room",
            lambda _: pile.changed(room=room_id),
        )


@on_tap
def unplace_pile(session: Session, tap: Tap) -> None:
    pile = line_of(open_dungeon(session), int(tap.arg))
    edit(
        session,
        f"Take {pile.part.name or pile.noun} out of the room",
        lambda _: pile.changed(room=0),
    )
    lines.close_up(session, pile)


def _about(page: Page, line: Line) -> Child:
    fields = (
        ("Stat line", "stats", "Its stat line, in your own system"),
        ("Notes", "notes", "What it wants, and how it fights"),
    )
    inks = [
        page.ink(
            f"{label} of {line.noun}",
            f"{line.part.id}_{name}",
            getattr(line.part, name),
            look=name[:4],
            rows=1,
            placeholder=example,
        )
        for label, name, example in fields
    ]
    return tag("div.words", page.name(line), inks)


def creatures(page: Page) -> Child:
    add = adder("Add a creature", "creatures", len(page.dungeon.creatures))
    listed = page.listed("creatures", lambda line: (_about(page, line), page.tools(line)))
    return (
        chapter("Creatures", "creatures", listed, tools=add)
        if listed
        else tag("div#edit-creatures", add, tabindex=-1)
    )


def denizens(page: Page, room: Room) -> Child:
    every = page.dungeon.creatures
    positions = {creature.id: at for at, creature in enumerate(every)}

    def entry(each: Denizens) -> Iterator[Child]:
        line = Line(page.dungeon, None, "creatures", positions[each.creature])
        name, field = line.part.name or line.noun, f"{room.id}_number_{each.creature}"
        yield page.ink(
            f"Number of {name}", field, str(each.number), type_number, "weight", inputmode="numeric"
        )
        yield _about(page, line)
        yield icon_button(f"Take out {name}", remove_denizens, each.creature, "i-x")
        yield page.reasons()

    form = Form(page.session, add_denizens, turning.subject(page.session))
    typed = form.field(
        "Creatures to add",
        "creature",
        "",
        "bare",
        id="edit-creature",
        list="edit-known",
        placeholder="3 ghouls",
    )
    known = tag("datalist#edit-known", (tag("option", value=c.name) for c in every[:_MOST_OFFERED]))
    listed = bool(room.creatures) and tag(
        "ol.entries.creatures", [tag("li", entry(each)) for each in room.creatures]
    )
    return chapter(
        "Creatures",
        "creatures",
        listed,
        form("Add creatures", typed, known, look="row.adding", lead=False),
    )


def piles(page: Page) -> Child:
    dungeon, here = page.dungeon, page.at.room
    valued = page.wear.valued_piles(dungeon)

    def own(line: Line) -> Child:
        return bool(line.part.room) and button("Take out of its room", unplace_pile, line.part.id)

    def line(line: Line) -> Iterator[Child]:
        pile, left, label = line.part, valued[line.position].value, f"Value of {line.noun}"
        yield page.name(line)
        yield page.ink(
            label,
            f"{pile.id}_value",
            str(pile.value or ""),
            look="figure",
            inputmode="numeric",
            placeholder="0",
        )
        yield page.tools(line, own)
        if pile.room != here:
            yield tag("p.hint.aside", "In ", shortened(room_in(dungeon, pile.room).title, 60))
        yield left != pile.value and tag(
            "p.hint.aside", f"The party in play has left {left:,}. What is gone stays gone."
        )

    add, listed = adder("Add a pile", "piles", len(valued)), page.listed("piles", line)
    if not here:
        none = hint("A pile is stocked treasure, which can dwindle while the party is away.")
        return chapter("Treasure piles", "piles", listed or none, tools=add)
    loose = [pile for pile in dungeon.piles if not pile.room][:_MOST_OFFERED]
    offered = {"": "Bring a pile here…"} | {str(p.id): p.name or "An unnamed pile" for p in loose}
    bring = bool(loose) and select("Bring a pile here", offered, "", bring_pile, look="bare")
    return chapter("Treasure piles", "piles", listed, bring, tools=add)
