"""Running a keyed dungeon from the Table."""

import random
import re
from dataclasses import replace

import pytest

from delveclock.authoring.added_in_play import added_in, with_added
from delveclock.formats.dungeon_document import Edit
from delveclock.rules.game import Game
from delveclock.rules.moves import encounters, trips, walking
from delveclock.rules.moves import referee as calls
from delveclock.rules.presets import ALARM_DIE, PRESETS
from delveclock.rules.rooms import Exit, Room
from delveclock.storage.editing import change_dungeon, step_dungeon
from delveclock.ui.kit import places
from delveclock.ui.kit.prose import prose
from delveclock.ui.screens.table import room_text
from keyed import BARROW, maze
from mapped import delving_in, exitless
from referee import Referee, parse


def running(dungeon=BARROW, *, enter=True):
    referee = Referee()
    library = referee.session.library
    library.switch_to(library.add_game(Game("Us", library.add_dungeon(dungeon))))
    return referee.play(trips.enter()) if enter else referee.go(places.TABLE)


def panel(referee):
    return referee.page.all(id="room")[0]


def exits(referee):
    return [each.label for each in panel(referee).all(id="exits")[0].all("button")]


def id_of(referee, key):
    return next(room.id for room in referee.session.scene.layout.rooms.values() if room.key == key)


def at(referee):
    return referee.session.scene.room.key


def through(referee, *keys):
    return referee.play(*(walking.place(id_of(referee, key)) for key in keys))


def look_at(referee, key):
    return referee.go(places.ROOM, id_of(referee, key))


@pytest.mark.parametrize("make", [maze, exitless])
def test_the_next_rooms_text_is_read_between_taps_and_not_in_the_move(make, monkeypatch):
    referee = delving_in(make(30))
    here, after = referee.session.dungeon.rooms[:2]
    while referee.app.draw_ahead():
        pass
    monkeypatch.setattr(room_text, "prose", lambda *_: pytest.fail("It was read in the move."))
    referee.play(walking.go_from(after.id, here.id))
    assert referee.session.scene.room == after


def test_a_link_to_a_note_that_is_not_here_shows_its_words_alone():
    assert prose("Four [[Bandit|bandits]] and [[Odo]].").striptags() == "Four bandits and Odo."


def test_the_card_follows_a_room_that_is_renamed():
    referee = running()
    referee.tap("Go to 2", 1)
    dungeon_id = referee.session.game.dungeon
    referee.go(places.EDITOR, dungeon_id).tap("Key")
    referee.tap("2 Hall 2")
    referee.fill("Name", "Ossuary")
    assert "To 2. Ossuary" in referee.go(places.TABLE).result.text


def test_the_room_has_its_text_and_a_priced_button_for_each_exit():
    referee = running().play(calls.set_clock(6))
    assert "1 Hall 1" in panel(referee).text
    assert panel(referee).all("em")[0].text == "low"
    assert exits(referee) == [
        "Go to 2 Hall 2 east, door 8%",
        "Go to 10 Hall 10 south 8%",
        "Go outside west, a pile loses 200",
        "Another room",
    ]
    referee.tap("Go to 2", 1)
    assert (at(referee), referee.meter) == ("2", 5)
    referee.tap("Undo")
    assert (at(referee), referee.session.scene.explored.been_to) == ("1", {id_of(referee, "1")})


def test_a_secret_exit_is_marked_and_search_offers_to_find_it():
    referee = through(running(), "2")
    assert "Go to 8 Hall 8 south, secret <1%" in exits(referee)
    referee.tap("Search", 1)
    referee.tap("They find the secret way south")
    assert "secret" not in " ".join(exits(referee))


def test_a_locked_door_offers_to_be_forced():
    referee = through(running(), "3")
    referee.tap("Force", 2)
    assert (at(referee), referee.meter) == ("3", 18)
    assert "Force" not in exits(referee)


def test_exits_wait_for_an_encounter_and_fleeing_offers_those_that_can_be_used():
    referee = through(running(), "3").play(encounters.call_encounter())
    assert not exits(referee)
    referee.tap("Party fled")
    assert [b.label for b in referee.page.all("button") if b.label.startswith("Flee")] == [
        "Flee to 2",
        "Flee to 4",
    ]


def test_way_out_has_its_chance_and_one_more_tap_walks_it():
    referee = through(running(), "2", "3", "4").play(calls.set_clock(6))
    assert referee.find("Way out", "button").label == "Way out 8% risk 3 rooms, 1 roll"
    referee.tap("Way out")
    referee.tap("Walk there", 1)
    referee.tap("Way out")
    referee.tap("Leave the dungeon")
    assert referee.session.game.delve is None
    assert "No known way" in through(running(), "12").find("Way out", "button").label


