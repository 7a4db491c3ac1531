"""Sheets for the referee's own calls: passing time in one go, any roll, and notes."""

from markupsafe import Markup

from delveclock.rules.moves import exploring, referee
from delveclock.rules.row_text import find_dice
from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, tag
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap, sheet
from delveclock.ui.widgets import Form, button, hint, section, whole_number

_COMMON_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")
_MOST_DICE_BUTTONS = 6


@on_tap
def travel(desk: Desk, tap: Tap) -> None:
    rooms = whole_number(tap.fields["rooms"], "The number of rooms")
    desk.play(exploring.travel(rooms, desk.settings.short_activity))
    desk.close()


@on_tap
def wait(desk: Desk, tap: Tap) -> None:
    desk.play(exploring.wait(whole_number(tap.fields["minutes"], "The minutes to wait")))
    desk.close()


@sheet
def passing(desk: Desk, arg: str) -> tuple[str, Child]:
    rooms, minutes = Form(desk, travel), Form(desk, wait)
    return "Travel or wait", [
        hint("Either one goes in a single step, and stops at the first event."),
        bool(desk.procedure.action_for("known_room"))
        and rooms(rooms.number("Rooms", "rooms", "6"), rooms.submit("Travel")),
        minutes(minutes.number("Minutes", "minutes", "60"), minutes.submit("Wait")),
    ]


@on_tap
def roll_dice(desk: Desk, tap: Tap) -> None:
    desk.play(referee.roll_dice(tap.fields.get("dice", tap.arg)))
    desk.close()


@on_tap
def roll_table(desk: Desk, tap: Tap) -> None:
    desk.play(referee.roll_table(*map(int, tap.arg.split())))
    desk.close()


def dice_left_in(text: str) -> Markup | None:
    """Buttons for the dice that a row leaves as written, such as damage."""
    written = list(dict.fromkeys(text[dice.start : dice.end] for dice in find_dice(text)))
    buttons = [
        button(dice, roll_dice, dice, symbol="i-dices", look="quiet", aria_label=f"Roll {dice}")
        for dice in written[:_MOST_DICE_BUTTONS]
    ]
    return tag("div.row", buttons) if buttons else None


@sheet
def rolling(desk: Desk, arg: str) -> tuple[str, Child]:
    form = Form(desk, roll_dice)
    tables = (
        button(table.name or "Unnamed table", roll_table, table.id)
        for table in desk.dungeon.tables
        if table.rows
    )
    return "Roll anything", [
        form(form.text("Dice", "dice", placeholder="3d6 x 10"), form.submit("Roll")),
        tag("div.row.even", (button(dice, roll_dice, dice) for dice in _COMMON_DICE)),
        section("On a table", tag("div.choices", tables)),
    ]


@on_tap
def note(desk: Desk, tap: Tap) -> None:
    desk.play(referee.note(tap.fields["note"]))
    desk.close()


@sheet
def noting(desk: Desk, arg: str) -> tuple[str, Child]:
    form = Form(desk, note)
    notes = desk.dungeon.notes
    return "Notes", [
        form(
            form.lines("Note", "note", autofocus=True), form.submit("Add to the log"), look="stack"
        ),
        notes and section(desk.dungeon.name or "The dungeon", tag("p.prose", notes)),
    ]
