"""Rolling on a table: the row, its number appearing, and the tables that it refers to."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import DiceError
from delveclock.rules.events import Drawn, Public
from delveclock.rules.expression import MOST_DICE, Rolled, parse_expression
from delveclock.rules.game import Draw
from delveclock.rules.public import HIDDEN, without_links, without_secrets
from delveclock.rules.public_rooms import without_rooms
from delveclock.rules.row_text import DiceInText, Reference, after_echo, find_dice, find_references
from delveclock.rules.table import Row, Table
from delveclock.rules.turn import Turn

DEEPEST_REFERENCE = 10
MOST_REFERENCES = 100
_MOST_REFERRED_TEXT = 20_000
_MOST_FACES_SHOWN = 12


def show_roll(written: str, rolled: Rolled) -> str:
    """Such as “2d6+1 [3, 4]”."""
    if len(rolled.faces) > _MOST_FACES_SHOWN or not rolled.faces:
        return f"{written}: {rolled.total:,} in all"
    return f"{written} {list(rolled.faces)}"


def draw(turn: Turn, table: Table | None, row: Row | None = None) -> Draw | None:
    """Roll a row, or take the one picked. None when there is nothing left to roll."""
    return _Drawing(turn).draw(table, row, depth=0) if table else None


def sign_of(turn: Turn, omen: str) -> str:
    """An omen as it is read out, with its dice rolled."""
    return _Drawing(turn).roll_text(without_secrets(omen, turn.dungeon.tables), ())[0]


def with_sign(event: Drawn, sign: str, dungeon: Dungeon) -> Drawn:
    """Only the referee reads a room's key in it."""
    told = without_rooms(sign, dungeon)
    return event._replace(sign=told, private=sign * (sign != told))


def rolled_in(text: str, tables: Iterable[Table]) -> Iterator[str | DiceInText | Reference]:
    """The text in order: plain words, and the dice and references that rolling it replaces."""
    references = find_references(text, tables)
    # In "roll 1d4 times on [[Gems]]", the link rolls those dice.
    taken = {
        text.lower().rfind(each.times, max(each.start - 60, 0), each.start)
        for each in references
        if isinstance(each.times, str) and text.startswith("[[", each.start)
    }
    found = [dice for dice in find_dice(text) if dice.rolled and dice.start not in taken]
    done = 0
    for part in sorted(found + references, key=lambda part: part.start):
        if part.start >= done:
            yield from (text[done : part.start], part)
            done = after_echo(text, part) if isinstance(part, DiceInText) else part.end
    yield text[done:]


class _Drawing:
    """One roll and all that it refers to, which share a budget so that no table can hang."""

    def __init__(self, turn: Turn) -> None:
        self.turn = turn
        self.working: list[str] = []
        self.dice_left = MOST_DICE
        self.references_left = MOST_REFERENCES
        self.text_left = _MOST_REFERRED_TEXT

    def draw(self, table: Table, row: Row | None, depth: int) -> Draw | None:
        if not (row := row or self._roll_row(table)):
            return None
        row = self.turn.wear.met(table, row)
        self.text_left -= len(row.text) if depth else 0
        dungeon, worn = self.turn.dungeon, self.turn.wear.by_row.get(row.id)
        known = worn.refers.items() if worn else ()
        as_then = (replace(t, name=name) for name, each in known if (t := dungeon.table(each)))
        text, plain = self.roll_text(row.text, (*as_then, *dungeon.tables), table, depth)
        written = row.text if text != row.text else ""
        return Draw(
            row.id, text, row.omen, written, "; ".join(self.working), plain * (plain != text)
        )

    def _roll_row(self, table: Table) -> Row | None:
        stocked = self.turn.wear.stocked(table)
        weights = [weight if row else 0 for row, weight in zip(stocked, table.weights, strict=True)]
        if not any(weights):
            return None
        rolled = table.expression.roll(self.turn.dice, table.name)
        self.working.append(f"{table.name}, {show_roll(table.die_name, rolled)}")
        index = table.row_at(rolled.total)
        if index is not None and weights[index]:
            return table.rows[index]
        # One more roll among the rows that are left keeps their weights, and always ends.
        tops = list(accumulate(weights))
        face = self.turn.dice.roll(tops[-1], f"{table.name}, rows left") if tops[-1] > 1 else 1
        self.working.append(f"no live row there, so 1d{tops[-1]} [{face}] among the rest")
        return table.rows[bisect_left(tops, face)]

    def roll_text(
        self, text: str, tables: Sequence[Table], source: Table | None = None, depth: int = 0
    ) -> tuple[str, str]:
        """In full, and with no table named. A find tells of nothing but treasure."""
        pieces = []
        for part in rolled_in(text, tables):
            if isinstance(part, str):
                pieces.append((part, without_links(part)))
            elif isinstance(part, Reference):
                written = text[part.start : part.end].strip("[]")
                draws = self._follow(part, depth + 1)
                full = "; ".join(each.text for each in draws)
                plain = "; ".join(each.plain or each.text for each in draws)
                told = not (source and source.kind == "treasure") or part.table.kind == "treasure"
                pieces.append(
                    (f"{written} → {full}" if draws else written, Public(plain * told or HIDDEN))
                )
            else:
                total = self._roll_dice(written := text[part.start : part.end], "number appearing")
                rolled = written if total is None else f"{total:,}"
                pieces.append((rolled, Public(rolled)))
        return "".join(full for full, _ in pieces), "".join(plain for _, plain in pieces)

    def _roll_dice(self, written: str, purpose: str) -> int | None:
        """A count, so never below 0. None if they cannot be rolled."""
        try:
            expression = parse_expression(written)
        except DiceError as error:
            self._leave(str(error))
            return None
        self.dice_left -= sum(abs(term.number) for term in expression.terms)
        if self.dice_left < 0:
            self._leave(f"A row rolls at most {MOST_DICE:,} dice.")
            return None
        rolled = expression.roll(self.turn.dice, purpose)
        self.working.append(show_roll(written, rolled))
        return max(rolled.total, 0)

    def _follow(self, reference: Reference, depth: int) -> list[Draw]:
        times = reference.times
        if isinstance(times, str):
            times = self._roll_dice(times, f"rolls on {reference.table.name}") or 0
        self.references_left -= times
        if depth > DEEPEST_REFERENCE:
            self._leave(f"References go at most {DEEPEST_REFERENCE} deep.")
        elif self.references_left < 0 or self.text_left < 0:
            self._leave("There were too many references to follow.")
        else:
            return [d for _ in range(times) if (d := self.draw(reference.table, None, depth))]
        return []

    def _leave(self, reason: str) -> None:
        if reason not in self.working:
            self.working.append(reason)
