"""An encounter from its first moments to what follows it, by the labels on the page."""

from dataclasses import replace

import pytest

from delveclock.formats.dungeon_document import Edit
from delveclock.formats.link import make_link, read_link
from delveclock.rules.dice import CalledDice
from delveclock.rules.errors import DelveclockError
from delveclock.rules.moves import encounters, fighting, trips, walking
from delveclock.rules.presets import ALARM_DIE, PRESETS
from delveclock.rules.rooms import Creature, Denizens
from delveclock.rules.table import Row, Table
from delveclock.rules.tally import MOST_BOXES, Band, Foe
from delveclock.rules.validator import check_game
from delveclock.storage.editing import change_dungeon
from delveclock.ui.kit.taps import Tap
from keyed import BARROW, GHOUL
from players_games import secrets_in, sent, watching
from referee import parse
from tabletop import CRYPT

LAIR = replace(BARROW, creatures=(Creature(GHOUL, "Ghoul", "HD 2 (9 hp), claws 1d6, ML 8"),))


def in_the_lair(dungeon=LAIR):
    referee = watching(dungeon).play(trips.enter())
    return referee.play(to(referee, 3))


def to(referee, key):
    return walking.place(referee.session.dungeon.rooms[key - 1].id)


def meeting(text, dungeon=CRYPT):
    """The only row of the table has come up."""
    tables = (Table(1, "Upper", (Row(text, id=101),)), *dungeon.tables[1:])
    referee = watching(replace(dungeon, tables=tables)).play(trips.enter())
    return referee.play(encounters.redraw_encounter(referee.session.dungeon.tables[0].id))


def taps(referee, *labels):
    """Each is on the screen as it stands, so that their number is the number of taps."""
    for label in labels:
        assert any(b.label.startswith(label) for b in referee.reachable.all("button")), label
        referee.tap(label)
        assert not (referee.session.message and referee.session.message.error), referee.message
    return len(labels)


def rolling(referee, label, *faces):
    fair, referee.session.dice = referee.session.dice, CalledDice(faces)
    referee.tap(label)
    assert not referee.session.dice.faces
    referee.session.dice = fair


def boxes(referee):
    foes = (b for b in referee.page.all("button") if "foe" in b.get("class").split())
    return [b.all(**{"class": "unseen"})[0].text.partition(" ")[2] for b in foes]


def offers(referee):
    return [b.label for b in referee.page.all(**{"class": "next"})[0].all("button")]


def left(referee):
    scene = referee.session.scene
    return [each.number for each in scene.explored.denizens(scene.dungeon.rooms[2])]


def edit(referee, **changes):
    session = referee.session
    edited = replace(session.stored_dungeon(session.game.dungeon), **changes)
    change_dungeon(session.library, session.game.dungeon, edited, Edit("Edit"))
    referee.send(Tap("kit.widgets.close_sheet"))


def test_a_wandering_encounter_takes_three_taps_and_a_tally_one_more_and_two_a_blow():
    referee = meeting("2 newts, 5 hp")
    assert taps(referee, "Reaction", "Reveal", "Slain") == 3
    assert not referee.session.scene.encounter
    referee = meeting("2 newts, 5 hp")
    assert (
        taps(referee, "Reaction", "Reveal", "Fight", "Wound Newts 1", "3", "Wound Newts 2", "Slay")
        == 7
    )
    assert boxes(referee) == ["Newts 1: 2 of 5 hp", "Newts 2: slain"]
    assert taps(referee, "Slain", "Strike it off") == 2
    assert [worn.struck for worn in referee.session.scene.wear.rows] == [True]


def test_a_keyed_fight_takes_two_taps_and_its_treasure_one_and_leaves_the_clock_alone():
    referee = in_the_lair().play(encounters.call_omen())
    before = referee.session.game.delve
    assert taps(referee, "Meet", "Slain", "Loot: Urn") == 3
    assert referee.session.game.delve == before
    assert (left(referee), [find.value for find in referee.session.game.haul]) == ([0], [1000])
    assert not [b for b in referee.page.all("button") if b.label.startswith("Meet")]


