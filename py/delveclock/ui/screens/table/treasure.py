"""The treasure panel, and the trove where Treasure Dice are spent."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.event_die import TREASURE_LADDER, steppable
from delveclock.rules.game import Game
from delveclock.rules.moves import treasure_dice
from delveclock.rules.table import Table
from delveclock.rules.turn import wear_of
from delveclock.ui.kit.figures import die_shape
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.registry import name_of, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, open_sheet, section, select, stepper, to
from delveclock.ui.screens.table import haul
from delveclock.ui.screens.table.scene import Scene
from delveclock.views.wording import count

_MOST_DICE_SHOWN = 8
_LET_THEM_CHOOSE = button(
    "Turn it to the players",
    "players.turned.turn",
    "trove",
    symbol="i-tablet",
    data_full_screen=True,
)


@on_tap
def choose(session: Session, tap: Tap) -> None:
    session.play(treasure_dice.choose_treasure(new_die=tap.arg == "new"))


@on_tap
def spend(session: Session, tap: Tap) -> None:
    """The arg is a die, a table, and a face if the referee picked one."""
    sides, table, *face = map(int, tap.arg.split())
    session.tap = Tap(name_of(spend), f"{sides} {table}")  # Roll again rolls, whoever chose the row
    session.play(treasure_dice.spend(sides, table, *face))
    session.close()


@on_tap
def set_dice(session: Session, tap: Tap) -> None:
    sides, number = map(int, tap.arg.split())
    others = tuple(die for die in session.game.treasure_dice if die != sides)
    session.play(treasure_dice.set_treasure_dice(others + (sides,) * number))


@on_tap
def show_table(session: Session, tap: Tap) -> None:
    session.open(trove, f"{tap.arg} {tap.value}")


def choices(game: Game) -> Markup:
    growing = steppable(game.treasure_dice)
    return join(
        growing and button(f"Step up the d{growing}", choose, "step", look="primary"),
        button("Take a new d4", choose, "new", look="primary"),
    )


def panel(scene: Scene) -> Markup:
    game = scene.game
    worth = sum(find.value for find in game.haul)
    return _panel(game.treasure_dice, game.treasure_choices, len(game.haul), worth)


@lru_cache(maxsize=4)
def _panel(dice: tuple[int, ...], choices_due: int, finds: int, worth: int) -> Markup:
    hauled = count(finds, "find") + f": {worth:,}" * bool(worth) if finds else "No haul yet"
    shapes = [die_shape(sides, f"d{sides}") for sides in dice[:_MOST_DICE_SHOWN]]
    more = len(dice) - len(shapes)
    return join(
        tag(
            "div.heading",
            tag("h2", icon("i-gem"), "Treasure"),
            hint("A choice is waiting" if choices_due else hauled),
        ),
        tag(
            "div.row",
            tag("div.dice.grow", shapes or hint("No dice"), more > 0 and f"+{more}"),
            button("Trove", open_sheet, to(trove), look="quiet"),
            button("Piles", open_sheet, to(haul.draw), look="quiet", aria_label="Piles and haul"),
        ),
    )


def _reach(game: Game, table: Table, sides: int) -> Markup:
    wear, rows = wear_of(game), []
    for face in range(1, sides + 1):
        if (index := treasure_dice.treasure_row(wear, table, face)) is not None:
            pick = button("Pick", spend, f"{sides} {table.id} {face}", look="quiet")
            text = tag("div.grow", wear.row(table, index).text)
            rows.append(tag("li", tag("b.range", face), text, pick))
    return tag("ul.list", rows)


@sheet
def trove(session: Session, arg: str) -> tuple[str, Child]:
    """The arg is the die and the table chosen so far."""
    game, tables = session.game, session.dungeon.tables_of("treasure")
    held = game.treasure_dice
    sides, table_id = map(int, arg.split() or (0, 0))
    first_open = next((table for table in tables if not table.secret), tables[0])
    table = next((table for table in tables if table.id == table_id), first_open)
    by_hand = tag(
        "div.choices",
        (
            tag(
                "div.row",
                tag("b.range", f"d{die}"),
                stepper(f"d{die}s", held.count(die), set_dice, f"{die} "),
            )
            for die in TREASURE_LADDER
        ),
    )
    body: list[Child] = [bool(game.treasure_choices) and tag("div.row", choices(game))]
    if held:
        sides = sides if sides in held else held[0]
        dice = (
            button(
                f"d{die}",
                open_sheet,
                to(trove, f"{die} {table.id}"),
                aria_pressed=str(die == sides).lower(),
            )
            for die in dict.fromkeys(held)
        )
        names = {str(each.id): each.name + " (secret)" * each.secret for each in tables}
        body += [
            tag("div.heading", tag("div.row", dice), _LET_THEM_CHOOSE),
            tag(
                "div.row",
                select("Treasure table", names, str(table.id), show_table, sides),
                button(
                    f"Spend the d{sides}",
                    spend,
                    f"{sides} {table.id}",
                    symbol="i-dices",
                    look="primary",
                ),
            ),
            _reach(game, table, sides),
        ]
    else:
        body.append(tag("p", "The party has no Treasure Dice. The Alarm Die hands them out."))
    return "At a trove", [body, section("Set the dice by hand", by_hand)]
