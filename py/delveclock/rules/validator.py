"""What makes a dungeon, a procedure or a game valid. Edits, saves, links and files all pass it."""

from collections.abc import Sequence

from delveclock.rules.action import ASIDES, MOST_ASIDE_FACES, MOST_MINUTES, TIERS, Action
from delveclock.rules.costs import FEET_PER_ROOM
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.engines.protocol import LONGEST_LADDER, SMALLEST_DIE, Engine
from delveclock.rules.errors import DiceError, FormatError, LimitError, require, within
from delveclock.rules.explored import Explored
from delveclock.rules.game import MOST_EFFECTS, MOST_VALUE, USAGE_LADDER, Encounter, Game
from delveclock.rules.ids import Part, ids_of, parts_of, words_of
from delveclock.rules.memo import each_once
from delveclock.rules.notes import check_notes
from delveclock.rules.party import MOST_ADVENTURERS
from delveclock.rules.phrases import shortened
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Procedure
from delveclock.rules.rooms import Exit, Room
from delveclock.rules.table import MOST_ROWS, Table
from delveclock.rules.tally import MOST_BANDS, MOST_BOXES, MOST_HIT_POINTS, MOST_IN_A_BAND
from delveclock.rules.treasure_dice import TREASURE_LADDER

MOST_DUNGEON_CHARACTERS = 1_000_000
MOST_PARTS = MOST_DUNGEON_CHARACTERS // 10  # since each counts as ten
MOST_ROOMS, MOST_PASSAGES, MOST_EXITS, MOST_LEVELS = 1_000, 5_000, 10_000, 100
MOST_DENIZENS = 1_000  # of one creature, in one room
LONGEST_PASSAGE = 12_000  # feet
FARTHEST = 100_000  # from the middle of any map
MOST_WEIGHT = 10_000
MOST_TABLE_DICE = 10
MOST_TABLE_FACES = 10_000
MOST_ROLLS = 10
MOST_ACTIONS = 16
_OFF_THE_MAP = "Something has a place on the map that cannot be drawn."


def _size_of_texts(texts: Sequence[str]) -> int:
    return sum(map(len, texts)) + 2 * (len(texts) - texts.count(""))


def _size_of_part(part: Part) -> int:
    numbers = len(part.plan) + 10 * len(part.creatures) if isinstance(part, Room) else 0
    return 10 + _size_of_texts(words_of(part)) + numbers


_sizes = each_once(_size_of_part)


def size_of(dungeon: Dungeon) -> int:
    """Its characters, with an allowance for the marks that go round each text and part."""
    rules = dungeon.procedure
    texts = [dungeon.name, dungeon.notes, dungeon.author, dungeon.licence, dungeon.blurb]
    texts += [table.die for table in dungeon.tables] + [each.picture for each in dungeon.levels]
    if rules not in PRESETS.values():
        texts += [rules.name, *(action.id + action.label for action in rules.actions)]
        texts += [face.text + face.table + face.only for face in rules.faces]
    return _size_of_texts(texts) + sum(_sizes(list(parts_of(dungeon))))


def check_dungeon(dungeon: Dungeon) -> Dungeon:
    """Refuse a dungeon that could not be played. Gaps and overlaps in tables are allowed."""
    if (size := size_of(dungeon)) > MOST_DUNGEON_CHARACTERS:
        raise LimitError(
            f"A dungeon holds at most {MOST_DUNGEON_CHARACTERS:,} characters, "
            f"and this one would take {size:,}."
        )
    check_procedure(dungeon.procedure)
    for table in dungeon.tables:
        check_table(table)
    for pile in dungeon.piles:
        within(f"The value of “{pile.name}”", pile.value, 0, MOST_VALUE)
    ids = [0, *ids_of(dungeon)[1:]]
    require(len(set(ids)) == len(ids), "Each part of a dungeon needs its own id.")
    require(len(dungeon.tiers) <= len(TIERS), "A dungeon has at most four tiers.")
    named = {zone.table for zone in dungeon.zones} | set(dungeon.tiers)
    known = {0, *(table.id for table in dungeon.tables)}
    require(named <= known, "A zone or tier names a table that is not there.")
    _check_key(dungeon)
    return dungeon


