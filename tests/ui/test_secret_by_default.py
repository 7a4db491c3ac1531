"""Each way in which a secret might reach the players, and what the referee is told of it."""

import re
from dataclasses import replace

import pytest

from delveclock.formats.dungeon_file.writer import write_dungeon
from delveclock.importing.intake import read_dungeon
from delveclock.rules.moves import encounters, piles, treasure_dice, trips
from delveclock.ui.kit import places
from delveclock.ui.kit.taps import Tap
from players_games import CURIOS, VAULT, creature, marked_dungeon, secrets_in, sent, watching
from referee import Referee, parse


def window(watched):
    watched.send(Tap("host.players", value="open"))
    return re.sub("<[^>]*>", " ", sent(watched))


def spoiler_free(watched):
    watched.go(places.RECAP).tap("Spoiler-free")
    return watched.find("Copy", "button")["data-copy"]


def pasted(text):
    watched = watching().go(places.IMPORT)
    watched.send(Tap("importer.intake.paste", fields={"text/plain": text, "text/html": ""}))
    return watched


@pytest.fixture
def met():
    watched = watching(marked_dungeon()).play(trips.enter())
    return watched.play(encounters.redraw_encounter(*creature(1, 0)))


@pytest.mark.parametrize("face", [1, 2, 3, 4])
def test_an_open_row_never_names_the_secret_table_that_it_refers_to(face):
    watched = watching(marked_dungeon()).play(trips.enter(), treasure_dice.set_treasure_dice((4,)))
    trove = sent(watched.go(places.TROVE, f"4 {CURIOS}"))
    assert "A map of something hidden" in parse(trove).text
    assert not secrets_in(trove + watched.go("players.setup.handout").reachable.text)
    watched.go(places.TABLE).play(treasure_dice.spend(4, CURIOS, face))
    assert secrets_in(watched.result.text)
    told = secrets_in(window(watched) + spoiler_free(watched))
    assert {word[:12] for word in told} == ({"SECRET_prize"} if face == 1 else set())


def test_reveal_shows_the_number_and_name_that_the_card_said_it_would(met):
    line = f"{met.session.scene.encounter.draw.text[0]} SECRET_creature10"
    assert f"They will see: {line}" in met.page.text
    assert not secrets_in(window(met))
    met.tap("Reveal")
    assert line in window(met)
    assert secrets_in(window(met) + spoiler_free(met)) == {"SECRET_creature10"}


def test_the_referee_can_reveal_a_line_of_their_own_and_change_it(met):
    for line in ("Shapes in the dark", "Three pale men"):
        met.tap("Change what they see")
        met.fill("The players will see", line)
        met.tap("Show them this")
        assert f"The players see: {line}" in met.page.text
        assert line in window(met)
    assert not secrets_in(window(met) + spoiler_free(met))


@pytest.mark.parametrize(
    "row",
    [
        "Ghoul. Sign: claw marks. HD 2, AC 6; secretly the baron",
        "Ghoul. Sign: claw marks, HD 2, AC 6; secretly the baron",
        "Ghoul. Sign: claw marks; HD 2, secretly the baron",
        "Ghoul. Sign: claw marks (HD 2, secretly the baron)",
    ],
)
def test_an_omen_in_a_row_ends_with_its_sentence_and_the_rest_stays_secret(row):
    ghoul = read_dungeon(f"1. {row}\n2. An ox").tables[0].rows[0]
    assert ghoul.omen.rstrip(".") == "claw marks"
    assert all(words in ghoul.text for words in ("Ghoul", "HD 2", "secretly the baron"))


@pytest.mark.parametrize("shown", [False, True])
def test_a_pasted_title_is_hidden_unless_the_referee_shows_it(shown):
    watched = pasted("# Doppelgangers of the baron\n1. Ox\n2. Eel")
    if shown:
        watched.fill("The players see this name", "1")
    watched.tap("Import and play")
    watched.play(trips.enter())
    assert watched.session.dungeon.name == "Doppelgangers of the baron"
    assert ("Doppelgangers" in window(watched) + spoiler_free(watched)) == shown


@pytest.mark.parametrize("space", [" ", "\xa0", "  "])
def test_a_hidden_name_stays_hidden_in_a_file_until_the_editor_shows_it(space):
    text = write_dungeon(replace(VAULT, secret_name=True))
    hidden = read_dungeon(text.replace("Delveclock: ", f"Delveclock:{space}"))
    watched = watching(hidden).play(trips.enter())
    assert "The Vault" not in window(watched)
    watched.go(places.EDITOR, watched.session.game.dungeon).fill("The players see this name", "1")
    assert "The Vault" in window(watched)


def test_a_pasted_table_with_a_standard_name_is_secret_and_the_preview_says_so():
    watched = pasted("# Valuables\n1. SECRET_crown\n2. SECRET_orb")
    assert "The players see a closed door" in watched.reachable.text
    watched.tap("Import and play")
    assert not secrets_in(watched.go("players.setup.handout").reachable.text)


def test_the_editor_shows_what_reveal_will_say_of_each_row():
    referee = Referee().go(places.LIBRARY)
    referee.tap("Edit The Dead Letter Office")
    referee.tap("The Tubes")
    assert "Revealed as: A stout old woman" in referee.reachable.text


def test_a_claimed_pile_has_no_name_or_worth_until_it_is_appraised():
    watched = watching(marked_dungeon()).play(trips.enter(), piles.claim(VAULT.piles[2].id))
    assert "SECRET_pile3, worth 3,000" in watched.result.text
    told = window(watched) + spoiler_free(watched)
    assert "Some treasure" in told
    assert not secrets_in(told)
    assert "3,000" not in told
    watched.go(places.TABLE).tap("Treasure")
    watched.tap("Appraise")
    assert "3,000" in window(watched)
    assert not secrets_in(window(watched) + spoiler_free(watched))