def test_one_tap_gives_reaction_distance_and_surprise_and_each_can_be_rolled_again():
    referee = meeting("Newts")
    rolling(referee, "Reaction", 1, 3, 3, 4, 2, 5)
    assert (
        "They are unfriendly. They are 70 ft away. The party is surprised." in referee.result.text
    )
    rolling(referee, "The party is surprised", 4, 1)
    assert "70 ft away. The creatures are surprised." in referee.result.text


@pytest.mark.parametrize("ending", ["Party fled", "Parleyed", "Avoided", "Encounter over", None])
def test_kill_one_of_three_and_two_are_there_next_week(ending):
    referee = in_the_lair()
    taps(referee, "Meet", "Wound Ghoul 2", "9", "Wound Ghoul 1", "4", *[ending] * bool(ending))
    assert "Loot: Urn" not in offers(referee)
    referee = referee.play(trips.leave(), trips.sleep()).reload()
    referee.play(trips.enter(), to(referee, 3)).tap("Meet")
    assert boxes(referee) == ["Ghoul 1: 9 of 9 hp", "Ghoul 2: 9 of 9 hp"]


def test_one_that_is_given_hit_points_again_is_back_in_its_room():
    referee = in_the_lair()
    taps(referee, "Meet", "Wound Ghoul 1", "Slay", "Revive Ghoul 1")
    referee.fill("Hit points left", 3)
    taps(referee, "Set")
    assert (boxes(referee)[0], left(referee)) == ("Ghoul 1: 3 of 9 hp", [3])


@pytest.mark.parametrize(
    ("ending", "offered"),
    [
        ("Slain", ["It came to blows", "Strike it off", "Replace it"]),
        ("Encounter over", ["It came to blows", "Strike it off", "Replace it"]),
        ("Parleyed", ["Strike it off", "Replace it"]),
        ("Party fled", ["It came to blows"]),
        ("Avoided", []),
    ],
)
def test_each_ending_offers_what_follows_it(ending, offered):
    referee = meeting("Newts", replace(CRYPT, procedure=ALARM_DIE))
    taps(referee, ending)
    assert offers(referee) == offered


def test_violence_is_offered_once_however_long_the_fight():
    for early, offered in (([], True), (["Violence"], False)):
        referee = in_the_lair(replace(LAIR, procedure=ALARM_DIE))
        taps(referee, "Meet", *early, *["Round"] * 12, "Parleyed")
        assert ("It came to blows" in offers(referee)) == offered


def test_treasure_is_not_offered_in_another_room_or_past_its_living_guards():
    referee = in_the_lair().play(encounters.call_encounter(), encounters.end_encounter("slain"))
    assert "Loot: Urn" not in offers(referee)
    taps(referee, "Meet", "Slain")
    referee.play(to(referee, 2), to(referee, 3))
    assert "Loot: Urn" not in offers(referee)


def test_a_rooms_creatures_can_join_a_wandering_fight():
    referee = in_the_lair().play(encounters.call_encounter())
    taps(referee, "Fight", "Add creatures", "From this room: Ghoul (3)", "Wound Ghoul 3", "Slay")
    assert (len(boxes(referee)), left(referee)) == (4, [2])
    taps(referee, "Pick", "Roll on it")
    assert (boxes(referee), left(referee)) == ([], [2])


def test_a_typed_encounter_rolls_its_number_and_hit_dice_and_offers_no_row():
    referee = watching(CRYPT).play(trips.enter())
    referee.tap("Type an encounter")
    referee.fill("Who they meet", "1d4 wolves, HD 2+1, bite 1d6")
    rolling(referee, "Meet them", 2)
    rolling(referee, "Fight", 1, 2, 8, 8)
    assert boxes(referee) == ["Wolves 1: 4 of 4 hp", "Wolves 2: 17 of 17 hp"]
    rolling(referee, "1d6", 5)
    assert referee.result.all("p")[0].text.strip() == "5"
    taps(referee, "Slain")
    assert offers(referee) == []


