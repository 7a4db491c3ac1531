"""All that the players' screen is drawn from. Nothing secret is put in, so none can come out."""

from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple
from zlib import crc32

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.events import Entry, Public
from delveclock.rules.game import Game
from delveclock.rules.memo import last_result
from delveclock.rules.public_rooms import name_told, without_rooms
from delveclock.rules.rooms import Room
from delveclock.views.dial import Meter, meter_of, time_in
from delveclock.views.map.known import KnownMap, known_map
from delveclock.views.result import LONGEST_FIGHT, Card, players_card
from delveclock.views.risks import Risk, risks_of
from delveclock.views.scene import Scene
from delveclock.views.secrecy import public, without_numbers
from delveclock.views.wording import UNNAMED_FIND, amount, light_line

_LOOK_BACK = 30
_FINDS_SHOWN = 2
_RESTING_PULSE, _RACING_PULSE = 48, 140
_NEARLY_GONE = {"minutes": 10, "marks": 1, "usage": 4}


class Running(NamedTuple):
    name: Public
    left: str
    light: bool
    nearly_gone: bool


class Light(NamedTuple):
    line: str
    dark: bool
    effects: tuple[Running, ...]  # those nearly gone first


class Loot(NamedTuple):
    dice: tuple[int, ...]
    choices: int
    finds: int
    worth: int
    unappraised: int
    latest: tuple[Public, ...]


class Sight(NamedTuple):
    """The room that they are in, once the referee has shown it."""

    name: Public
    aloud: Public  # Markdown


class PlayersView(NamedTuple):
    dungeon: Public
    time: str
    delving: bool
    pulse: int  # beats a minute; 0 for silence
    meter: Meter
    card: Card
    beat: int  # changes with each thing that they see happen, even the very same again
    light: Light
    loot: Loot
    map: KnownMap | None = None
    sight: Sight | None = None
    risks: tuple[Risk, ...] = ()


def players_view(scene: Scene) -> PlayersView:
    game, delve, settings = scene.game, scene.delve, scene.settings
    dungeon, room = scene.dungeon, scene.room
    timeless = settings.hide_number and scene.engine.time_tells and delve is not None
    meter, seen = meter_of(scene, hidden=settings.hide_number), _seen(scene)
    pulse = round(_RESTING_PULSE + meter.danger * (_RACING_PULSE - _RESTING_PULSE))
    latest = next(seen, ())
    repeats = sum(1 for _ in takewhile(latest.__eq__, seen))
    return PlayersView(
        dungeon.public_name,
        "" if timeless else time_in(game),
        delve is not None,
        pulse if settings.heartbeat and delve and not scene.encounter else 0,
        meter,
        players_card(scene, latest),
        crc32(ascii((latest, repeats)).encode()),
        _light(scene, timeless=timeless),
        _loot(game),
        None if settings.hide_map or not room else _known_map(dungeon, scene.explored, room),
        _sight(dungeon, room) if room and room.id in scene.explored.shown else None,
        risks_of(scene),
    )


_known_map = last_result(known_map)


@last_result
def _sight(dungeon: Dungeon, room: Room) -> Sight | None:
    sight = Sight(name_told(room, dungeon), without_rooms(room.aloud, dungeon))
    return sight if any(sight) else None


def _loot(game: Game) -> Loot:
    """As far as the players know it."""
    latest = tuple(find.text or UNNAMED_FIND for find in game.haul[: -_FINDS_SHOWN - 1 : -1])
    worth = sum(find.value for find in game.haul if find.appraised)
    unknown = sum(not find.appraised for find in game.haul)
    return Loot(game.treasure_dice, game.treasure_choices, len(game.haul), worth, unknown, latest)


def _seen(scene: Scene) -> Iterator[Entry]:
    """Newest first. A tap that the players know nothing of leaves their screen as it was."""
    for entry in map(
        public, islice(reversed(scene.log), LONGEST_FIGHT if scene.encounter else _LOOK_BACK)
    ):
        entry = without_numbers(entry) if scene.settings.hide_number else entry
        # The game says what is revealed: the referee may since have rolled the encounter again.
        if entry and entry[0].kind != "revealed":
            yield entry


def _light(scene: Scene, *, timeless: bool) -> Light:
    """A secret light is not listed, but it lights them all the same."""
    running, dark = [], scene.game.unlit
    for effect in (each for each in scene.game.effects if not each.secret):
        told = not (timeless and effect.measure == "minutes")
        left = amount(effect.left, effect.measure)
        low = effect.left <= _NEARLY_GONE.get(effect.measure, 0)
        running.append(Running(Public(effect.name), left * told, bool(effect.lights), told and low))
    line = "" if dark is None else light_line(dark, penalty=scene.engine.dark_penalty)
    return Light(line, bool(dark), tuple(sorted(running, key=lambda each: not each.nearly_gone)))
