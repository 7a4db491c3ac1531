"""Ids cost a link at most 20 characters over version 1, which had none."""

from dataclasses import replace
from itertools import count, islice
from random import Random

import pytest

from delveclock.authoring.lines import line_of
from delveclock.authoring.tables import new_table, with_table, with_zone
from delveclock.formats.link import Shared, make_link, read_link
from delveclock.rules.dice import RandomDice
from delveclock.rules.dungeon import Dungeon, Pile
from delveclock.rules.game import wear_of
from delveclock.rules.ids import minted, unused_id
from delveclock.rules.moves import effects, encounters, exploring, piles, restocking, trips
from delveclock.rules.presets import ALARM_DIE, UNDERCLOCK
from delveclock.rules.table import Row
from link_samples import BASE, MANOR
from storage.observing import frozen
from tabletop import Tabletop

SAMPLE = read_link(frozen("links-1")["sample"]).dungeon  # as it was then worded


def mint_from(first):
    """Like the library's. These tests start from its highest numbers, which take most room."""
    ids = count(first)
    return lambda number: min(islice(ids, number))


def with_row(dungeon, table, row):
    return with_table(dungeon, replace(table, rows=(*table.rows, Row(row.text, row.omen))))


def written_in_the_editor(seed, stay):
    """The manor, one step at a time. `stay` is the chance of going on with the same table."""
    random, mint = Random(seed), mint_from(551_234_567_890)
    dungeon, made = minted(Dungeon(MANOR.name), mint), {}
    waiting = {table: list(table.rows) for table in MANOR.tables}
    source = MANOR.tables[0]
    while waiting:
        if source not in waiting or random.random() >= stay:
            source = random.choice(list(waiting))
        if source not in made:
            table = replace(new_table(dungeon, source.kind), name=source.name, rows=())
            dungeon = minted(with_table(dungeon, table), mint)
            made[source] = dungeon.tables[-1].id
            if source.kind == "encounters":
                dungeon = minted(with_zone(dungeon, dungeon.tables[-1]), mint)
        row = waiting[source].pop(0)
        dungeon = minted(with_row(dungeon, dungeon.table(made[source]), row), mint)
        if not waiting[source]:
            del waiting[source]
    dungeon = minted(replace(dungeon, piles=(Pile(unused_id(dungeon), "The dowry", 1_200),)), mint)
    for moving in (True, False, True, True, False, True):
        rows = random.choice(dungeon.tables).rows
        line = line_of(dungeon, random.choice(rows).id)
        dungeon = line.moved(random.randrange(len(rows))) if moving else line.removed()
    return dungeon


def added_to(dungeon):
    mint = mint_from(553_210_987_654)
    for position, row in zip((2, 0, 3, 0), MANOR.tables[0].rows, strict=False):
        dungeon = minted(with_row(dungeon, dungeon.tables[position], row), mint)
    return dungeon


def in_mid_delve(dungeon, procedure, *, worn):
    top, dice = Tabletop(procedure, dungeon, name="Tuesday"), RandomDice(1)
    top.do(effects.light("Torch")).do(trips.go_to_zone(dungeon.zones[1].id))
    top.do(exploring.act(procedure.actions[0].id), 1, unseen=dice)
    if worn:
        first, second, third, *_ = dungeon.tables
        top.do(restocking.strike(first.rows[1].id)).do(restocking.strike(third.rows[3].id))
        top.do(restocking.write_in(second.rows[0].id, "2d4 rats"))
        if first.reserve:
            top.do(restocking.use_reserve(first.rows[2].id, first.reserve[0].id))
        top.do(piles.claim(dungeon.piles[0].id, 100))
        top.do(encounters.call_encounter(), unseen=dice).do(encounters.call_omen(), unseen=dice)
    return top.dungeon, replace(top.game, dungeon="", wear={"": wear_of(top.game)} if worn else {})


EDITED = written_in_the_editor(1, 0.7)
# Each with the length that the last release of version 1 gave its link.
CASES = {
    "the sample": (SAMPLE, None, 4_433),
    "almost empty": (minted(Dungeon("Crypt"), mint_from(551_234_567_890)), None, 74),
    "2,500 characters": (MANOR, None, 1_880),
    "written table by table": (written_in_the_editor(1, 1), None, 1_822),
    "written a few rows at a time": (EDITED, None, 1_801),
    "written in no order": (written_in_the_editor(1, 0), None, 1_818),
    "the sample, added to": (added_to(SAMPLE), None, 4_650),
    "a first room": (*in_mid_delve(SAMPLE, UNDERCLOCK, worn=False), 4_518),
    "a first hour": (*in_mid_delve(SAMPLE, ALARM_DIE, worn=False), 4_534),
    "wear": (*in_mid_delve(SAMPLE, UNDERCLOCK, worn=True), 4_819),
    "wear, added to": (*in_mid_delve(added_to(SAMPLE), ALARM_DIE, worn=True), 5_028),
    "wear, written in the editor": (*in_mid_delve(EDITED, UNDERCLOCK, worn=True), 2_126),
}


@pytest.mark.parametrize(("dungeon", "game", "before"), CASES.values(), ids=CASES)
def test_a_link_is_at_most_20_characters_longer_than_in_version_1(dungeon, game, before):
    link = make_link(dungeon, BASE, game)
    assert read_link(link) == Shared(dungeon, game)
    assert len(link) <= before + 20
