import pytest
from hypothesis import given, settings

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.moves.trips import change_procedure
from delveclock.rules.presets import PRESETS
from delveclock.ui.kit import places
from referee import Referee
from strategies import procedures


@pytest.fixture
def referee():
    referee = Referee()
    referee.tap("Odds")
    return referee


def text(referee, region):
    return referee.page.all(id=region)[0].text


def rows(referee, table):
    found = referee.page.all("table", **{"aria-label": table})[0].all("tr")[1:]
    return {row.children[0].text: [cell.text for cell in row.children[1:]] for row in found}


def test_it_opens_on_the_underclock_beside_the_classic_one_in_six(referee):
    assert text(referee, "verdict") == (
        "Both bring an encounter about every 6 rooms, but under Underclock the players can feel "
        "it coming: nine times in ten it falls in rooms 3 to 9, while under Classic, every room "
        "it may fall anywhere in rooms 1 to 17."
    )
    assert rows(referee, "Warnings") == {
        "A Underclock": ["50.7%", "32.8%", "0.3%"],
        "B Classic, every room": ["50%", "16.7%", "16.7%"],
    }
    waits = rows(referee, "The wait for an encounter")
    assert waits["2"] == ["1.8% 2.1%", "13.9% 30.6%"]
    assert waits["Mean"] == ["5.90", "6.00"]


def test_the_wait_is_counted_in_rooms_rolls_or_hours(referee):
    referee.fill("Procedure B", "B/X")
    for unit, mean in (("Rooms", "12.00"), ("Rolls", "6.00"), ("Hours", "120.00")):
        referee.tap(unit)
        assert rows(referee, "The wait for an encounter")["Mean"][1] == mean


def test_four_procedures_fit_and_one_always_stays(referee):
    referee.tap("Add a procedure")
    referee.tap("Add a procedure")
    assert list(rows(referee, "Warnings"))[2:] == ["C Alarm Die", "D Simple Mode"]
    assert "Add a procedure" not in referee.page.text
    for _ in range(3):
        referee.tap("Remove A")
    assert text(referee, "verdict").startswith("Simple Mode brings an encounter about every 6")
    assert "disabled" in referee.find("Remove A", "button").attributes


def test_a_clocks_start_and_die_are_tried_in_place(referee):
    referee.fill("Die", "d8")
    assert rows(referee, "Warnings")["A Underclock, d8 from 20"] == ["40.6%", "30.1%", "0.8%"]
    referee.fill("Start", "2")
    assert "start must be from 4 to 200" in text(referee, "slots")
    assert list(rows(referee, "Warnings")) == ["B Classic, every room"]


def test_the_screen_stands_when_nothing_can_be_charted(referee):
    referee.tap("Remove B")
    referee.fill("Start", "soon")
    assert "must be a whole number" in text(referee, "slots")
    assert rows(referee, "An evening") == {}


def test_an_evening_follows_its_rooms_and_rests_or_says_why_not(referee):
    referee.fill("New rooms", 11)
    referee.fill("Rests", 1)
    assert rows(referee, "An evening")["B Classic, every room"] == ["2.00"]
    referee.fill("Rests", 99)
    assert text(referee, "evening-figures") == "The rests must be from 0 to 6, not 99."


def test_recklessness_buys_deeper_tables_and_treasure_but_no_more_encounters(referee):
    referee.fill("Hours delving", 4)
    met = rows(referee, "Encounters by table")
    assert (met["Table IV"], met["In all"]) == (["0.00", "0.10"], ["1.00", "1.00"])
    assert rows(referee, "Treasure Dice")["None"] == ["87.5%", "58.3%"]


def test_a_proposed_pace_can_be_compared_and_then_played(referee):
    assert "Start at 29 and roll a d6" in text(referee, "pace-figures")
    referee.tap("Compare it")
    assert "C Underclock, d6 from 29" in rows(referee, "Warnings")
    referee.tap("Make it a house rule")
    referee.tap("Save")
    assert referee.session.procedure.engine.start == 29


def mean_waits(referee):
    return rows(referee, "The wait for an encounter")["Mean"]


@pytest.mark.parametrize("elsewhere", [False, True])
@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize(
    ("changes", "mean"),
    [
        ({"Start": 20, "Die ladder": "d8"}, "4.87"),
        ({"Start": 20, "Die ladder": "d8", "Name": "Brisk"}, "4.87"),
        ({"Start from": "B/X"}, "12.00"),
    ],
)
def test_a_compared_draft_is_followed_as_it_is_changed_or_saved(
    referee, changes, mean, saved, elsewhere
):
    dungeon_id = referee.session.library.add_dungeon(Dungeon("Other")) if elsewhere else ""
    referee.go(places.HOUSE_RULES, dungeon_id).fill("Start", 40)
    referee.tap("Compare in full")
    assert float(mean_waits(referee)[1]) == pytest.approx(10.7, abs=0.3)
    referee.go(places.HOUSE_RULES, dungeon_id)
    for label, value in changes.items():
        referee.fill(label, value)
    if saved:
        referee.tap("Save")
    referee.tap("Odds")
    assert mean_waits(referee) == [mean if saved and not elsewhere else "5.90", mean]


def test_house_rules_that_are_picked_from_the_list_are_followed_under_a_new_name(referee):
    referee.go(places.HOUSE_RULES).fill("Name", "Slow (in play)")
    referee.tap("Odds")
    referee.fill("Procedure A", "B/X")
    referee.go(places.HOUSE_RULES).tap("Compare in full")
    referee.fill("Procedure A", "Slow (in play) (draft)")
    referee.go(places.HOUSE_RULES).fill("Name", "Slower")
    referee.tap("Odds")
    assert referee.find("Procedure A", "select").value == "Slower (draft)"


def test_a_discarded_draft_is_no_longer_compared(referee):
    referee.go(places.HOUSE_RULES).fill("Start", 40)
    referee.tap("Compare in full")
    referee.go(places.HOUSE_RULES).tap("Discard")
    referee.tap("Odds")
    assert mean_waits(referee) == ["5.90", "5.90"]
    assert "(draft)" not in referee.page.text


def draw_everything_for(procedure):
    referee = Referee()
    referee.session.play(change_procedure(procedure))
    for label in ("Odds", "Hours", "Rolls", "Compare it", "House rules"):
        referee.tap(label)
        assert not referee.message
    assert "An encounter every" in text(referee, "rules-status")


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_every_preset_can_be_drawn(preset):
    draw_everything_for(preset)


@settings(max_examples=30)
@given(procedures)
def test_any_house_rules_can_be_drawn(procedure):
    draw_everything_for(procedure)
