"""A link is a stranger's text, wherever it ends up."""

from delveclock.formats.link import make_link
from delveclock.ui.kit import places
from delveclock.ui.kit.registry import SCREENS, SHEETS
from delveclock.ui.kit.taps import Tap
from link_samples import BASE, HOSTILE, hostile_dungeon_and_game
from referee import Referee

_LOADED_ON_NEED = (places.PLAYERS, places.LIBRARY, places.EDITOR, places.SHARE, places.IMPORT)
_LOADED_ON_NEED += (places.ODDS, places.HOUSE_RULES, places.RULEBOOK, places.RECAP)


def test_markup_in_a_link_is_text_on_every_screen_and_sheet_that_a_button_leads_to():
    dungeon, game = hostile_dungeon_and_game()
    referee = Referee(address=make_link(dungeon, BASE, game))
    assert HOSTILE in referee.reachable.text
    referee.tap("Continue this game")
    waiting, seen, showing = [(referee.session.place, Tap("kit.widgets.close_sheet"))], set(), 0
    while waiting:
        referee.session.place, tap = waiting.pop()
        referee.send(tap)
        elements = referee.page.all()
        assert not [each.name for each in elements if "data-injected" in each.attributes], tap
        showing += HOSTILE in referee.reachable.text
        for each in elements:
            way = each.get("data-tap"), each.get("data-arg")
            if way[0] in (*SCREENS, *SHEETS, *_LOADED_ON_NEED) and way not in seen:
                seen.add(way)
                waiting.append((referee.session.place, Tap(*way)))
    assert showing >= 10
