"""A dungeon whose every secret is a word that can be searched for, and random games in it."""

import re
from random import Random

from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.errors import RuleError
from delveclock.rules.game import Game
from delveclock.rules.moves import (
    effects,
    encounters,
    exploring,
    piles,
    referee,
    restocking,
    treasure_dice,
    trips,
)
from delveclock.rules.presets import UNDERCLOCK
from delveclock.rules.table import Row, Table
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import close_sheet, name_of
from referee import Referee

DOOR = 3


def _creatures(table):
    rows = (Row(f"1d4 SECRET_creature{table}{n}", "A smell of smoke" * (n % 2)) for n in range(6))
    return Table(table, f"SECRET_table{table}", tuple(rows), reserve=(Row("SECRET_reserve"),))


def marked_dungeon(procedure=UNDERCLOCK):
    hoard = tuple(Row(f"SECRET_prize{n}") for n in range(20))
    return Dungeon(
        "The Vault",
        "SECRET_notes",
        procedure,
        (Zone(1, "SECRET_zone1", 1), Zone(2, "SECRET_zone2", 2)),
        (_creatures(1), _creatures(2), Table(DOOR, "SECRET_door", hoard, "treasure", secret=True)),
        tuple(Pile(n, f"SECRET_pile{n}", 1000 * n) for n in range(1, 9)),
    )


def secrets_in(text):
    return set(re.findall(r"SECRET_\w+", text.replace("\\", "")))


class Watched(Referee):
    """A referee with a players' window open. `sent` is the last that the window was sent."""

    def __init__(self, dungeon=None, **options):
        super().__init__(**options)
        if dungeon:
            library = self.session.library
            library.switch_to(library.add_game(Game("Us", library.add_dungeon(dungeon))))
        self.send(Tap("host.players", value="open"))

    def send(self, tap):
        for order in super().send(tap).orders:
            if order["do"] == "show_players":
                self.sent = order["html"]
        return self.frame

    def play(self, *moves):
        for move in moves:
            self.entry = self.session.play(move)
            self.send(Tap(name_of(close_sheet)))
        return self

    def try_to(self, move):
        try:
            return self.play(move)
        except RuleError:
            return None


def secret_move(chance):
    """One that the players should not even know was made."""
    table, row = chance.randint(1, 2), chance.randrange(6)
    return chance.choice(
        [
            referee.note("SECRET_note"),
            referee.roll_dice("3d6"),
            referee.roll_table(chance.randint(1, DOOR)),
            effects.begin_effect("SECRET_curse", "20", "minutes", secret=True),
            effects.begin_effect("SECRET_glow", "1", "marks", lights=2, secret=True),
            piles.set_pile(chance.randint(1, 8), 777),
            restocking.write_in(table, row, "SECRET_newcomer"),
            encounters.follow_up(chance.choice(encounters.FOLLOW_UPS)),
            encounters.dismiss_foretold(),
        ]
    )


def open_move(chance, session):
    game = session.game
    if game.delve is None:
        return chance.choice([trips.enter(), trips.enter(), trips.sleep()])
    if game.delve.encounter and chance.random() < 0.7:
        redraw = encounters.redraw_encounter(chance.randint(1, 2))
        return chance.choice([encounters.reveal(), redraw, encounters.end_encounter()])
    if chance.random() < 0.6:
        return exploring.act(chance.choice(session.procedure.actions).id)
    return chance.choice(
        [
            trips.leave(),
            trips.go_to_zone(chance.randint(1, 2)),
            exploring.wait(90),
            exploring.travel(6),
            encounters.call_omen(),
            encounters.call_encounter(),
            effects.light("Torch"),
            piles.claim(chance.randint(1, 8), 5),
            piles.drop_from_haul(0),
            treasure_dice.set_treasure_dice((20, 6)),
            treasure_dice.spend(max(game.treasure_dice, default=4), chance.choice([DOOR, -1])),
        ]
    )


def random_game(procedure, seed, steps):
    """Yields the referee after each step, whether it was secret, and what has been made known."""
    chance, known = Random(seed), set()
    watched = Watched(marked_dungeon(procedure), seed=seed)
    for _ in range(steps):
        secret = chance.random() < 0.3
        if watched.try_to(secret_move(chance) if secret else open_move(chance, watched.session)):
            known |= secrets_in(" ".join(find.text for find in watched.session.game.haul))
            yield watched, secret, known
