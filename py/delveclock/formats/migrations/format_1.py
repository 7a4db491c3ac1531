"""Dungeons and games of format 1, where a row was known by its position and a checksum.

The same dungeon always gets the same ids, so a migration that is cut short can be run again.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, count
from typing import Any
from zlib import crc32

from delveclock.content.sample import OLD_IDS
from delveclock.content.treasure import STANDARD_TABLES, standard_for
from delveclock.formats.mapping import dump_json, from_data, to_data
from delveclock.rules.action import Face
from delveclock.rules.dungeon import Dungeon, Pile
from delveclock.rules.engines.countdown import Clock, Countdown
from delveclock.rules.engines.event_die import Hourglass
from delveclock.rules.errors import FormatError, require
from delveclock.rules.events import Public
from delveclock.rules.game import Delve, Draw, Effect, Encounter, Game, procedure_of
from delveclock.rules.ids import text_id, with_ids
from delveclock.rules.presets import CAIRN, KNAVE, OVERLOADED, WANDERING_MONSTERS
from delveclock.rules.procedure import Procedure
from delveclock.rules.row_text import find_references
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import check_dungeon, check_game
from delveclock.rules.wear import Wear, WornPile, WornRow


@contextmanager
def reading() -> Iterator[None]:
    """Format 1 is read as loose data, so damage shows as one of Python's own errors."""
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError):
        raise FormatError("It is damaged: part of it is missing, or out of place.") from None


def _fingerprint(row: Row, salt: int = 0) -> int:
    return crc32(row.text.encode(), salt & 0xFFFFFFFF)


def _with(preset: Procedure, faces: Mapping[int, Face], **rules: Any) -> Procedure:
    engine: Any = preset.engine
    listed = tuple(faces.get(number, face) for number, face in enumerate(engine.faces, 1))
    return replace(preset, engine=replace(engine, faces=listed, **rules))


# A preset as it was, and as it is. House rules stay as they were written.
_PRESETS = {
    _with(
        OVERLOADED,
        {
            5: Face("duration", "Lanterns burn lower", only="lantern"),
            6: Face("duration", "Torches burn lower", only="torch"),
        },
    ): OVERLOADED,
    _with(CAIRN, {4: Face("duration", "Loss")}): CAIRN,
    _with(KNAVE, {3: Face("duration", "Burn", only="torch")}): KNAVE,
    _with(WANDERING_MONSTERS, {}, rest_due=0): WANDERING_MONSTERS,
}


_SAMPLE_AS_IT_WAS = 308_726_671_783  # its text_id; the rows have been reworded since