def _check_key(dungeon: Dungeon) -> None:
    _check_rooms(dungeon.rooms, dungeon.exits)
    within("The number of levels", len(dungeon.levels), 0, MOST_LEVELS)
    for level in dungeon.levels:
        _check_points(level.size, 0, 2)
        require(min(level.size, default=1) > 0, "A picture has no size.")
        require(not level.picture or (level.picture.isalnum() and level.size), _OFF_THE_MAP)
    rooms, exits = dungeon.rooms, dungeon.exits
    ends = [pile.room for pile in dungeon.piles] + [n for e in exits for n in (e.start, e.end)]
    for what, named, parts in (
        ("zone", [room.zone for room in rooms], dungeon.zones),
        ("level", [room.level for room in rooms], dungeon.levels),
        ("creature", [d.creature or -1 for r in rooms for d in r.creatures], dungeon.creatures),
        ("room", ends, rooms),
    ):
        known = {0, *(part.id for part in parts)}
        require(known.issuperset(named), f"The key names a {what} that is not there.")


def check_counts(rooms: int = 0, passages: int = 0, exits: int = 0) -> None:
    for what, number, most in (
        ("rooms", rooms, MOST_ROOMS),
        ("passages", passages, MOST_PASSAGES),
        ("exits", exits, MOST_EXITS),
    ):
        if number > most:
            raise LimitError(f"A dungeon holds at most {most:,} {what}, not {number:,}.")


def _check_rooms(rooms: Sequence[Room], exits: Sequence[Exit]) -> None:
    passages = sum(room.passage for room in rooms)
    check_counts(len(rooms) - passages, passages, len(exits))
    _check_each_room(rooms)
    _check_each_exit(exits)


