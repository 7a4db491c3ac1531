"""The one way that a dungeon changes under its games.

A game knows a dungeon only by ids, so it is never rewritten, and nor is its undo history. Revising
sees to it that each part keeps its id and that each new part has a new one, and reports whatever
a game remembers that the new version has no place for.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple, get_args

from delveclock.authoring.matching import Matching
from delveclock.authoring.own_pictures import with_pictures_of
from delveclock.authoring.tidying import tidied
from delveclock.content.treasure import with_standard_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.explored import UNEXPLORED, Explored
from delveclock.rules.game import Game, foretold, procedure_of, settled, state_of, wear_of
from delveclock.rules.ids import Mint, minted, parts_of, with_ids, words_of
from delveclock.rules.layout import layout_of
from delveclock.rules.rooms import Room
from delveclock.rules.table import Row
from delveclock.rules.wear import Wear

Lost = Literal[
    "clock", "room", "zone", "procedure", "guessed", "foretold", "cut off", "noted", "visited",
    "exit", "slain", "pile", "reserve", "replaced", "struck",
]  # fmt: skip  # the most pressing first


class Loss(NamedTuple):
    game: str
    kind: Lost
    was: str
    now: str = ""


class Revision(NamedTuple):
    before: Dungeon
    after: Dungeon
    by_text: bool  # the versions had no id in common
    losses: tuple[Loss, ...]


def revise(
    old: Dungeon,
    new: Dungeon,
    mint: Mint,
    dungeon_id: str,
    games: Iterable[Game],
    *,
    update: bool = False,
) -> Revision:
    """`games` know the dungeon as `dungeon_id`. An `update` keeps the old pictures."""
    new = minted(replace(tidied(new), identity=new.identity or old.identity), mint)
    matching = Matching(old, new)
    by_text = matching.by_text and any(each > 0 for each in matching.ids.values())
    if any(now != was for now, was in matching.ids.items()):
        # Under ids made afresh, what is new takes its id from this copy, to be matched alike again.
        ids = (
            matching.ids.get(p.id, n if by_text else p.id) for n, p in enumerate(parts_of(new), 1)
        )
        new = minted(with_ids(new, (new.identity, *ids)), mint)
    new = with_pictures_of(old, new) if update else new
    games = list(games)
    new = _with_dropped(
        old, new, (g.wear[dungeon_id].explored for g in games if dungeon_id in g.wear)
    )
    before, after = with_standard_tables(old), with_standard_tables(new)
    losses: list[Loss] = []
    for game in games:
        if wear := game.wear.get(dungeon_id):
            losses += _lost_wear(game.name, wear, before, after)
            losses += _lost_rooms(game.name, wear.explored, old, new)
        if game.dungeon == dungeon_id:
            losses += _lost_place(game, before, after)
        losses += _guessed(game, dungeon_id, before, after) if by_text else ()
    losses.sort(key=lambda loss: get_args(Lost).index(loss.kind))
    return Revision(old, new, by_text, tuple(losses))


def _with_dropped(old: Dungeon, new: Dungeon, parties: Iterable[Explored]) -> Dungeon:
    """A party still has its own copy of what was kept from it, which must not come back."""
    dropped = {*old.dropped, *new.dropped}
    added = {each.id for explored in parties for each in explored.rooms + explored.exits}
    if added or dropped:
        dropped |= added.intersection(each.id for each in old.rooms + old.exits)
        dropped -= {each.id for each in new.rooms + new.exits}
    return new if dropped == {*new.dropped} else replace(new, dropped=tuple(sorted(dropped)))


def _row(dungeon: Dungeon, row_id: int) -> Row | None:
    table = dungeon.home(row_id)
    return table.row(row_id) if table else None


def _lost_wear(name: str, wear: Wear, old: Dungeon, new: Dungeon) -> Iterator[Loss]:
    for worn in wear.rows:
        was, now, reserve = _row(old, worn.row), _row(new, worn.row), _row(old, worn.reserve)
        if was and not now:
            yield Loss(name, "struck" if worn.struck else "replaced", was.text)
        elif was and reserve and not _row(new, worn.reserve):
            yield Loss(name, "reserve", reserve.text)
    gone = {worn.pile for worn in wear.piles} - {pile.id for pile in new.piles}
    yield from (Loss(name, "pile", pile.name) for pile in old.piles if pile.id in gone)


def _lost_rooms(name: str, explored: Explored, old: Dungeon, new: Dungeon) -> Iterator[Loss]:
    if explored is UNEXPLORED:
        return
    had, rooms = (
        {room.id: room for room in explored.without(each.dropped).rooms + each.rooms}
        for each in (old, new)
    )
    gone = had.keys() - rooms.keys()
    noted = {each.room for each in explored.annotations if each.note}
    for room_id in sorted(gone & {*noted, *explored.visited}):
        yield Loss(name, "noted" if room_id in noted else "visited", had[room_id].title)
    for each in explored.exits if gone else ():
        if len(left := {each.start, each.end} - gone) == 1 and (end := rooms.get(left.pop())):
            yield Loss(name, "cut off", end.title)
    if opened := {*explored.found, *explored.opened} - {each.id for each in new.exits}:
        lost = (e for e in old.exits if e.id in opened and gone.isdisjoint((e.start, e.end)))
        yield from (Loss(name, "exit", had[each.start].title) for each in lost)
    for slain in explored.slain:
        was, now = (
            slain.room in each
            and slain.creature in (d.creature for d in each[slain.room].creatures)
            for each in (had, rooms)
        )
        if was and not now and slain.room in rooms and (creature := old.creature(slain.creature)):
            yield Loss(name, "slain", creature.name)


def _guessed(game: Game, dungeon_id: str, old: Dungeon, new: Dungeon) -> Iterator[Loss]:
    """What the game remembers, and has been matched with something in other words."""
    wear, omen = (
        game.wear.get(dungeon_id, Wear()),
        game.dungeon == dungeon_id and foretold(game, old),
    )
    ids = {*wear.by_row, *wear.spent, *(worn.pile for worn in wear.piles), omen.row if omen else 0}
    ids |= {*wear.explored.visited, *(slain.creature for slain in wear.explored.slain)}
    was, now = ({p.id: p for p in parts_of(version) if p.id in ids} for version in (old, new))
    for part, match in ((was[i], now[i]) for i in was if i in now):
        if not (isinstance(part, Room) and isinstance(match, Room)):
            if words_of(part)[0] != words_of(match)[0]:
                yield Loss(game.name, "guessed", words_of(part)[0], words_of(match)[0])
        elif part.name != match.name or (not part.name and part.text != match.text):
            yield Loss(game.name, "guessed", part.title, match.title)


def _lost_place(game: Game, old: Dungeon, new: Dungeon) -> Iterator[Loss]:
    if (omen := foretold(game, old)) and not foretold(game, new):
        yield Loss(game.name, "foretold", omen.text)
    here, explored = game.delve.room if game.delve else 0, wear_of(game).explored
    left = next((room for room in old.rooms if room.id == here), None)
    if left and all(room.id != here for room in new.rooms + explored.without(new.dropped).rooms):
        delve = settled(game, new).delve
        room = delve and layout_of(new, explored).rooms.get(delve.room)
        yield Loss(game.name, "room", left.title, room.title if room else "")
    was, now = old.zone(game.zone), new.zone(game.zone)
    if was and was.id == game.zone and not (now and now.id == was.id):
        yield Loss(game.name, "zone", was.name, now.name if now else "")
    if new.procedure != old.procedure and game.procedure not in (None, new.procedure):
        yield Loss(game.name, "procedure", procedure_of(game, new).name)
    elif game.delve and type(state_of(game, old)) is not type(state_of(game, new)):
        yield Loss(game.name, "clock", old.procedure.name, new.procedure.name)