class OldDungeon:
    """A dungeon with today's ids, and where each of its old ones went, in any version of it."""

    def __init__(self, data: Any) -> None:
        old = from_data(Dungeon, data)
        # The old sample has the same ids in every browser, so that it is no stranger in another.
        self.is_sample = (first := text_id(old)) == _SAMPLE_AS_IT_WAS
        self._fresh = chain(OLD_IDS if self.is_sample else (), count(first))
        self.zones: dict[int, int] = {}
        self.piles: dict[int, list[Pile]] = {}
        self.tables: dict[int, list[Table]] = {table.id: [table] for table in STANDARD_TABLES}
        self._identity, self._wear = next(self._fresh), dict[str, Wear]()
        self.dungeon = self.version(data)

    def version(self, data: Any) -> Dungeon:
        """The versions after the first are those that the editor's Undo and Redo lead to."""
        old, ids = from_data(Dungeon, data), [self._identity]
        for part in (old.zones, old.tables, old.piles):
            own = {each.id for each in part}
            require(len(own) == len(part) and min(own, default=1) > 0, "An id is used twice.")
        for zone in old.zones:
            ids.append(self.zones.setdefault(zone.id, self.zones.get(zone.id) or next(self._fresh)))
        for table in old.tables:
            ids += self._table_ids(table, ids)
        ids += (
            self.piles[p.id][0].id if p.id in self.piles else next(self._fresh) for p in old.piles
        )
        old = replace(old, procedure=_PRESETS.get(old.procedure, old.procedure))
        new = check_dungeon(with_ids(old, ids))
        for was, table in zip(old.tables, new.tables, strict=True):
            self.tables.setdefault(was.id, []).append(table)
        for listed, pile in zip(old.piles, new.piles, strict=True):
            self.piles.setdefault(listed.id, []).append(pile)
        return new

    def _table_ids(self, table: Table, taken: list[int]) -> list[int]:
        standard = standard_for(table)
        known = self.tables.get(table.id) or ([standard] if standard else [])
        if not known or known[-1].id in taken or (known[-1].id < 0 and not standard):
            return [next(self._fresh) for _ in range(1 + len(table.rows + table.reserve))]
        rows, before = table.rows + table.reserve, known[-1].rows + known[-1].reserve
        ids, used = [0] * len(rows), set[int]()
        for version in reversed(known):
            waiting: dict[str, list[int]] = {}
            for row in reversed(version.rows + version.reserve):
                waiting.setdefault(row.text, []).extend([row.id] * (row.id not in used))
            for index, row in enumerate(rows):
                if not ids[index] and waiting.get(row.text):
                    ids[index] = waiting[row.text].pop()
                    used.add(ids[index])
        if len(rows) == len(before):  # reworded where it stood
            ids = [
                each or row.id * (row.id not in used) for each, row in zip(ids, before, strict=True)
            ]
        return [known[-1].id, *(each or next(self._fresh) for each in ids)]

    def table_id(self, old_id: int) -> int:
        return self.tables[old_id][0].id if old_id in self.tables else 0

    def pile_id(self, old_id: int) -> int:
        return self.piles[old_id][0].id if old_id in self.piles else 0

    def row_at(self, table_id: int, index: int, part: str = "rows") -> int:
        rows: tuple[Row, ...] = (
            getattr(self.tables[table_id][0], part) if table_id in self.tables else ()
        )
        return rows[index].id if 0 <= index < len(rows) else 0

    def row_id(self, place: Any) -> int:
        """By its words, and then as format 1 guessed at a rewording. Failing those, as removed."""
        for number, table in enumerate(self.tables.get(place["table"], ())):
            rows, index = table.rows, place["index"]
            if alike := [
                i for i, row in enumerate(rows) if _fingerprint(row) == place["fingerprint"]
            ]:
                return rows[min(alike, key=lambda i: abs(i - index))].id
            if not number and 0 <= index < len(rows) == place["length"]:
                return rows[int(index)].id
        return 0

    def wear(self, data: Any) -> Wear:
        if (text := dump_json(data)) not in self._wear:
            spent, piles = self._spent(list(data.get("spent_reserve", ()))), []
            rows = {}
            for worn in data.get("rows", ()):
                if row := self._worn_row(worn, spent):
                    rows[row.row] = row
            for worn in data.get("piles", ()):
                # Format 1 started a pile afresh once it was given another value.
                if (pile := self.piles.get(worn["pile"])) and pile[0].value == worn["listed"]:
                    gone = worn["listed"] - worn["value"]
                    piles.append(
                        WornPile(pile[0].id, max(gone, 0), worn["value"] if gone < 0 else None)
                    )
            self._wear[text] = Wear(tuple(rows.values()), tuple(spent), tuple(piles))
        return self._wear[text]

    def _spent(self, marks: list[int]) -> list[int]:
        spent = []
        for old_id, (table, *_) in sorted(self.tables.items(), reverse=True) if marks else ():
            for row in table.spare_rows:
                if (mark := _fingerprint(row, old_id)) in marks:
                    marks.remove(mark)
                    spent.append(row.id)
        return spent

    def _worn_row(self, worn: Any, spent: list[int]) -> WornRow | None:
        if not (row_id := self.row_id(worn["place"])):
            return None
        row, struck = from_data(Row, worn.get("replacement", {})), worn.get("struck", False)
        for spare in (
            self.tables[worn["place"]["table"]][0].spare_rows if "replacement" in worn else ()
        ):
            if spare.id in spent and (spare.text, spare.omen) == (row.text, row.omen):
                return WornRow(row_id, struck, spare.id)
        refers = {r.table.name: r.table.id for r in find_references(row.text, self.dungeon.tables)}
        return WornRow(row_id, struck, 0, row.text, row.omen, refers)

    def draw(self, data: Any) -> Draw:
        fields = {name: text for name, text in data.items() if name != "place"}
        return from_data(Draw, fields | {"row": self.row_id(data["place"])})


