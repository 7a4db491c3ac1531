"""What can be done to a line of a list, such as a zone or a room. An arg starts with its id."""

import re
from bisect import bisect_left

from delveclock.authoring.keys import rooms_by_level
from delveclock.authoring.lines import Line, line_of, typed_fields
from delveclock.authoring.tables import table_in, unzoned_tables, with_zone
from delveclock.content.treasure import with_standard_tables
from delveclock.rules.dungeon import Pile
from delveclock.rules.ids import ids_of
from delveclock.rules.phrases import whole_number
from delveclock.rules.rooms import Creature
from delveclock.rules.table import Row
from delveclock.ui.kit.registry import on_submit, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.editor.edits import edit, on_typing, open_dungeon
from delveclock.ui.screens.editor.position import position_of, show
from delveclock.ui.screens.editor.shown import shown

_FIELDS = {"aloud": "read-aloud text", "stats": "stat line", "feet": "length"}


def _line(session: Session, arg: str) -> Line:
    return line_of(open_dungeon(session), int(re.split("[ _]", arg)[0]))


@on_typing
def type_in(session: Session, tap: Tap) -> None:
    line, name = _line(session, tap.arg), tap.arg.partition("_")[2]
    said = _FIELDS.get(name, name)
    fields = typed_fields(line, name, tap.value)
    what = (
        f"{line.noun.capitalize()} {said}" if line.table else f"{said.capitalize()} of {line.noun}"
    )
    edit(session, what, lambda d: line_of(d, line.part.id).changed(**fields), tap.arg)


@on_tap
def choose_table(session: Session, tap: Tap) -> None:
    line = _line(session, tap.arg)
    edit(session, f"Table of {line.noun}", lambda _: line.changed(table=int(tap.value)))


@on_tap
def refer(session: Session, tap: Tap) -> None:
    line = _line(session, tap.arg)
    text = f"{line.part.text.rstrip()} [[{tap.value}]]".lstrip()
    if tap.value:
        edit(session, f"Refer to {tap.value}", lambda _: line.changed(text=text))


@on_tap
def add(session: Session, tap: Tap) -> None:
    """The arg is the list, and the place in it. A zone takes the first table that has none."""
    (listing, index), dungeon, at = tap.arg.split(), open_dungeon(session), position_of(session)
    line = Line(dungeon, table_in(dungeon, at.table) if at.table else None, listing, int(index))
    if listing == "zones":
        new = with_zone(dungeon, next(iter(unzoned_tables(dungeon)), None))
    elif listing == "creatures":
        new = line.added(Creature(0))
    else:
        new = line.added(Row() if line.table else Pile(0, room=at.room))
    known = set(ids_of(with_standard_tables(dungeon)))
    after = edit(
        session, f"Add {line.noun}" if line.table else f"Add a {listing[:-1]}", lambda _: new
    )
    added = next(each for each in ids_of(after) if each not in known)
    nth = bisect_left(shown(session, line), line.position)
    show(session, at.showing(listing, nth), f"{added}_{'text' if line.table else 'name'}")


def close_up(session: Session, gone: Line) -> None:
    """The focus goes to the line that takes its place, or else to the one before."""
    rest = [position for position in shown(session, gone) if position != gone.position]
    nearest = min(bisect_left(rest, gone.position), len(rest) - 1)
    focus = f"{gone.siblings[rest[nearest]].id}_tools" if rest else gone.listing
    show(session, position_of(session).showing(gone.listing, nearest), focus)


@on_tap
def remove(session: Session, tap: Tap) -> None:
    line = _line(session, tap.arg)
    if (
        line.listing == "levels"
        and len(line.siblings) > 1
        and rooms_by_level(line.dungeon)[line.part.id]
    ):
        session.say("Its rooms are kept, on the first level, but its map is gone.", restorable=True)
    edit(session, f"Remove {getattr(line.part, 'name', '') or line.noun}", lambda _: line.removed())
    close_up(session, line)


@on_tap
def transfer(session: Session, tap: Tap) -> None:
    line = _line(session, tap.arg)
    where = "reserve" if line.listing == "rows" else "table"
    edit(session, f"Move {line.noun} to the {where}", lambda _: line.transferred())
    close_up(session, line)


@on_submit("move")
def move(session: Session, tap: Tap) -> None:
    """To the index in the arg, or else to the position typed."""
    line, index = _line(session, tap.arg), tap.arg.partition(" ")[2]
    to = int(index) if index else whole_number(tap.fields["position"], "The position") - 1
    edit(session, f"Move {getattr(line.part, 'name', '') or line.noun}", lambda _: line.moved(to))
    # The tools stay with the line that moved, and the focus with a button that still works.
    among = shown(session, line)
    now = bisect_left(among, to)
    focus = "down" if now == 0 or (line.position < to and now < len(among) - 1) else "up"
    show(session, position_of(session).showing(line.listing, now, line.part.id), focus)


@on_tap
def toggle_tools(session: Session, tap: Tap) -> None:
    at, part_id = position_of(session), int(tap.arg)
    show(session, at._replace(opened=0 if at.opened == part_id else part_id))


@on_tap
def turn_page(session: Session, tap: Tap) -> None:
    """To the page in the arg, or else to the one chosen. Arrow keys must not lose the chooser."""
    listing, _, page = tap.arg.partition(" ")
    show(session, position_of(session).turned_to(listing, int(page or tap.value)), page and listing)