def test_with_no_table_the_referee_types_who_is_there():
    referee = watching(replace(CRYPT, tables=(), zones=())).play(trips.enter())
    taps(referee.play(encounters.call_encounter()), "Fight")
    for label, value in {"Name": "Imp", "How many": 2, "Hit points or stat line": 6}.items():
        referee.fill(label, value)
    taps(referee, "Add")
    assert boxes(referee) == ["Imp 1: 6 of 6 hp", "Imp 2: 6 of 6 hp"]


def test_without_hit_points_a_box_counts_damage_until_they_are_typed():
    referee = meeting("A shade")
    taps(referee, "Fight", "Wound Shade", "5", "Wound Shade", "20")
    assert boxes(referee) == ["Shade: 25 damage taken"]
    taps(referee, "Change Shade")
    referee.fill("Hit points for each", "lots")
    referee.tap("Give")
    assert "Give hit points as a number" in referee.message
    referee.fill("Hit points for each", 60)
    taps(referee, "Give", "Wound Shade", "30")
    assert boxes(referee) == ["Shade: 5 of 60 hp"]


@pytest.mark.parametrize(
    ("row", "faces", "told"),
    [
        ("Newts, ML 8", (4, 4), "morale holds, with 8 against 8"),
        ("Newts, ML 8", (4, 5), "morale breaks, with 9 against 8"),
        ("Newts", (4, 5), "9 for morale"),
    ],
)
def test_morale_is_held_against_the_stat_line(row, faces, told):
    taps(referee := meeting(row), "Fight")
    rolling(referee, "Morale", *faces)
    assert told in referee.result.text


@pytest.mark.parametrize(
    ("row", "faces", "may_run"),
    [("Newts, ML 8", (4, 4), False), ("Newts, ML 8", (4, 5), True), ("Newts", (1, 1), True)],
)
def test_they_ran_takes_the_place_of_avoided_once_morale_may_have_broken(row, faces, may_run):
    taps(referee := meeting(row), "Fight")
    rolling(referee, "Morale", *faces)
    labels = {b.label for b in referee.reachable.all("button")}
    assert ("They ran" in labels, "Avoided" in labels) == (may_run, not may_run)
    if may_run:
        taps(referee, "They ran")
        assert "The creatures run away." in referee.result.text


def test_typing_over_an_open_encounter_says_how_to_add_to_it_instead():
    referee = meeting("Newts")
    referee.tap("Type an encounter")
    assert "replaces the open encounter" in referee.reachable.text


def test_a_horde_fills_its_boxes_rank_by_rank():
    referee = meeting("3d6 x 10 rats, HD ½")
    taps(referee, "Fight")
    (rats,) = referee.session.scene.encounter.bands
    assert rats.standing == int(referee.session.scene.encounter.words.split()[0]) >= 30
    assert len(boxes(referee)) == MOST_BOXES
    referee.play(*(fighting.slay(0, box) for box in range(MOST_BOXES)))
    assert not any("slain" in box for box in boxes(referee))
    referee.tap("Change Rats")
    referee.fill("Several at once", rats.standing - MOST_BOXES - 2)
    taps(referee, "Slay")
    assert f"2 of {rats.standing}" in referee.page.all(id="tally")[0].text


def test_real_dice_are_not_asked_for_hit_dice_until_the_referee_says_so():
    referee = meeting("30 rats, HD 1")
    referee.session.library.change_settings(own_dice=True, every_die=True)
    taps(referee, "Fight")
    assert (referee.session.keypad, boxes(referee)[0]) == (None, "Rats 1: 4 of 4 hp")
    taps(referee, "Change Rats", "Roll their hit dice")
    assert referee.session.keypad.purpose == "hit points"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_fight_survives_undo_redo_a_reload_and_a_link(preset):
    referee = in_the_lair(replace(BARROW, procedure=PRESETS[preset]))
    before = referee.session.game
    number = taps(referee, "Meet", "Reaction", "Round 1", "Wound Ghoul 1", "Slay", "Morale") - 1
    game = referee.session.game
    assert (game.delve.encounter.round, game.delve.minutes) == (2, 0)
    assert not [
        b for b in referee.page.all(id="screen")[0].all("button") if "disabled" in b.attributes
    ]
    taps(referee, *["Undo"] * number)
    assert referee.session.game == before
    taps(referee, *["Redo"] * number, "Wound Ghoul 2")
    referee = referee.reload()
    assert (referee.session.game, referee.reachable.name) == (game, "dialog")
    dungeon = referee.session.stored_dungeon(game.dungeon)
    assert read_link(make_link(dungeon, "https://example.org/", game)).game.delve == game.delve