def read_game(data: Any, dungeons: Callable[[str], OldDungeon]) -> Game:
    """`dungeons` gives an empty one for any that is missing."""
    rest = dict(data)
    delve, wear, die = rest.pop("delve", None), rest.pop("wear", {}), rest.pop("underworld_die", 0)
    game = from_data(Game, rest)
    here = dungeons(game.dungeon)
    game = replace(
        game,
        procedure=game.procedure and _PRESETS.get(game.procedure, game.procedure),
        effects=tuple(map(_fuelled, game.effects)),
        has_lit=any(effect.lights for effect in game.effects),
        zone=here.zones.get(game.zone, 0),
        party=replace(game.party, underworld_die=from_data(int, die)),
        wear={each: dungeons(each).wear(worn) for each, worn in wear.items()},
    )
    if delve is not None:
        game = replace(game, delve=(trip := _delve(dict(delve), game, here)))
        if isinstance(trip.state, Clock) and trip.state.die:  # it lasts this delve alone
            game = replace(game, party=replace(game.party, underworld_die=0))
    return check_game(game)


def _fuelled(effect: Effect) -> Effect:
    if effect.name not in ("Torch", "Lantern") or not effect.lights or effect.measure == "usage":
        return effect
    return replace(effect, fuel="torch" if effect.name == "Torch" else "lantern")


def _delve(data: dict[str, Any], game: Game, here: OldDungeon) -> Delve:
    engine = procedure_of(game, here.dungeon).engine
    clock, die, spare = (
        from_data(int, data.pop(n, 0)) for n in ("clock", "alarm_die", "spare_minutes")
    )
    own_die = 0 if engine.rest_die else game.party.underworld_die
    state = Clock(own_die, clock) if isinstance(engine, Countdown) else Hourglass(die, spare)
    met, omen, last_met = (data.pop(n, None) for n in ("encounter", "foretold", "last_met"))
    delve = from_data(Delve, data | {"state": {"engine": "Clock"}})
    encounter = None
    if met is not None:
        encounter = from_data(Encounter, {n: field for n, field in met.items() if n != "draw"})
        drawn = here.draw(met["draw"]) if "draw" in met else None
        shown = Public(drawn.text if drawn and encounter.revealed else "")
        encounter = replace(
            encounter, draw=drawn, shown=shown, table=here.table_id(encounter.table)
        )
    return replace(
        delve,
        state=state,
        visited=tuple(here.zones[zone] for zone in delve.visited if zone in here.zones),
        encounter=encounter,
        foretold=here.draw(omen) if omen else None,
        last_met=here.row_id(last_met) if last_met else 0,
    )


def read_shared(data: Any) -> tuple[Dungeon, Game | None]:
    """What a link holds. Its dungeon has no identity."""
    with reading():
        require(data.keys() <= {"dungeon", "game"}, "It has a part that is unknown.")
        old = OldDungeon(data["dungeon"])
        game = read_game(data["game"], lambda _: old) if "game" in data else None
    # Whatever is loose data has yet to be held to its types.
    return replace(old.dungeon, identity=0), game and from_data(Game, to_data(game))