@each_once
def _check_each_room(room: Room) -> None:
    within("A passage's length, in feet,", room.feet, 0, LONGEST_PASSAGE)
    _check_points(room.pin, 0, 2)
    _check_points(room.spot, 0, 2)
    _check_points(room.plan, len(room.plan) // 4 * 4)
    require(min(room.plan[2::4] + room.plan[3::4], default=1) > 0, _OFF_THE_MAP)
    for each in room.creatures:
        within("The number of a creature in a room", each.number, 1, MOST_DENIZENS)
    kinds = {each.creature for each in room.creatures}
    require(len(kinds) == len(room.creatures), "A room lists a creature twice.")


@each_once
def _check_each_exit(door: Exit) -> None:
    require(door.start not in (0, door.end), "An exit must lead from one room to another.")
    require(not (door.outside and door.end), "An exit cannot lead both outside and to a room.")
    _check_points(door.at, 0, 2, 4)


def _check_points(numbers: tuple[int, ...], *lengths: int) -> None:
    near = not numbers or -FARTHEST <= min(numbers) <= max(numbers) <= FARTHEST
    require(near and len(numbers) in lengths, _OFF_THE_MAP)


def check_explored(explored: Explored) -> Explored:
    _check_rooms(explored.rooms, explored.exits)
    for annotation in explored.annotations:
        _check_points(annotation.spot, 0, 2)
    require(all(each.number > 0 for each in explored.slain), "The slain are miscounted.")
    return explored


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


def check_procedure(procedure: Procedure) -> Procedure:
    """Refuse house rules that could never end, or that make no sense."""
    actions = procedure.actions
    require(procedure.name.strip(), "A procedure needs a name.")
    procedure.engine.check_dice()
    within("Degeneration, in percent,", procedure.degeneration, 0, 100)
    within("The number of actions", len(actions), 1, MOST_ACTIONS)
    require(len({a.id for a in actions}) == len(actions), "Each action needs its own id.")
    procedure.engine.check(actions)
    for action in actions:
        _check_action(action, procedure.engine)
    _check_asides(procedure)
    return procedure


def _check_asides(procedure: Procedure) -> None:
    for which, outcomes in ASIDES.items():
        if faces := getattr(procedure, which):
            within(f"The faces of the {which} roll", len(faces), SMALLEST_DIE, MOST_ASIDE_FACES)
        for number, face in enumerate(faces, 1):
            face.check(name := f"Face {number} of the {which} roll")
            instead = f"{name} cannot be an {face.outcome}. Give it text, and name a table."
            require(face.outcome in outcomes, instead)


def _check_action(action: Action, engine: Engine) -> None:
    require(action.label.strip(), "Each action needs a name.")
    name, lengths = f"“{shortened(action.label, 31)}”", action.lengths
    within(f"The rolls for {name}", action.rolls, 0, MOST_ROLLS)
    within(f"The die step for {name}", action.step, -LONGEST_LADDER, LONGEST_LADDER)
    within(f"The uses of {name} for each cost", action.every, 1, MOST_ROLLS)
    require(len(lengths) <= LONGEST_LADDER, f"{name} has over {LONGEST_LADDER} lengths.")
    require(0 not in lengths, f"Each length of {name} must be at least a minute.")
    offered = not lengths or action.minutes in lengths
    require(offered, f"The minutes for {name} must be one of its lengths.")
    for minutes in (action.minutes, *lengths):
        due, spare = engine.rolls_due(
            0, within(f"The minutes for {name}", minutes, 0, MOST_MINUTES)
        )
        rolls = action.rolls + due + bool(spare)
        require(rolls <= MOST_ROLLS, f"{name} would cost over {MOST_ROLLS} rolls.")
    require(action.waits or action.step, f"{name} costs nothing and changes nothing.")


def _check_tally(met: Encounter) -> None:
    within("The number of kinds in a fight", len(met.bands), 0, MOST_BANDS)
    for band in met.bands:
        within("The number of boxes for one kind", len(band.foes), 1, MOST_BOXES)
        within("Their number", band.waiting, 0, MOST_IN_A_BAND)
        for number in (n for foe in band.foes for n in (foe.hit_points, foe.wounds)):
            within("The hit points", number, 0, MOST_HIT_POINTS)


def check_game(game: Game, most: int = 2**53, *, since: Game | None = None) -> Game:
    """A game from elsewhere is held to a lower `most`, so that playing on cannot spoil its save.

    Wear grows with the campaign, so what it shares with `since`, which has passed, is skipped.
    """
    if game.procedure:
        check_procedure(game.procedure)
    passed = since.wear if since else {}
    worn = [wear for name, wear in game.wear.items() if wear is not passed.get(name)]
    for wear in worn:
        check_explored(wear.explored)
    check_notes(game.notes)
    party, effects = game.party, game.effects
    within("The headcount", party.headcount, max(len(party.members), 1), MOST_ADVENTURERS)
    require(set(game.treasure_dice) <= set(TREASURE_LADDER), "There is no such Treasure Die.")
    require(len(effects) <= MOST_EFFECTS, f"At most {MOST_EFFECTS} effects can run at once.")
    serials = [find.serial for find in game.haul]
    require(serials == sorted(serials), "The haul is out of order.")
    for effect in effects:
        require(effect.left > 0, f"“{effect.name}” has already run out.")
        require(effect.measure != "usage" or effect.left in USAGE_LADDER, "No such usage die.")
    require(len({e.id for e in effects}) == len(effects), "Each effect needs its own id.")
    amounts = [party.rations or 0, game.delves, game.treasure_choices, game.banked]
    amounts += [member.load for member in party.members] + [effect.lights for effect in effects]
    amounts += [find.value for find in game.haul] + serials
    amounts += [number for effect in effects for number in (effect.id, effect.left)]
    if delve := game.delve:
        require(delve.feet < FEET_PER_ROOM, "The game holds a count that is too large.")
        amounts += [
            delve.clock,
            delve.minutes,
            delve.since_rest,
            delve.feet,
            *delve.counts.values(),
        ]
    if delve and (met := delve.encounter):
        _check_tally(met)
        amounts += [met.round, *(band.fallen for band in met.bands)]
    require(min(amounts) >= 0, "The game holds a count that is below zero.")
    amounts += (abs(n or 0) for w in worn for p in w.piles for n in (p.gone, p.worth))
    require(max(amounts) <= most, "The game holds a count that is too large.")
    return game
