"""A story knows its rooms and notes by their ids, whatever they are called."""

from dataclasses import replace

import pytest

from delveclock.formats.log import read_entry
from delveclock.rules.moves import encounters, notes, piles, remembering, walking
from delveclock.rules.rooms import Level
from delveclock.views.previously import previously
from delveclock.views.recap.maps import maps_of
from delveclock.views.recap.stretch import stretch_of
from delveclock.views.recap.telling import recap_of
from delveclock.views.secrecy import public
from keyed import BARROW, room
from tabletop import Tabletop

CUP = piles.add_to_haul("A cup")


def changed(dungeon, *numbers, **fields):
    ids = {*map(room, numbers)}
    rooms = (replace(each, **fields) if each.id in ids else each for each in dungeon.rooms)
    return replace(dungeon, rooms=tuple(rooms))


TWINS = changed(BARROW, 2, 3, key="2", name="Cell")


def show(top, number):
    return top.do(walking.place(room(number))).do(remembering.mark_room(room(number), "shown"))


def places(top, kind="treasure", *, spoilers):
    scene = top.scene()
    story = recap_of(scene, stretch_of(scene.game, scene.log), spoilers=spoilers).story
    return [line.place for line in story if line.kind == kind]


def test_a_room_is_not_shown_for_having_the_title_of_one_that_is():
    top = show(Tabletop(dungeon=TWINS), 2).do(CUP).do(walking.place(room(3))).do(CUP)
    assert places(top, spoilers=False) == ["Cell", "Elsewhere"]


def test_encounters_in_two_rooms_of_one_title_are_not_run_together():
    top = Tabletop(dungeon=TWINS)
    for number in (2, 3):
        show(top, number).do(encounters.type_encounter("Newts")).do(encounters.end_encounter())
    assert places(top, "encounter", spoilers=False) == ["Cell", "Cell"]


def test_a_renamed_room_has_its_new_name_and_a_removed_one_its_last():
    top = show(Tabletop(dungeon=BARROW), 2).do(CUP).do(walking.place(room(12))).do(CUP)
    top.dungeon = changed(replace(BARROW, rooms=BARROW.rooms[:11]), 2, name="Vestry")
    assert places(top, spoilers=True) == ["2. Vestry", "12. Hall 12"]
    assert places(top, spoilers=False) == ["Vestry", "Elsewhere"]


def test_the_maps_are_of_the_levels_that_were_entered():
    levels = Level(7, "Upper"), Level(8, "Lower")
    top = Tabletop(dungeon=changed(replace(TWINS, levels=levels), 3, level=8))
    top.do(walking.place(room(3))).do(walking.place(room(2)))
    scene = top.scene()
    last = stretch_of(scene.game, scene.log)._replace(entries=top.log[-1:])
    assert [each.level for each in maps_of(scene, last, spoilers=True)] == ["Upper"]


@pytest.mark.parametrize(
    ("dungeon", "title", "told"), [(BARROW, "2. Hall 2", "Hall 2"), (TWINS, "2. Cell", "")]
)
def test_an_older_log_has_only_titles_which_name_a_room_if_no_other_fits(dungeon, title, told):
    top = show(Tabletop(dungeon=dungeon), 2).do(walking.place(room(3)))
    top.log.append(read_entry(f'[["{title}",0,1,0,"arrived"]]'))
    top.do(CUP)
    assert (places(top, spoilers=True), places(top, spoilers=False)) == ([title], [told])


def test_the_players_copy_of_an_arrival_has_no_room():
    top = Tabletop(dungeon=BARROW).do(walking.go(BARROW.exits[0].id), 1)
    assert (top.events[0].room_id, public(top.events)[0].room_id) == (room(2), 0)


def test_previously_leaves_out_a_pinned_note_but_not_another_with_its_words():
    top = Tabletop().do(notes.write(1, "Oil", pinned=True)).do(notes.write(2, "Oil"))
    told = previously(top.scene())
    assert [note.id for note in told.pinned] == [1]
    assert [line.text for line in told.story[1:]] == ["Note: Oil"]
