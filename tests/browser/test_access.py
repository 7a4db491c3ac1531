"""The Table, its sheets, and the Dungeons and Rules screens. Other screens' tests check theirs."""

import pytest

from browser.access import check_access
from browser.driving import put_saves, tap, visit
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.game import Game
from delveclock.rules.moves import effects, roster, treasure_dice
from delveclock.rules.party import Member
from delveclock.rules.table import Row, Table
from referee import Referee

LONG = "W" * 200
ROWS = (Row(LONG, LONG),)
WIDE = Dungeon(
    LONG,
    LONG,
    zones=(Zone(1, LONG, 1),),
    tables=(Table(1, LONG, ROWS, reserve=ROWS),),
    piles=(Pile(1, LONG, 10**9),),
)
TOUR = (
    ["Enter the dungeon", "Call omen"],
    ["Other omen"],
    ["Replace"],
    ["Close", "Close", "Call encounter", "Reaction"],
    ["Encounter over"],
    ["Undo", "Redo", "Party"],
    ["Close", "Trove"],
    ["Close", "Treasure", "Claim"],
    ["Close", "Light"],
    ["Effect"],
    ["Close", "Rest"],
    ["Close", "More"],
    ["Set by hand"],
    ["Close", "Travel, wait"],
    ["Close", "Roll…"],
    ["Close", "Note"],
    ["Close", "Log"],
    ["Close", "Leave the dungeon"],
    ["Rules"],
    ["Settings"],
    ["List the shortcuts"],
    ["Close", "Dungeons"],
    ["More for W"],
    ["Delete"],
    ["Restore", "Table"],
)


def wide_save():
    referee = Referee()
    library = referee.session.library
    library.switch_to(library.add_game(Game("The party", library.add_dungeon(WIDE))))
    return referee.play(
        roster.add_member(Member(LONG)),
        effects.begin_effect(LONG, "3", "marks", lights=1),
        treasure_dice.set_treasure_dice((20, 12)),
    ).store


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1024)])
def test_every_part_passes_axe_and_fits_with_long_rows(page, site, scheme, width):
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    put_saves(page, site.url, wide_save())
    check_access(visit(page, site.url))
    for step in TOUR:
        tap(page, *step)
        page.locator("[data-pending]").wait_for(state="detached")
        check_access(page)
    page.get_by_label("Procedure").select_option("Alarm Die")
    page.get_by_label("Roll my own dice").check()
    for step in (["Enter the dungeon", "Machine", "Important area"], ["7"]):
        tap(page, *step)
        check_access(page)
