"""The key: a line to write the next room in, the list of rooms, and the map."""

from collections.abc import Iterator
from itertools import islice

from delveclock.authoring.key_problems import key_problems
from delveclock.authoring.lines import Line
from delveclock.rules.phrases import count, shortened
from delveclock.rules.rooms import Room
from delveclock.ui.kit.fields import Form, control
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import back_button, button, hint
from delveclock.ui.screens.editor import added_in_play, key_map, table_page, turning, writing
from delveclock.ui.screens.editor.page import Page, chapter, warning
from delveclock.ui.screens.editor.position import PAGE_SIZES, position_of, show
from delveclock.ui.screens.editor.shown import search_key
from delveclock.views.written_key import FLAWS, marks_of, opening_of

_MOST_PROBLEMS_SHOWN = 3


@on_tap
def search(session: Session, tap: Tap) -> None:
    session.drafts.change({search_key(session): tap.value or None})
    show(session, position_of(session).showing("rooms", 0))


def summary(page: Page) -> Child:
    """The way to the key, from the dungeon's page."""
    dungeon, offer = page.dungeon, added_in_play.offer(page.session)
    if not dungeon.rooms:
        none = hint("With rooms, the Table follows the party, picks each cost and draws the map.")
        add = button("Write a key", turning.open_key, "", "i-plus", "quiet")
        return chapter("Rooms", "rooms", none, offer, tools=add)
    sizes = [count(sum(not room.passage for room in dungeon.rooms), "room")]
    sizes += [count(len(dungeon.levels), "level")] * (len(dungeon.levels) > 1)
    label = tag("b", "Key and map"), " ", tag("small", ", ".join(sizes))
    entry = tag("li", button(label, turning.open_key, look="quiet.entry"))
    flawed = len(key_problems(dungeon))
    flag = bool(flawed) and warning(f"Something is amiss in {count(flawed, 'room')}.")
    return chapter("Rooms", "rooms", tag("ul.entries.contents", entry), flag, offer)


def draw(page: Page) -> Iterator[Child]:
    back, region = shortened(page.dungeon.name, 40) or "The dungeon", page.region
    yield tag(
        "div.row.running-head",
        back_button(back, table_page.open_table, id="edit-top", aria_label=f"Back to {back}"),
        region("div#edit-offer.row", added_in_play.offer(page.session)),
    )
    yield tag(
        "div.heading",
        tag("h1#edit-rooms", "Key and map", tabindex=-1),
        region("div#edit-finding.row", key_map.level_chooser(page), _search(page)),
    )
    yield writing.room_line(page)
    listed = (
        region("div#edit-problems", _problems(page)),
        region("div#edit-room-list", _rooms(page)),
    )
    yield tag("div.spread", tag("div", listed), region("div#edit-map-side", key_map.draw(page)))


def _search(page: Page) -> Child:
    sought, label = page.session.drafts.get(search_key(page.session)), "Find a room"
    is_needed = bool(sought) or len(page.dungeon.rooms) > PAGE_SIZES["rooms"]
    return is_needed and tag(
        "div.field",
        control(
            sought,
            search,
            live=True,
            type="search",
            id="edit-search",
            aria_label=label,
            placeholder=label,
        ),
    )


def _rooms(page: Page) -> Child:
    dungeon, sought = page.dungeon, page.session.drafts.get(search_key(page.session)).strip()
    problems, unfinished = key_problems(dungeon), writing.unfinished_exits(page)
    levels = dungeon.level_names()

    def own(line: Line) -> Iterator[Child]:
        yield button("Add below", turning.add_room, line.part.id, "i-plus")
        if len(line.siblings) > PAGE_SIZES["rooms"]:
            far = Form(page.session, turning.move_room, line.part.id)
            after = far.field("After room", "after", "", "narrow.bare", placeholder="Key")
            yield far("Move after", after, lead=False)

    def line(line: Line) -> Iterator[Child]:
        room = line.part
        name = room.name or ("" if room.key else room.title)
        where = levels[dungeon.level_of(room)] if sought and len(levels) > 1 else ""
        about = " · ".join(filter(None, (where, *marks_of(room), opening_of(room))))
        label = (
            tag("b.room-key", room.key),
            " ",
            tag("b", shortened(name, 80)),
            " ",
            tag("small", about),
        )
        yield button(
            label, turning.open_room, room.id, look="quiet.keyed", id=f"edit-{room.id}_entry"
        )
        yield page.tools(line, own)
        flags = [FLAWS[flaw] for flaw in problems.get(room.id, ())]
        flags += ["It has exits typed but not added."] * (str(room.id) in unfinished)
        yield bool(flags) and tag("div.aside", map(warning, flags))

    none = "No room has those words." if sought else "No rooms here yet. Write the first above."
    return page.listed("rooms", line) or hint(none)


def _problems(page: Page) -> Child:
    """Those of every level and page."""
    if not (problems := key_problems(page.dungeon)):
        return None
    first = set(islice(problems, _MOST_PROBLEMS_SHOWN))

    def entry(room: Room) -> Child:
        flaws = " ".join(FLAWS[flaw] for flaw in problems[room.id])
        label = tag("b", shortened(room.title, 40), ":"), " ", flaws
        return button(label, turning.open_room, room.id, "i-triangle-alert", "quiet")

    entries = (entry(room) for room in page.dungeon.rooms if room.id in first)
    more = len(problems) > len(first) and hint(
        f"And {count(len(problems) - len(first), 'more room')}, marked in the key."
    )
    return tag("section.panel.problems", entries, more, aria_label="Problems in the key")
