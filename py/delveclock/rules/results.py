"""Rolling the clock or the event die, and carrying out what comes up."""

from dataclasses import replace

from delveclock.rules.countdown import MINUTES_PER_POINT, Tick, tick
from delveclock.rules.drawing import draw
from delveclock.rules.durations import duration, pass_time
from delveclock.rules.event_die import read_face, steppable, with_treasure
from delveclock.rules.events import OMENS, Event, Kind
from delveclock.rules.game import Draw, Encounter
from delveclock.rules.procedure import Countdown, EventDie
from delveclock.rules.table import Table
from delveclock.rules.turn import Turn, die_in_use, die_name


def roll_clock(turn: Turn, rules: Countdown) -> None:
    """One roll of the Underworld die, with all its explosions."""
    sides, before = die_in_use(turn.game, rules), turn.delve.clock
    faces: list[int] = []
    ticks = [Tick(before, again=True)]
    while ticks[-1].again:
        faces.append(turn.dice.roll(sides, die_name(turn.procedure), seen=True))
        ticks.append(tick(rules, ticks[-1].clock, sides, faces[-1]))
    clock = max(ticks[-1].clock, 0)
    turn.delve = replace(turn.delve, clock=clock)
    turn.tell(Event("clock", value=clock, before=before, sides=sides, faces=tuple(faces)))
    table = turn.dungeon.zone_table(turn.game.zone)
    for reading in ticks:
        if reading.bounced:
            turn.tell(Event("bounced", value=reading.clock))
        if reading.shadowing:
            show_omen(turn, "shadowing", table)
        if reading.encounter:
            open_encounter(turn, table)
    pass_time(turn, sum(faces) * MINUTES_PER_POINT)


def roll_event_die(turn: Turn, rules: EventDie) -> None:
    sides = die_in_use(turn.game, rules)
    number = turn.dice.roll(sides, die_name(turn.procedure), seen=True)
    face, dungeon = read_face(rules, number), turn.dungeon
    turn.tell(Event("face", face.text, sides=sides, faces=(number,), working=face.outcome))
    table = dungeon.tier_table(face.tier) if face.tier else dungeon.zone_table(turn.game.zone)
    named = dungeon.table_named(face.table) if face.table else None
    if face.outcome == "encounter":
        open_encounter(turn, named or table)
    elif face.outcome == "omen":
        show_omen(turn, "omen", named or table)
    elif drawn := draw(turn, named):
        turn.tell(draw_event("rolled", drawn))
    if face.outcome == "duration":
        duration(turn, rules, face.only)
    elif face.outcome == "treasure":
        if rules.players_choose_treasure and steppable(turn.game.treasure_dice):
            turn.game = replace(turn.game, treasure_choices=turn.game.treasure_choices + 1)
            turn.tell(Event("treasure"))
        else:
            gain_treasure(turn, new_die=False)


def gain_treasure(turn: Turn, *, new_die: bool) -> None:
    held = turn.game.treasure_dice
    growing = 0 if new_die else steppable(held) or 0
    turn.game = replace(turn.game, treasure_dice=with_treasure(held, new_die=new_die))
    (gained,) = with_treasure((growing,) if growing else ())
    turn.tell(Event("treasure", before=growing, sides=gained))


def draw_event(kind: Kind, drawn: Draw | None) -> Event:
    if drawn is None:
        return Event(kind)
    omen = drawn.omen if kind in OMENS else ""
    return Event(kind, omen, working=drawn.working, hidden=drawn.text)


def show_omen(turn: Turn, kind: Kind, table: Table | None, index: int | None = None) -> None:
    drawn = turn.delve.foretold or draw(turn, table, index)
    if turn.procedure.omens_foretell:
        turn.delve = replace(turn.delve, foretold=drawn)
    turn.tell(draw_event(kind, drawn))


def open_encounter(turn: Turn, table: Table | None) -> None:
    drawn = turn.delve.foretold or draw(turn, table)
    encounter = Encounter(drawn, drawn.place.table if drawn else table.id if table else 0)
    turn.delve = replace(turn.delve, encounter=encounter, foretold=None, last_met=None)
    turn.tell(draw_event("encounter", drawn))
