"""What another version of a dungeon changes, and what its games would lose by it, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from delveclock.authoring.revise import Loss, Revision
from delveclock.content.treasure import with_standard_tables
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.ids import Part, words_of
from delveclock.rules.phrases import count, shortened
from delveclock.rules.presets import title_of
from delveclock.rules.table import Row, Table

_MOST_LINES, _MOST_ROOMS_NAMED = 6, 12
_cover = attrgetter("author", "licence", "blurb")
_LONGEST_QUOTE = 50
_LOSSES = {
    "clock": "{game} is underground, and starts afresh under {now}.",
    "room": "{game} was in {was}. That room is gone, so they are in {now}.",
    "cut off": "Gone, with the room at its other end: a way that {game} added, from {was}.",
    "noted": "Gone, with your note on it for {game}: {was}.",
    "visited": "Gone, though {game} has been there: {was}.",
    "exit": "Gone, though {game} found or forced it: a way out of {was}.",
    "slain": "Gone from its room, with the count of those that {game} slew: {was}.",
    "zone": "{game} was in {was}. That zone is gone, so they are in {now}.",
    "procedure": "{game} has chosen its own procedure, and keeps it: {was}.",
    "guessed": "{now} is taken to be {was} reworded, so {game} keeps what it did there.",
    "foretold": "{was} was foretold to {game}. That row is gone, so the encounter is rolled.",
    "pile": "Gone, though {game} keeps what it took from there: {was}.",
    "reserve": "Gone from the reserve, so the row that {game} put it in counts as struck: {was}.",
    "replaced": "Gone, with what {game} restocked it with: {was}.",
    "struck": "Gone, and already struck off by {game}: {was}.",
}
_IN_BRIEF = {"foretold": "omen", "pile": "claim", "struck": "strike"}
_IN_BRIEF |= {"cut off": "added way", "noted": "room note", "visited": "visited room"}
_IN_BRIEF |= {"exit": "opened way", "slain": "kill count"}


def _quoted(text: str, blank: str = "one with no name") -> str:
    return f"“{shortened(text, _LONGEST_QUOTE)}”" if text.strip() else blank


def _at_most(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"And {more:,} more."] if more > 1 else lines


def _some(names: Sequence[str], most: int = 3) -> str:
    return ", ".join(names[:most]) + f" and {len(names) - most:,} more" * (len(names) > most)


def loss_lines(losses: Iterable[Loss]) -> list[str]:
    """Losses of one kind share a line, so that none hides a more pressing one."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for game, kind, was, now in losses:
        alike.setdefault((game, kind, now), []).append(_quoted(was))
    lines = []
    for (game, how, now), gone in alike.items():
        where = _quoted(now, f"no {how}")
        lines.append(_LOSSES[how].format(game=_quoted(game), was=_some(gone), now=where))
    return lines


def loss_message(losses: Sequence[Loss]) -> str:
    """Short enough for a message on a phone."""
    if len(lines := loss_lines(losses)) < 2:
        return "".join(lines)
    pressing = [loss for loss in losses if loss.kind in ("clock", "room", "zone", "procedure")]
    worn = Counter(
        _IN_BRIEF.get(loss.kind, "replacement") for loss in losses if loss not in pressing
    )
    went = ", ".join(count(number, noun) for noun, number in worn.items())
    return " ".join(loss_lines(pressing)[:2] + [f"With it went {went}."] * bool(went))


def _differences(noun: str, old: Sequence[Part], new: Sequence[Part]) -> str:
    """Such as "2 rows added, 1 changed". A row that only shifts along the die has not changed."""
    before, after = ({part.id: _gist(part) for part in parts} for parts in (old, new))
    kept = [each for each in after if each in before]
    numbers = {"added": len(after) - len(kept), "removed": len(before) - len(kept)}
    numbers["changed"] = sum(before[each] != after[each] for each in kept)
    said = [f"{number:,} {what}" for what, number in numbers.items() if number]
    said += ["reordered"] * (kept != [each for each in before if each in after])
    return f"{noun}: {', '.join(said)}." if said else ""


def _gist(part: Part) -> object:
    if isinstance(part, Table):
        return replace(part, rows=(), reserve=(), die="" if part.die.startswith("1d") else part.die)
    return (
        (part.text, part.omen, part.weight, part.high - part.low) if isinstance(part, Row) else part
    )


def _key_lines(old: Dungeon, new: Dungeon) -> Iterator[str]:
    """What goes is named, since it may be the referee's own."""
    was, now = {room.id: room for room in old.rooms}, {room.id: room for room in new.rooms}
    if gone := [_quoted(r.title) for r in old.rooms if r.id not in now and not r.passage]:
        yield f"Rooms of yours that it lacks, and that go: {_some(gone, _MOST_ROOMS_NAMED)}."
    pictures = {level.picture for level in new.levels}
    for level in old.levels:
        if level.picture and level.picture not in pictures:
            yield f"Your picture of {_quoted(level.name, 'the map')} goes, with the old version."
    for noun, passage in (("Rooms", False), ("Passages", True)):
        yield _differences(
            noun, *([r for r in d.rooms if r.passage == passage] for d in (old, new))
        )
    pairs = ((was[room.id], room) for room in now.values() if room.id in was)
    if rewritten := [_quoted(b.title) for a, b in pairs if words_of(a)[1:] != words_of(b)[1:]]:
        yield f"Rewritten: {_some(rewritten)}."
    yield _differences("Exits", *(sorted(d.exits, key=lambda e: e.id) for d in (old, new)))
    yield _differences("Creatures", old.creatures, new.creatures)
    yield _differences("Levels", old.levels, new.levels)


def change_lines(revision: Revision) -> list[str]:
    old, new = with_standard_tables(revision.before), with_standard_tables(revision.after)
    rules = f"The procedure was {_quoted(title_of(old.procedure))}."
    rules += f" It becomes {_quoted(title_of(new.procedure))}."
    lines = [
        f"Its name becomes {_quoted(new.name, 'blank')}." * (old.name != new.name),
        rules * (old.procedure != new.procedure),
        "The notes change." * (old.notes != new.notes),
        "The cover changes." * (_cover(old) != _cover(new)),
    ]
    lines.append(_differences("Zones", old.zones, new.zones))
    lines.append("The tiers' tables change." * (old.tiers != new.tiers))
    lines.append(_differences("Piles", old.piles, new.piles))
    lines.append(
        _differences("Tables", *(sorted(d.tables, key=lambda t: t.id) for d in (old, new)))
    )
    for table in new.tables:
        if (was := old.table(table.id)) and was != table:
            rows = was.rows + was.reserve, table.rows + table.reserve
            lines.append(_differences(f"Rows of {_quoted(table.name)}", *rows))
    lines = [*filter(None, _key_lines(old, new)), *_at_most([*filter(None, lines)])]
    return lines or ["Only its order or its numbering changes."]


def standing_line(revision: Revision, *, by_name: bool) -> str:
    mine = _quoted(revision.before.name, "your unnamed dungeon")
    said = f"This is another version of {mine}."
    if by_name:
        said = f"Only its name says that this may be another version of {mine}."
    keyed = bool(revision.before.rooms)
    how = f", finding each {'room and ' * keyed}row by its words" * revision.by_text
    done = "explored, " * keyed + "struck off or taken"
    kept = f"An update replaces yours, and keeps what your parties have {done}"
    return f"{said} {kept}{how}."
