"""The recap of a delve, on the page and as Markdown."""

import re

import pytest

from campaign import long_campaign
from delveclock.rules.moves import encounters, exploring, piles, referee, trips
from delveclock.rules.presets import ALARM_DIE, OVERLOADED, UNDERCLOCK
from delveclock.storage import library
from delveclock.ui.kit.taps import Tap
from delveclock.views.recap import stretch
from delveclock.views.recap.export import escaped
from players_games import Watched, marked_dungeon, random_game, secrets_in
from referee import Referee


def recap(referee, *labels):
    referee.send(Tap("kit.widgets.go", "recap.screen.draw"))
    for label in labels:
        referee.tap(label)
    return copied(referee)


def copied(referee):
    return referee.find("Copy", "button")["data-copy"]


def can(referee, label):
    return "disabled" not in referee.find(label, "button").attributes


@pytest.fixture
def delved():
    watched = Watched(marked_dungeon()).play(trips.enter())
    watched.tap("New room", 6, 4)
    for _ in range(2):
        watched.tap("Known room")
    watched.tap("Search", 5)
    watched.tap("New room", 2)
    watched.tap("Rest: unsure", 5)
    watched.play(encounters.follow_up("Distance"), encounters.end_encounter())
    watched.tap("Rest: secret room")
    watched.play(piles.claim(1, 250), piles.add_to_haul("A cup", 30), piles.drop_from_haul(1))
    return watched.play(referee.note("SECRET_note"), trips.leave(), trips.sleep())


def test_a_recap_counts_time_rooms_encounters_rests_and_treasure(delved):
    text = recap(delved)
    for part in (
        "# Delve 1: The Vault",
        "- **Time:** 1 h 16 min\n- **Rooms:** 2 new, 2 known\n- **Encounters:** 1\n"
        "- **Omens:** 1\n- **Rests:** 1 finished, 1 interrupted",
        "```\n▅▃▂▁\n  ?!\n",
        "## Treasure found\n\n- SECRET\\_pile1 (worth 250)\n- A cup (worth 30)",
        "## Treasure lost\n\n- A cup (worth 30)\n- SECRET\\_pile8 dwindled by 1,600, to 6,400",
        "Note: SECRET\\_note",
        "Distance: ",
    ):
        assert part in text
    assert "night" not in text
    assert delved.page.all("figure")


def test_the_spoiler_free_recap_has_only_what_the_players_learnt(delved):
    text = recap(delved, "Spoiler-free")
    assert secrets_in(text) == secrets_in(delved.app.page()) == {"SECRET_pile1"}
    assert "- **1 h 6 min** Encounter.\n" in text
    delved.tap("Save as Markdown")
    assert delved.downloaded() == text


def test_a_redrawn_encounter_is_told_as_the_creature_that_stood():
    watched = Watched(marked_dungeon()).play(trips.enter(), encounters.redraw_encounter(1, 0))
    watched.play(encounters.reveal(), encounters.follow_up("Distance"))
    watched.play(encounters.redraw_encounter(1, 1), encounters.redraw_encounter(2, 3))
    text = recap(watched.play(encounters.follow_up("Reaction")))
    assert secrets_in(text) == {"SECRET_creature23"}
    assert re.search(r"Encounter: .*creature23\. Reaction: ", text)
    assert "Distance" not in text
    assert "**Encounters:** 1" in text
    assert not secrets_in(recap(watched, "Spoiler-free"))
    watched.play(encounters.reveal(), encounters.end_encounter(), encounters.redraw_encounter(1, 5))
    assert secrets_in(recap(watched, "Spoiler-free")) == {"SECRET_creature23"}
    assert secrets_in(recap(watched)) == {"SECRET_creature23", "SECRET_creature15"}


def test_the_chart_follows_the_alarm_dies_steps():
    watched = Watched(marked_dungeon(ALARM_DIE)).play(trips.enter())
    watched.play(exploring.act("violence"), exploring.act("violence"), encounters.call_encounter())
    watched.play(encounters.end_encounter()).tap("Rest", 1)
    assert "The die's size, over 1 roll\n\n```\n▃▆██▃▃\n   !\n█ 12 " in recap(watched)


def test_the_chart_marks_what_was_called_and_a_clock_set_by_hand():
    watched = Watched(marked_dungeon()).play(trips.enter(), encounters.call_omen())
    watched.tap("Search", 5)
    watched.play(referee.set_die(8), referee.set_clock(6), encounters.call_encounter())
    text = recap(watched)
    assert "The clock, over 1 roll\n\n```\n█▆▃▃\n?  !\n" in text
    assert "die's size" not in text


