"""Keeping what a party added in play."""

from delveclock.authoring.added_in_play import added_in, with_added
from delveclock.authoring.exits import joined
from delveclock.authoring.lines import line_of
from delveclock.rules.explored import Annotation, Explored
from delveclock.rules.layout import layout_of
from delveclock.rules.rooms import Exit, Room
from delveclock.rules.validator import check_dungeon
from keyed import BARROW, room

EXPLORED = Explored(
    rooms=(Room(5001, "13"), Room(5003, "14", level=77)),  # on a level that has since gone
    exits=(Exit(5002, room(1), 5001), Exit(5004, 5001, 5003), Exit(5005, room(2), room(12))),
    annotations=(Annotation(room(2), "A note", (4, 4)), Annotation(room(3), "Only a note")),
)


def test_all_is_kept_under_its_own_id_and_then_nothing_is_left_to_offer():
    kept = check_dungeon(with_added(BARROW, added_in(BARROW, EXPLORED)))
    played, written = layout_of(BARROW, EXPLORED), layout_of(kept)
    assert (list(written.rooms), written.exits) == (list(played.rooms), played.exits)
    assert written.rooms[room(2)].spot == (4, 4)
    assert not any(added_in(kept, EXPLORED))


def test_an_exit_brings_its_rooms_and_a_room_brings_the_exits_that_then_stand():
    added = added_in(BARROW, EXPLORED)
    for part, rooms, exits in ((5001, [5001], [5002]), (5004, [5001, 5003], [5004])):
        kept = check_dungeon(with_added(BARROW, added.only(part)))
        assert [each.id for each in kept.rooms if each not in BARROW.rooms] == rooms
        assert [each.id for each in kept.exits if each not in BARROW.exits] == exits


def test_an_exit_is_not_offered_if_its_room_has_gone_or_the_dungeon_has_its_like():
    for dungeon in (line_of(BARROW, room(12)).removed(), joined(BARROW, room(12), room(2))):
        assert [each.id for each in added_in(dungeon, EXPLORED).exits] == [5002, 5004]
