"""What is sent to the players holds no secret, and does not change when a secret does."""

import pytest

from delveclock.rules.moves import trips
from delveclock.rules.presets import ALARM_DIE, PRESETS, UNDERCLOCK
from delveclock.ui.kit import places
from players_games import DOOR, marked_dungeon, random_game, secrets_in, sent, watching
from referee import parse


def revealed(session):
    encounter = session.game.delve and session.game.delve.encounter
    named = secrets_in(encounter.draw.text) if encounter and encounter.revealed else ()
    return {word for word in named if word.startswith("SECRET_creature")}


@pytest.mark.parametrize("procedure", PRESETS)
@pytest.mark.parametrize("seed", [1, 2])
def test_a_random_game_sends_only_what_was_revealed_or_found(procedure, seed):
    before, shown = None, set()
    for watched, secret, known in random_game(PRESETS[procedure], seed, 250):
        html, creatures = sent(watched), revealed(watched.session)
        assert creatures <= secrets_in(html) <= known | creatures
        assert not (secret and before and html != before)
        before, shown = html, shown | creatures
    assert shown


@pytest.mark.parametrize("procedure", [UNDERCLOCK, ALARM_DIE])
def test_no_other_players_screen_shows_more_in_a_random_game(procedure):
    troves = 0
    for watched, _, known in random_game(procedure, 4, 90):
        pages = []
        for table in ("", f"20 {DOOR}", "6 -1"):
            pages.append(sent(watched.go(places.TROVE, table)))
        troves += "closed door" in pages[0]
        pages.append(watched.go("players.setup.handout").page.all(id="screen")[0].text)
        assert "Treasure tables" in pages[-1]
        pages.append(watched.go(places.TURN, "trove").app.page())
        watched.tap("Hold to turn back")
        assert secrets_in(" ".join(pages)) <= known | revealed(watched.session)
    assert troves


@pytest.mark.parametrize("procedure", [UNDERCLOCK, ALARM_DIE])
def test_with_the_number_hidden_the_window_has_a_mood_and_no_meter(procedure):
    watched = watching(marked_dungeon(procedure)).play(trips.enter())
    watched.session.library.change_settings(hide_number=True)
    watched.tap(procedure.actions[0].label, 1)
    window = parse(sent(watched))
    assert [picture.label for picture in window.all(role="img")] == ["Mood: Calm", "A hidden roll"]
    assert not window.all(role="meter")
