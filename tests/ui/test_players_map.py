"""The players get a map of what they know, which nothing else in the dungeon can change."""

from dataclasses import replace
from random import Random

import pytest

from delveclock.rules.dice import RandomDice
from delveclock.rules.errors import RuleError
from delveclock.rules.moves import encounters, remembering, trips, walking
from delveclock.rules.presets import PRESETS
from delveclock.rules.public_rooms import name_told, without_rooms
from delveclock.rules.rooms import COMPASS, Exit, Room
from delveclock.ui.kit import places
from delveclock.ui.screens.players import stage
from delveclock.views.players import players_view
from delveclock.views.result import referees_card
from keyed import BARROW, between, room
from mapped import SOURCES, planned
from players_games import VAULT, keyed_vault, room_move, secrets_in, sent, watching
from referee import parse
from tabletop import Tabletop


def window(table):
    return str(stage.draw(players_view(table.scene())))


def links(table):
    return [link.exit for link in players_view(table.scene()).map.chart.links.values()]


def test_they_see_the_rooms_visited_and_a_stub_for_each_exit_that_is_not_secret():
    table = Tabletop(dungeon=BARROW).do(walking.go(between(1, 2)), 1)
    assert [(e.start, e.end, e.direction) for e in links(table)] == [
        (1, 2, "east"),
        (1, 0, "south"),
        (1, 0, "west"),
        (2, 0, "east"),
    ]
    table.do(remembering.mark_exit(between(2, 8), "found"))
    assert (links(table)[-1].direction, links(table)[-1].secret) == ("south", True)
    assert parse(window(table)).all(role="img", **{"aria-label": "Map of 2 rooms"})


def test_a_lock_and_the_far_end_of_a_one_way_exit_are_not_seen():
    table = Tabletop(dungeon=BARROW).do(walking.place(room(3))).do(walking.place(room(4)))
    assert {door.door for door in links(table) if door.start == 2} == {"door"}
    assert [door.direction for door in links(table) if door.start == 3] == ["east"]


