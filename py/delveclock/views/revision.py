"""What another version of a dungeon changes, and what its games would lose by it, in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from delveclock.authoring.revise import Loss, Revision
from delveclock.content.treasure import with_standard_tables
from delveclock.rules.ids import Part
from delveclock.rules.phrases import count, shortened
from delveclock.rules.presets import title_of
from delveclock.rules.table import Row, Table

_MOST_LINES = 6
_LONGEST_QUOTE = 50
_LOSSES = {
    "clock": "{game} is underground, and starts afresh under {now}.",
    "zone": "{game} was in {was}. That zone is gone, so they are in {now}.",
    "procedure": "{game} has chosen its own procedure, and keeps it: {was}.",
    "guessed": "{now} is taken to be {was} reworded, and stays as {game} left that.",
    "foretold": "{was} was foretold to {game}. That row is gone, so the encounter is rolled.",
    "pile": "Gone, though {game} keeps what it took from there: {was}.",
    "reserve": "Gone from the reserve, so the row that {game} put it in counts as struck: {was}.",
    "replaced": "Gone, with what {game} restocked it with: {was}.",
    "struck": "Gone, and already struck off by {game}: {was}.",
}
_IN_BRIEF = {"foretold": "omen", "pile": "claim", "struck": "strike"}


def _quoted(text: str, blank: str = "one with no name") -> str:
    return f"“{shortened(text, _LONGEST_QUOTE)}”" if text.strip() else blank


def _at_most(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], f"And {more:,} more."] if more > 1 else lines


def loss_lines(losses: Iterable[Loss]) -> list[str]:
    """Losses of one kind share a line, so that none hides a more pressing one."""
    alike: dict[tuple[str, str, str], list[str]] = {}
    for game, kind, was, now in losses:
        alike.setdefault((game, kind, now), []).append(_quoted(was))
    lines = []
    for (game, how, now), gone in alike.items():
        named = ", ".join(gone[:3]) + f" and {len(gone) - 3:,} more" * (len(gone) > 3)
        lines.append(
            _LOSSES[how].format(game=_quoted(game), was=named, now=_quoted(now, "no zone"))
        )
    return lines


def loss_message(losses: Sequence[Loss]) -> str:
    """Short enough for a message on a phone."""
    if len(lines := loss_lines(losses)) < 2:
        return "".join(lines)
    pressing = [loss for loss in losses if loss.kind in ("clock", "zone", "procedure")]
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


def change_lines(revision: Revision) -> list[str]:
    old, new = with_standard_tables(revision.before), with_standard_tables(revision.after)
    rules = f"The procedure was {_quoted(title_of(old.procedure))}."
    rules += f" It becomes {_quoted(title_of(new.procedure))}."
    lines = [
        f"Its name becomes {_quoted(new.name, 'blank')}." * (old.name != new.name),
        rules * (old.procedure != new.procedure),
        "The notes change." * (old.notes != new.notes),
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
    return _at_most([*filter(None, lines)]) or ["Only its order or its numbering changes."]


def standing_line(revision: Revision, *, by_name: bool) -> str:
    mine = _quoted(revision.before.name, "your unnamed dungeon")
    said = f"This is another version of {mine}."
    if by_name:
        said = f"Only its name says that this may be another version of {mine}."
    how = ", finding each row by its words" * revision.by_text
    kept = "An update replaces yours, and keeps what your parties have struck off or taken"
    return f"{said} {kept}{how}."