def test_what_is_called_after_a_change_of_procedure_is_marked_on_the_new_chart():
    watched = Watched(marked_dungeon()).play(trips.enter(), trips.change_procedure(ALARM_DIE))
    watched.play(encounters.call_omen()).tap("Important area", 1)
    assert "The die's size, over 1 roll\n\n```\n██\n?\n" in recap(watched, "Spoiler-free")


@pytest.mark.parametrize("version", ["Referee's", "Spoiler-free"])
def test_one_roll_that_brings_the_same_shadowing_twice_counts_once(version):
    watched = Watched(marked_dungeon())
    watched.play(trips.enter(), referee.set_die(10), referee.set_clock(13)).tap("Search", 10, 3)
    text = recap(watched, version)
    assert ("**Omens:** 1" in text, text.count("Shadowing")) == (True, 1)
    watched.tap("Table")
    watched.tap("Search", 3)
    assert "**Omens:** 2" in recap(watched, version)


@pytest.mark.parametrize("procedure", [UNDERCLOCK, ALARM_DIE, OVERLOADED])
def test_no_spoiler_free_recap_of_a_random_game_spoils_anything(procedure):
    known, told = set(), set()
    for watched, _, found in random_game(procedure, 5, 400):
        known |= found | secrets_in("".join(e.text for e in watched.entry if e.kind == "revealed"))
    told |= secrets_in(recap(watched, "Spoiler-free"))
    while can(watched, "Earlier"):
        watched.tap("Earlier")
        told |= secrets_in(watched.app.page())
    assert told <= known
    assert any("creature" in word for word in told)


def test_a_hidden_clock_stays_hidden_until_the_delve_is_over():
    watched = Watched(marked_dungeon()).play(trips.enter(), exploring.act("search"))
    watched.session.change_settings(hide_number=True)
    assert "still inside" in recap(watched)
    assert not re.search("min|clock", recap(watched, "Spoiler-free"))
    assert "The clock, over 1 roll" in recap(watched.play(trips.leave()), "Spoiler-free")


def test_before_any_delve_there_is_no_recap():
    referee = Referee()
    referee.tap("Recaps")
    assert "No delve yet" in referee.page.text


def test_earlier_and_later_reach_every_part_of_every_delve(monkeypatch):
    monkeypatch.setattr(stretch, "MOST_ENTRIES", 6)
    watched = Watched(marked_dungeon())
    for delve, notes in enumerate((1, 12, 0, 2), 1):
        watched.try_to(trips.leave())
        watched.play(trips.sleep(), trips.enter())
        watched.play(*(referee.note(f"SECRET_{delve}_{n}") for n in range(notes)))
    recap(watched)
    for way in ("Earlier", "Later"):
        parts = [copied(watched)]
        while can(watched, way):
            watched.tap(way)
            parts.append(copied(watched))
        numbers = [int(re.match(r"# Delve (\d)", part)[1]) for part in parts]
        assert numbers == sorted([1, 2, 2, 2, 3, 4], reverse=way == "Earlier")
        assert ["one part" in part for part in parts] == [number == 2 for number in numbers]
        assert sum(part.count("Note:") for part in parts) == 15


def test_a_recap_opens_only_the_part_of_the_log_that_it_needs(monkeypatch):
    referee, opened, read_chunk = Referee(long_campaign()), [], library.read_chunk
    monkeypatch.setattr(library, "read_chunk", lambda raw: opened.append(1) or read_chunk(raw))
    recap(referee, "Earlier", "Earlier", "Earlier")
    assert 0 < len(opened) <= 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* _b_ `c` ~~d~~ \\", r"\*a\* \_b\_ \`c\` \~\~d\~\~ \\"),
        ("![x](y) <img> &amp;", r"!\[x\](y) \<img\> \&amp;"),
        ("one\n\n# two", r"one \# two"),
        ("12. Gold", r"12\. Gold"),
        ("- 3", r"\- 3"),
        ("https://a.test www.a.test @everyone", r"https\://a.test www\.a.test \@everyone"),
        ("Note: plain words, 1.5 kg!", "Note: plain words, 1.5 kg!"),
    ],
)
def test_users_text_stays_text_in_markdown(text, expected):
    assert escaped(text) == expected