def test_looking_at_a_room_shows_its_text_and_moves_nobody():
    referee = running()
    referee.tap("room 3")
    assert "Gas" in referee.reachable.text
    assert at(referee) == "1"


def test_a_key_with_no_exits_is_played_from_the_key_with_real_dice_and_undone():
    referee = running(replace(BARROW, exits=()))
    referee.session.library.change_settings(own_dice=True)
    referee.tap("Key")
    referee.tap("Opens from here: 4. Hall 4")
    referee.tap("3")
    look_at(referee, "7").fill("It opens from", "1. Hall 1")
    referee.tap("Go there")
    referee.tap("2")
    assert (at(referee), referee.meter) == ("7", 15)
    assert exits(referee.reload())[0].startswith("Go to 1 ")
    referee.tap("Undo")
    assert (at(referee), len(referee.session.scene.layout.exits)) == ("4", 1)


def test_the_key_is_searched_by_key_name_and_text():
    referee = running().go(places.KEY)
    for words, first in (("10", "10 Hall 10"), ("GAS", "3 Hall 3")):
        referee.fill("Find a room", words)
        assert referee.reachable.all("li")[0].all("button")[0].label == first


def test_rooms_added_in_two_games_never_share_an_id():
    referee, added = running(), set()
    for _ in range(2):
        referee.go(places.KEY).tap("Add a room", 1)
        added |= {*referee.session.scene.layout.exits, referee.session.scene.room.id}
        referee.session.library.start_game(referee.session.game.dungeon)
        referee.play(trips.enter())
    assert len(added) == len(BARROW.exits) + 4


def test_creatures_piles_and_notes_are_remembered_and_restocking_offers_the_room():
    referee = through(running(), "3")
    referee.tap("Lower the number of Ghoul")
    referee.tap("Take")
    look_at(referee, "3").fill("This party's note", "They left a <rope>")
    referee.tap("Keep the note")
    referee = through(referee.play(trips.leave(), trips.enter()).reload(), "3")
    assert "They left a <rope>" in panel(referee).text
    assert "Urn taken" in panel(referee).text
    assert "Ghoul: 2 of 3 left. Treasure taken." in referee.go("table.stock.draw").page.text
    referee.tap("All as it was")
    assert "Urn 1,000" in panel(referee).text
    assert not referee.session.scene.explored.slain


def test_the_referee_chooses_among_several_entrances():
    rooms = tuple(replace(r, entrance=r.key in ("1", "7")) for r in BARROW.rooms)
    referee = running(replace(BARROW, rooms=rooms), enter=False)
    referee.fill("Entrance", "7")
    referee.tap("Enter the dungeon")
    assert at(referee) == "7"


def test_what_the_party_remembers_survives_an_edit_of_the_key():
    referee = through(running(), "2", "3")
    library, dungeon_id = referee.session.library, referee.session.game.dungeon
    old = library.dungeon(dungeon_id)
    rooms = (Room(1, "0", "Porch"), *(replace(r, key=f"A{r.key}") for r in reversed(old.rooms)))
    new = replace(old, rooms=rooms, exits=(Exit(2, 1, id_of(referee, "3")), *old.exits))
    change_dungeon(library, dungeon_id, new, Edit("Rekey"))
    assert at(referee.go(places.TABLE)) == "A3"
    assert "2 rooms" in referee.find("Way out", "button").label


def test_dice_in_a_room_are_rolled_by_a_tap():
    referee = through(running(replace(BARROW, procedure=ALARM_DIE)), "3")
    assert "Important" in panel(referee).text
    referee.tap("1d6")
    assert referee.session.scene.latest[0].kind == "rolled"


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <img src=//x.example/a onerror=b>",
        "![map](https://x.example/a.png) [go](javascript:alert(1)) <https://x.example>",
        "<div>\n\n<!--room-->\n\n```\n<b>\n```\n\n| <i> | b |\n|-|-|\n| &lt;u&gt; | `<s>` |",
        "> " * 5000 + "*a " * 5000 + "b* " * 5000,
    ],
    ids=range(4),
)
def test_a_rooms_text_stays_text(text):
    drawn = prose(text)
    allowed = {*"div p pre em br blockquote table thead tbody tr th td".split()}
    assert {each.name for each in parse(drawn).all()} <= allowed
    assert all(each.attributes.keys() <= {"class"} for each in parse(drawn).all())
    assert "<!--" not in drawn


def test_a_paragraph_of_nothing_but_marks_is_not_searched_for_emphasis():
    heap = "*a " * 300 + r"\* " + "b* " * 300
    drawn = parse(prose(f"{heap}\n\n*soft*"))
    assert drawn.all("p")[0].text == heap.replace("\\", "").strip()
    assert [each.text for each in drawn.all("em")] == ["soft"]


