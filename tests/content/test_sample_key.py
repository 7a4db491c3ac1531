"""The sample's key and floor plan agree with each other, and can be played from end to end."""

import re
from collections import Counter
from itertools import combinations

import pytest

from delveclock.content.sample import OLD_IDS, SAMPLE
from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.importing.intake import read_dungeon
from delveclock.rules.ids import ids_of
from delveclock.rules.layout import layout_of
from delveclock.rules.rooms import FEET_PER_CELL
from delveclock.rules.row_text import find_dice
from delveclock.views.mentions import Mention, creatures_in, mentions_in
from referee import Referee

LAYOUT = layout_of(SAMPLE)
KEY = {int(room.key): room for room in SAMPLE.rooms if not room.passage}
STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
ROWS = [row for table in SAMPLE.tables_of("encounters") for row in table.rows + table.reserve]
each_room = pytest.mark.parametrize("room", KEY.values(), ids=lambda room: room.key)


def floor(room):
    return [
        (room.level, x + across, y + down)
        for x, y, width, height in zip(*[iter(room.plan)] * 4, strict=True)
        for across in range(width)
        for down in range(height)
    ]


def beside(cell):
    return {(cell[0], cell[1] + x, cell[2] + y) for x, y in STEPS.values()}


OWNERS = {cell: room.id for room in SAMPLE.rooms for cell in floor(room)}


def reached(start, usable=lambda door: True):
    """The keys of the rooms that can be walked to."""
    found = [KEY[start].id]
    for here in found:
        ways = (way for way in LAYOUT.ways(here) if way.to and way.allowed and usable(way.exit))
        found += {way.to for way in ways} - {*found}
    return {number for number, room in KEY.items() if room.id in found}


def is_plain(door):
    return not door.secret and door.door in ("", "door")


def test_it_is_numbered_in_order_through_its_four_zones_and_two_levels():
    assert list(KEY) == list(range(1, 25))
    assert [*Counter(room.zone for room in KEY.values())] == [zone.id for zone in SAMPLE.zones]
    assert [*Counter(room.level for room in KEY.values())] == [each.id for each in SAMPLE.levels]


def test_the_one_entrance_leads_straight_to_keyed_rooms_by_ordinary_doors():
    assert [room for room in SAMPLE.rooms if room.entrance] == [KEY[1]]
    assert [door.start for door in SAMPLE.exits if door.outside] == [KEY[1].id]
    inward = [way for way in LAYOUT.ways(KEY[1].id) if not way.exit.outside]
    assert [(LAYOUT.rooms[way.to].key, way.exit.door, way.exit.secret) for way in inward] == [
        (key, "door", False) for key in "234"
    ]


def test_every_room_can_be_reached_and_left():
    assert all(reached(number) == {*KEY} for number in KEY)


def test_no_lock_or_secret_bars_the_quest_or_the_way_home_from_the_chute():
    assert {*KEY} - reached(1, is_plain) == {9, 11, 13, 23}
    assert 1 in reached(20, is_plain)


def test_there_is_a_second_way_to_every_room_but_the_parcel_bay():
    for lost in SAMPLE.exits:
        assert reached(1, lambda door, lost=lost: door is not lost) | {12} == {*KEY}, lost


def test_it_shows_off_every_kind_of_exit_and_place_to_rest():
    assert {door.door for door in SAMPLE.exits} == {"", "door", "locked", "stuck"}
    assert [door.end for door in SAMPLE.exits if door.one_way] == [KEY[20].id]
    (hidden,) = (room for room in SAMPLE.rooms if room.safety == "secret")
    assert all(way.exit.secret for way in LAYOUT.ways(hidden.id))


def test_each_floor_is_in_one_piece_and_touches_no_other():
    assert len(OWNERS) == sum(len(floor(room)) for room in SAMPLE.rooms)
    for room in SAMPLE.rooms:
        joined = floor(room)[:1]
        for cell in joined:
            joined += (beside(cell) & OWNERS.keys()) - {*joined}
        assert sorted(joined) == sorted(floor(room)), room.title
        assert room.feet == len(joined) * FEET_PER_CELL * room.passage