def test_a_fight_follows_an_edit_and_outlasts_its_creature_and_its_room():
    referee = in_the_lair()
    taps(referee, "Meet", "Wound Ghoul 1", "Slay")
    (ghoul,), rooms = referee.session.dungeon.creatures, [*referee.session.dungeon.rooms]
    rooms[2] = replace(rooms[2], creatures=(Denizens(ghoul.id, 5),))
    edit(referee, creatures=(Creature(ghoul.id, "Ghast", "HD 4, ML 11"),), rooms=tuple(rooms))
    assert (boxes(referee)[1], left(referee)) == ("Ghast 2: 9 of 9 hp", [4])
    assert "ML 11" in referee.page.all(id="tally")[0].text
    edit(referee, creatures=(), rooms=tuple(rooms[:2]), exits=(), piles=())
    taps(referee, "Wound Ghoul 2", "3", "Morale", "Slain")
    assert not referee.session.scene.encounter


@pytest.mark.parametrize(
    "band", [Band("Ox"), Band("Ox", -1, foes=(Foe(),)), Band("Ox", foes=(Foe(wounds=-1),))]
)
def test_a_game_with_an_impossible_tally_is_refused(band):
    game = meeting("Ox").session.game
    met = replace(game.delve.encounter, bands=(band,))
    with pytest.raises(DelveclockError):
        check_game(replace(game, delve=replace(game.delve, encounter=met)))


def test_nothing_in_a_long_fight_reaches_the_players_but_the_name_that_is_revealed():
    secret = Creature(GHOUL, "SECRET_name, SECRET_nature", "hp 777, SECRET_stats", "SECRET_notes")
    referee = in_the_lair(replace(LAIR, creatures=(secret,)))
    taps(referee, "Meet")
    assert referee.meter == 0
    assert not secrets_in(first := sent(referee))
    for label in ("Reaction", "Wound SECRET_name, SECRET_nature 1", "7", "Morale", *["Round"] * 40):
        referee.tap(label)
        assert sent(referee) == first, label
    taps(referee, "Reveal")
    assert secrets_in(sent(referee)) == {"SECRET_name"}
    assert "770" not in parse(sent(referee)).text


def test_the_dice_tray_stays_open_and_shows_its_rolls():
    referee = in_the_lair()
    taps(referee, "Meet", "Dice")
    rolling(referee, "d20", 17)
    rolling(referee, "d6", 2)
    referee.fill("Dice", "2d4+1")
    rolling(referee, "Roll", 3, 3)
    rolling(referee, "2d4+1", 1, 1)
    assert referee.reachable.all(id="rolls")[0].text == "3 2d4+1 [1, 1]Before: 7, 2, 17"


@pytest.mark.parametrize(
    ("bonus", "face", "row"),
    [("", 4, "Mid"), ("+2", 3, "High"), ("2", 2, "Mid"), ("40", 1, "Top"), ("-3", 3, "Low")],
)
def test_a_bonus_reaches_rows_past_the_die(bonus, face, row):
    ranges = {"Low": (1, 2), "Mid": (3, 4), "High": (5, 6), "Top": (7, 7)}
    rows = tuple(Row(text, low=low, high=high) for text, (low, high) in ranges.items())
    referee = watching(replace(CRYPT, tables=(*CRYPT.tables, Table(3, "Luck", rows, die="1d4"))))
    referee.tap("Roll…")
    referee.fill("Bonus to the roll", bonus)
    rolling(referee, "Luck", face)
    assert referee.reachable.all(id="rolls")[0].all("b")[0].text == row
    referee.tap("Close")
    rolling(referee, "Roll again", face)
    assert row in referee.result.text
