"""The dungeon's treasure piles."""

from delveclock.authoring.tables import next_id
from delveclock.rules.dungeon import Pile
from delveclock.rules.game import MOST_VALUE
from delveclock.rules.turn import within
from delveclock.rules.wear import Wear
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, whole_number
from delveclock.ui.screens.editor import lists
from delveclock.ui.screens.editor.games import saves_knowing
from delveclock.ui.screens.editor.history import edit, history_of
from delveclock.ui.screens.editor.page import Page, chapter, typed
from delveclock.ui.screens.editor.view import view_of


def draw(page: Page) -> Child:
    piles, wear = page.dungeon.piles, page.session.save.game.wear.get(page.view.dungeon) or Wear()
    left = {(worn.pile, worn.listed): worn.value for worn in wear.piles}

    def line(index: int) -> Child:
        pile = piles[index]

        def value(line: str) -> Child:
            label, shown = f"Value of pile {index + 1}", str(pile.value or "")
            return page.line(
                label,
                f"{line}-value",
                shown,
                type_value,
                "figure",
                inputmode="numeric",
                placeholder="0",
            )

        now = left.get((pile.id, pile.value), pile.value)
        return lists.named_line(page, "piles", index, value), now != pile.value and tag(
            "p.hint.aside", f"The party has left {now:,}. A new value starts it afresh."
        )

    return chapter(
        "Treasure piles",
        "piles",
        page.paged("piles", len(piles), line, "piles")
        if piles
        else hint("A pile is stocked treasure, which can dwindle while the party is away."),
        tools=button("Add a pile", add_pile, symbol="i-plus", look="quiet"),
    )


@on_tap
def add_pile(session: Session, tap: Tap) -> None:
    """Its id is none that a party has taken from."""
    dungeon_id = view_of(session).dungeon
    wears = (save.game.wear.get(dungeon_id) for save in saves_knowing(session, dungeon_id).values())
    remembered = (worn.pile for wear in wears if wear for worn in wear.piles)
    lists.add(session, "piles", Pile(next_id(history_of(session).dungeon.piles, remembered)))


@on_tap
def type_value(session: Session, tap: Tap) -> None:
    with typed(session, tap) as text:
        value = within("A value", whole_number(text.strip() or "0", "A value"), 0, MOST_VALUE)
        what = f"Value of {lists.describe(session, tap.arg)}"
        edit(session, what, lambda d: lists.changed(d, tap.arg, value=value), field=tap.arg)