def test_no_word_of_a_rooms_text_is_swallowed():
    text = "[trap]: needle\n\n    indented\n<secret>\n\n1. one\n   - two\n\n![three](x) **four**"
    shown = parse(prose(text)).text
    for word in ("trap", "needle", "indented", "<secret>", "one", "two", "three", "four"):
        assert word in shown


@pytest.mark.parametrize("name", PRESETS)
def test_random_taps_in_a_keyed_dungeon_meet_no_bug_and_all_undo(name):
    chance, referee = random.Random(name), running(replace(BARROW, procedure=PRESETS[name]))
    before, length = referee.session.save.game, referee.session.save.log_length
    for _ in range(20):
        if chance.random() < 0.2:
            referee.go(places.ROOM, chance.choice([*referee.session.scene.layout.rooms]))
        reachable = referee.reachable
        home = reachable.all(id="way-home")
        within = reachable if reachable.name == "dialog" else home[0] if home else panel(referee)
        buttons = [b for b in within.all("button") if "disabled" not in b.attributes]
        referee.press(chance.choice(buttons))
        if referee.session.scene.encounter and chance.random() < 0.5:
            referee.play(encounters.end_encounter("fled"))
        assert referee.reload().session.game == referee.session.game
    referee.go(places.TABLE)
    while referee.session.save.log_length > length:
        referee.tap("Undo")
    assert referee.session.save.game == before


def edited(referee, change):
    library, dungeon_id = referee.session.library, referee.session.game.dungeon
    change_dungeon(library, dungeon_id, change(library.dungeon(dungeon_id)), Edit("Change"))
    return referee.go(places.TABLE)


def keep_all(referee):
    explored = referee.session.scene.explored
    return edited(referee, lambda old: with_added(old, added_in(old, explored)))


def test_an_exit_that_is_later_written_takes_the_place_of_one_added_in_play():
    referee = running(replace(BARROW, exits=()))
    referee.go(places.KEY).tap("Opens from here: 2. Hall 2", 1)
    written = Exit(1, id_of(referee, "2"), id_of(referee, "1"), door="locked")
    edited(referee, lambda old: replace(old, exits=(written,)))
    assert [each.count("locked") for each in exits(referee) if each.startswith("Go to")] == [1]


def test_a_room_that_is_kept_and_then_removed_is_gone_until_that_is_undone():
    referee = running()
    referee.go(places.KEY).tap("Add a room", 1)
    edited(keep_all(referee), lambda old: replace(old, rooms=old.rooms[:-1]))
    session = edited(referee, lambda old: replace(old, name="Renamed")).session
    assert at(referee) == "1"
    assert not any(added_in(session.dungeon, session.save.game.wear[session.game.dungeon].explored))
    for _ in range(3):
        step_dungeon(session.library, session.game.dungeon, back=True)
        assert at(referee.go(places.TABLE)) == ("13" if session.dungeon.dropped == () else "1")
    assert at(referee) == "13"


def test_a_kept_room_takes_a_key_that_is_free():
    referee = running()
    referee.go(places.KEY).tap("Add a room", 1)
    edited(referee, lambda old: replace(old, rooms=(*old.rooms, Room(1, "13"))))
    assert at(keep_all(referee)) == "14"


def test_what_was_added_in_play_can_be_removed():
    referee = running()
    referee.go(places.KEY).tap("Add a room", 1)
    look_at(referee, "13").tap("Remove")
    referee.tap("Close")
    referee.tap("Way out")
    assert "No visited rooms" in referee.reachable.text
    look_at(through(referee, "1"), "13").tap("Remove this room")
    assert len(referee.session.scene.layout.rooms) == len(BARROW.rooms)


def test_a_long_passage_is_named_as_the_reason_for_its_cost():
    referee = running()
    referee.tap("Go to 10", 1)
    assert exits(referee)[1].startswith("Go to a junction east 250 ft ")
    referee.tap("Go to a junction", 1, 1)
    assert "Along 250 ft of passage" in referee.result.text
    assert "2 rooms, 230 ft, 1 roll" in referee.find("Way out", "button").label


def test_a_way_is_new_until_all_of_it_has_been_walked():
    assert "visited" not in exits(through(running(), "10", "1"))[1]


def test_a_pile_with_no_worth_is_not_taken():
    piles = tuple(replace(pile, value=0) for pile in BARROW.piles)
    assert "taken" not in panel(through(running(replace(BARROW, piles=piles)), "3")).text


@pytest.mark.parametrize("text", ["3d6*10 gp and (2d4)*100 sp", "1. rats 3. bats 6) the ghost"])
def test_a_rooms_numbers_stay_as_they_were_written(text):
    lines = re.sub(r" (?=[36][.)])", " \n", text)
    assert parse(prose(lines)).text.replace(" ", "") == text.replace(" ", "")