def test_a_rooms_name_and_words_appear_once_shown_and_the_map_can_be_switched_off():
    watched = watching(BARROW).play(trips.enter())
    assert "Hall 1" not in sent(watched)
    watched.play(remembering.mark_room(watched.session.scene.room.id, "shown"))
    watched.go("players.setup.draw").fill("Hide the map", True)
    page = parse(sent(watched))
    assert page.all(role="region")[0].text == "Hall 1Cold air."
    assert "map-room" not in sent(watched)
    watched.fill("Hide the map", False)
    assert "map-room" in sent(watched)


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("Steps lead to room 12.", "Steps lead to somewhere else."),
        ("A door north leads to 5.", "A door north leads to somewhere else."),
        ("Stairs down to **B3**; a draught", "Stairs down to somewhere else; a draught"),
        ("An arch (to 4 or 7a) gapes", "An arch (to somewhere else) gapes"),
        ("A hatch → 12", "A hatch → somewhere else"),
        ("The hall leads to 3 doors, and on to 1,000 graves.", ""),
        ("The shaft descends to 30 ft. The dial points to 12.", ""),
        ("Smoke from Areas B3, 4a and 5 drifts", "Smoke from somewhere else drifts"),
        ("A [low door](#room-7) and [[room 7]]", "A low door and something hidden"),
        ("A map of [[SECRET_lore]]", "A map of something hidden"),
        ("A room 30 feet long, an area 10x10, a room 20 by 20", None),
        ("This room 15 metres long has an area 3 inches deep, and a room 5 m wide.", None),
        ("In the room 3 goblins play dice. In this dark room 4 rats feed.", None),
        ('The sign reads "Room 101". A stair leads to Z9.', None),
        ("The door to room 5 rattles.", "The door to somewhere else rattles."),
        ("Rooms 2-5 are wet. Rooms 2 to 5 smell.", "Somewhere else are wet. Somewhere else smell."),
        ("In chamber 5, and B3 is east.", "In somewhere else, and somewhere else is east."),
        ("Steps go by a chute to 2.", "Steps go by a chute to somewhere else."),
        ("Noise comes from 5.", "Noise comes from somewhere else."),
        ("From **room 5**, 4 rats run.", "From **somewhere else**, 4 rats run."),
        ("From room **5** and B3, 4 rats run.", "From somewhere else, 4 rats run."),
        ("It counts down from 5, and up to 12.", None),
        ("You hear chanting from 3.", "You hear chanting from somewhere else."),
        ("A hatch. See 3.", "A hatch. See somewhere else."),
        ("Of the rats, you see 3.", None),
        *(
            (each.format(key), each.format("somewhere else"))
            for key, each in (
                *(("12", each) for each in ("It leads to {} via a stair.", "It leads to {}: dark")),
                *(("12", each) for each in ("Does it lead to {}?", "Stairs go down to {}.")),
                *(("12", each) for each in ("A trapdoor to {}.", "The door to {} is locked.")),
                *(("12", each) for each in ("A door (north, to {})", "A door (locked, {})")),
                *(("12", each) for each in ("A door -> {}.", "It runs north to {} - dark")),
                *((key, "By {}'s door.") for key in ("room 12", "Rm. 12", "room no. 12")),
            )
        ),
        ("By room\xa012.", "By somewhere else."),
        ("The room 12 guards snore.", "The somewhere else guards snore."),
        ("There are 3 to 5, or up to 9. It counts from 2 down to 1. It is set to 4.", None),
        ("Dust. <!-- lever -> trap -->", "Dust."),
        ("Water drips. ||The abbot did it.|| %%Or did he?%%", "Water drips."),
    ],
)
def test_read_aloud_text_names_no_key_and_no_secret_table(written, told):
    keys = enumerate((*map(str, range(1, 31)), "B3", "7a"), 1)
    dungeon = replace(VAULT, rooms=tuple(Room(room(n), key) for n, key in keys))
    assert without_rooms(written, dungeon) == (told or written)


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("A low door (5) stands ajar.", "A low door stands ajar."),
        ("Stairs (5) wind down. **(6)** Mind the arch [7].", "Stairs wind down. Mind the arch."),
        ("(5) Cold air.\n\n(6). Warm air.", "Cold air.\n\nWarm air."),
        ("Two arches (4, 5), a well (#6) and rats (B3).", "Two arches, a well and rats."),
        ("You smell the kennels (14).", "You smell the kennels."),
        ("A draught blows from the crypts (**5**).", "A draught blows from the crypts."),
        ("Smoke from B3 and from #5.", "Smoke from somewhere else and from somewhere else."),
        ("Candles (5) burn by five (5) urns.", None),
        ("A plaque (1066), a scar (B4) and a pit (5 ft) in B2.", None),
        ("It reads: (1) kneel, (2) drink, and (3) leave.", None),
    ],
)
def test_a_lone_key_is_left_out_and_any_other_number_stays(written, told):
    more = Room(room(13), "B3"), Room(room(14), "14", "The Kennels")
    dungeon = replace(BARROW, rooms=(*BARROW.rooms, *more))
    assert without_rooms(written, dungeon) == (told or written)


def test_a_room_that_is_named_by_its_key_has_no_name_for_the_players():
    assert name_told(replace(BARROW.rooms[0], name="Room 1"), BARROW) == ""
    assert name_told(replace(BARROW.rooms[0], name="Room of Eels"), BARROW) == "Room of Eels"


def test_an_omen_names_a_key_to_the_referee_alone():
    upper, lower = BARROW.tables
    row = replace(upper.rows[0], omen="Screams from room 4, behind a door (5).")
    table = Tabletop(dungeon=replace(BARROW, tables=(replace(upper, rows=(row,)), lower)))
    table.roll(encounters.call_omen(), RandomDice(1))
    assert "Screams from somewhere else, behind a door." in window(table)
    assert "room 4" not in window(table)
    assert referees_card(table.scene()).passages[0].text == row.omen


def test_a_lone_key_is_in_nothing_that_is_sent_of_a_shown_room():
    porch = replace(BARROW.rooms[0], name="Porch (1)", aloud="A low door (2) stands ajar.")
    watched = watching(replace(BARROW, rooms=(porch, *BARROW.rooms[1:]))).play(trips.enter())
    watched.play(remembering.mark_room(watched.session.scene.room.id, "shown"))
    assert parse(sent(watched)).all(role="region")[0].text == "PorchA low door stands ajar."
    assert "(1)" not in sent(watched)