@pytest.mark.parametrize("door", SAMPLE.exits, ids=lambda door: str(door.at))
def test_a_doorway_touches_its_own_floors_and_faces_as_it_says(door):
    start, end = LAYOUT.rooms[door.start], LAYOUT.rooms.get(door.end)
    cell = (start.level, *door.at[:2])
    touched = {OWNERS[each] for each in beside(cell) & OWNERS.keys()}
    assert cell not in OWNERS
    if door.direction == "down":
        below = (end.level, *door.at[2:])
        assert (start.level, end.level) == tuple(level.id for level in SAMPLE.levels)
        assert below[1:] == cell[1:]
        assert touched == {start.id}
        assert {OWNERS[each] for each in (beside(below) | {below}) & OWNERS.keys()} == {end.id}
        return
    (x, y), (level, column, row) = STEPS[door.direction], cell
    assert OWNERS[level, column - x, row - y] == door.start
    assert OWNERS.get((level, column + x, row + y), 0) == door.end
    assert touched == {door.start, door.end} - {0}
    for room in (each for each in (start, end) if each and each.round):
        left, top, width, height = room.plan
        assert column == left + width // 2 or row == top + height // 2


def test_no_two_exits_share_a_doorway():
    for one, other in combinations(SAMPLE.exits, 2):
        levels = {LAYOUT.rooms[door.start].level for door in (one, other)}
        assert one.at[:2] != other.at[:2] or (len(levels) == 2 and not one.at[2:])


@each_room
def test_a_room_is_read_at_a_glance(room):
    assert len(room.aloud) <= 150
    assert len(re.findall(r"[.?!]”?(?: |$)", room.aloud)) in (1, 2)
    assert len(room.text) <= 480
    assert all(point.startswith("- **") for point in room.text.split("\n"))


@each_room
def test_what_is_read_aloud_names_no_creature_or_number(room):
    assert not creatures_in(room.aloud, SAMPLE)
    assert not re.search(r"\d", room.aloud)


@each_room
def test_every_room_table_and_die_that_a_room_names_can_be_tapped(room):
    tappable = {
        room.text[each.start : each.end]: each
        for each in mentions_in(room.text, SAMPLE, room)
        if isinstance(each, Mention)
    }
    for words, number in re.findall(r"(room (\d+))", room.text):
        assert tappable[words].part == KEY[int(number)].id
    for link in re.findall(r"\[\[.*?\]\]", room.text):
        assert tappable[link].part == SAMPLE.table_named(link[2:-2]).id
    assert len(find_dice(room.text)) == len(re.findall(r"\dd\d", room.text))


def test_the_notes_name_only_rooms_that_are_there():
    notes = " ".join((SAMPLE.notes, *(creature.notes for creature in SAMPLE.creatures)))
    assert {17, 24} <= {int(number) for number in re.findall(r"room (\d+)", notes)} <= {*KEY}


def test_every_encounter_has_a_stat_line_and_every_creature_an_encounter():
    named = [creatures_in(row.text, SAMPLE) for row in ROWS]
    assert [row.text for row, found in zip(ROWS, named, strict=True) if not found] == []
    assert {creature for found in named for creature in found} == {*SAMPLE.creatures}
    assert all(re.search(r"HD|hp", each.stats) and each.notes for each in SAMPLE.creatures)


def test_every_pile_is_in_a_room_of_its_own():
    assert [LAYOUT.rooms[pile.room].key for pile in SAMPLE.piles] == "2 8 9 16 22 23".split()


def test_it_shares_no_id_with_the_old_sample_and_survives_its_own_file():
    assert {*ids_of(SAMPLE)}.isdisjoint(OLD_IDS)
    assert read_dungeon(write_dungeon(SAMPLE)) == SAMPLE


def test_a_first_visit_can_fetch_the_letter_and_deliver_it():
    referee = Referee(first_visit=True)
    referee.tap("Enter the dungeon")
    for key in (3, 16, 18, 17, 14, 19, 24):
        referee.tap(f"Go to {key}")
        if referee.session.scene.encounter:
            referee.tap("Encounter over")
    assert referee.session.scene.room == KEY[24]
    assert referee.session.game.zone == SAMPLE.zones[3].id
