"""The one validator. The editor, saves, links and files all pass through it."""

from collections.abc import Sequence

from delveclock.formats.mapping import dump_json, to_data
from delveclock.formats.procedure_validator import check_procedure, require, require_within
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.errors import DiceError, FormatError, LimitError
from delveclock.rules.event_die import TREASURE_LADDER
from delveclock.rules.game import MOST_EFFECTS, MOST_VALUE, USAGE_LADDER, Game
from delveclock.rules.party import MOST_ADVENTURERS
from delveclock.rules.procedure import TIERS
from delveclock.rules.table import MOST_ROWS, Table

MOST_DUNGEON_CHARACTERS = 250_000
MOST_WEIGHT = 10_000
MOST_TABLE_DICE = 10
MOST_TABLE_FACES = 10_000


def stored_size(dungeon: Dungeon) -> int:
    return len(dump_json(to_data(dungeon)))


def check_size(characters: int) -> None:
    if characters > MOST_DUNGEON_CHARACTERS:
        raise LimitError(
            f"A dungeon holds at most {MOST_DUNGEON_CHARACTERS:,} characters, "
            f"and this one would take {characters:,}."
        )


def check_dungeon(dungeon: Dungeon, size: int | None = None) -> Dungeon:
    """Refuse a dungeon that could not be played. Gaps and overlaps in tables are allowed.

    A caller that already knows the stored size can pass it.
    """
    check_size(stored_size(dungeon) if size is None else size)
    check_procedure(dungeon.procedure)
    _check_ids("zone", dungeon.zones)
    _check_ids("table", dungeon.tables)
    _check_ids("pile", dungeon.piles)
    for table in dungeon.tables:
        check_table(table)
    for pile in dungeon.piles:
        require_within(f"The value of “{pile.name}”", pile.value, 0, MOST_VALUE)
    require(len(dungeon.tiers) <= len(TIERS), "A dungeon has at most four tiers.")
    named = {zone.table for zone in dungeon.zones} | set(dungeon.tiers)
    known = {0, *(table.id for table in dungeon.tables)}
    require(named <= known, "A zone or tier names a table that is not there.")
    return dungeon


def check_table(table: Table) -> None:
    if len(table.rows) + len(table.reserve) > MOST_ROWS:
        raise LimitError(f"A table holds at most {MOST_ROWS:,} rows.")
    for row in table.rows:
        if not 1 <= row.weight <= MOST_WEIGHT:
            raise FormatError(f"A row's weight must be from 1 to {MOST_WEIGHT:,}.")
        if row.low > row.high:
            raise FormatError(f"The range {row.low} to {row.high} runs backwards.")
    if not table.die:
        return
    try:
        terms = table.expression.terms
    except DiceError as error:
        raise FormatError(str(error)) from None
    require(
        1 <= sum(abs(term.number) for term in terms) <= MOST_TABLE_DICE
        and sum(abs(term.number) * term.sides for term in terms) <= MOST_TABLE_FACES,
        f"A table rolls 1 to {MOST_TABLE_DICE} dice, with {MOST_TABLE_FACES:,} faces at most.",
    )


def _check_ids(noun: str, things: Sequence[Zone | Table | Pile]) -> None:
    ids = {thing.id for thing in things}
    require(len(ids) == len(things) and min(ids, default=1) > 0, f"Each {noun} needs its own id.")


def check_game(game: Game) -> Game:
    if game.procedure:
        check_procedure(game.procedure)
    party = game.party
    require_within("The headcount", party.headcount, max(len(party.members), 1), MOST_ADVENTURERS)
    require(set(game.treasure_dice) <= set(TREASURE_LADDER), "There is no such Treasure Die.")
    require(len(game.effects) <= MOST_EFFECTS, f"At most {MOST_EFFECTS} effects can run at once.")
    serials = [find.serial for find in game.haul]
    require(serials == sorted(serials), "The haul is out of order.")
    for effect in game.effects:
        require(effect.left > 0, f"“{effect.name}” has already run out.")
        require(effect.measure != "usage" or effect.left in USAGE_LADDER, "No such usage die.")
    require(len({e.id for e in game.effects}) == len(game.effects), "Each effect needs its own id.")
    amounts = [
        party.rations or 0,
        game.delves,
        game.treasure_choices,
        *(member.load for member in party.members),
        *(effect.lights for effect in game.effects),
        *(find.value for find in game.haul),
        *(pile.value for wear in game.wear.values() for pile in wear.piles),
    ]
    places = [row.place for wear in game.wear.values() for row in wear.rows]
    if delve := game.delve:
        amounts += [delve.clock, delve.minutes, delve.spare_minutes, delve.since_rest]
        amounts += delve.counts.values()
        draws = (delve.foretold, delve.encounter.draw if delve.encounter else None)
        places += filter(None, (delve.last_met, *(draw.place for draw in draws if draw)))
    amounts += (place.index for place in places)
    require(min(amounts) >= 0, "The game holds a count that is below zero.")
    return game