@pytest.mark.parametrize(("source", "procedure"), [*zip(SOURCES, [*PRESETS] * 2, strict=False)])
def test_a_random_game_sends_only_the_words_of_rooms_that_were_shown(source, procedure):
    chance, told = Random(1), set()
    watched = watching(replace(keyed_vault(source), procedure=PRESETS[procedure]))
    for step in range(150):
        watched.play(room_move(chance, watched.session.scene))
        if watched.message:  # it was refused
            continue
        scene, html = watched.session.scene, sent(watched)
        if step % 10 == 0:
            html += watched.go(places.TURN).app.page()
            watched.tap("Hold to turn back")
        shown = [scene.layout.rooms[each] for each in scene.explored.shown]
        allowed = {each.name for each in shown}
        allowed |= {each.aloud.split()[0] for each in shown if each is scene.room and each.aloud}
        assert secrets_in(html) <= allowed
        assert not any(str(each) in html for each in (*scene.layout.rooms, *scene.layout.exits))
        assert "map-key" not in html
        told |= secrets_in(html)
    assert len(told) > 3


def _otherwise(table, chance):
    """Another dungeon, of which this party would have seen just the same."""
    dungeon, scene = table.dungeon, table.scene()
    known, explored = scene.explored.been_to, scene.explored
    exits, kept = [], set(known)
    for door in dungeon.exits:
        near = known & {door.start, door.end}
        if not (near and explored.knows_of(door)):
            continue
        if len(near) == 1:
            kept |= {door.start, door.end}
            lock = door.door and chance.choice(["door", "locked", "stuck"])
            door = replace(door, words="Other words", door=lock)
        exits.append(door)
    kept |= {end for door in explored.exits for end in (door.start, door.end)}
    rooms = []
    for each in (each for each in dungeon.rooms if each.id in kept):
        if each.id not in known:  # a passage keeps the floor that is seen through the gap
            floor = each.plan and (*each.plan, chance.randint(200, 300), -200, 9, 9)
            pin = each.pin and (chance.randrange(99), chance.randrange(99))
            each = Room(each.id, "X", "Other", plan=floor, pin=pin, round=True, spot=(1, 0))
        rooms.append(replace(each, key=str(chance.random())))
    for new in range(1, 12):
        rooms.append(Room(new, plan=(-90 - 9 * new, 0, 5, 5) * (new % 2), pin=(new, 9000)))
        ends = chance.choice([*known & {r.id for r in rooms}]), new
        exits.append(Exit(100 + new, *ends, chance.choice(COMPASS), secret=True, at=(new, 1)))
    chance.shuffle(rooms)
    chance.shuffle(exits)
    levels = tuple(replace(level, name="Other", size=(9, 9)) for level in dungeon.levels)
    return replace(dungeon, rooms=tuple(rooms), exits=tuple(exits), levels=levels)


@pytest.mark.parametrize("source", SOURCES)
@pytest.mark.parametrize("seed", range(4))
def test_what_is_sent_is_the_same_whatever_the_unvisited_rooms_and_unfound_exits(source, seed):
    chance, dice, seen = Random(seed), RandomDice(seed), set()
    table = Tabletop(dungeon=(dungeon := keyed_vault(source, seed)))
    for _ in range(50):
        try:
            table.roll(room_move(chance, table.scene()), dice)
        except RuleError:
            continue
        seen.add(real := window(table))
        table.dungeon = _otherwise(table, chance)
        assert window(table) == real
        table.dungeon = dungeon
    assert len(seen) > 10


def test_where_the_known_part_lies_on_the_plan_is_not_sent():
    def shifted(numbers, period):
        return tuple(n + 50 * (at % period < 2) for at, n in enumerate(numbers))

    dungeon = planned(8)
    moved = replace(
        dungeon,
        rooms=tuple(replace(each, plan=shifted(each.plan, 4)) for each in dungeon.rooms),
        exits=tuple(replace(each, at=shifted(each.at, 2)) for each in dungeon.exits),
    )
    step = walking.go(dungeon.exits[0].id)
    here, there = (window(Tabletop(dungeon=each).do(step, 1)) for each in (dungeon, moved))
    assert here == there
    assert "map-doorway" in here


def test_a_vast_known_plan_is_drawn_only_around_the_party():
    table = Tabletop(dungeon=planned(150))
    for each in table.dungeon.rooms[::-1]:
        table.do(walking.place(each.id))
    known = players_view(table.scene()).map
    (x, y, width, height), party = known.view, known.chart.places[known.here]
    assert (party.x, party.y) == (x + width // 2, y + height // 2)
    assert 5 < len(known.chart.places) < 120


def test_a_picture_in_a_rooms_words_is_only_its_caption():
    assert without_rooms("Look! ![a well](well.png)", VAULT) == "Look! a well"
