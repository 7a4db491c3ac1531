"""Sheets for the referee's own calls: passing time in one go, any roll, and notes."""

from markupsafe import Markup

from delveclock.rules.moves import exploring, referee
from delveclock.rules.row_text import find_dice
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Form, button, hint, section, whole_number

_COMMON_DICE = ("d4", "d6", "2d6", "d8", "d10", "d12", "d20", "d100")
_MOST_DICE_BUTTONS = 6


@on_tap
def travel(session: Session, tap: Tap) -> None:
    rooms = whole_number(tap.fields["rooms"], "The number of rooms")
    session.play(exploring.travel(rooms, session.settings.short_activity))
    session.close()


@on_tap
def wait(session: Session, tap: Tap) -> None:
    session.play(exploring.wait(whole_number(tap.fields["minutes"], "The minutes to wait")))
    session.close()


@sheet
def passing(session: Session, arg: str) -> tuple[str, Child]:
    rooms, minutes = Form(session, travel), Form(session, wait)
    return "Travel or wait", [
        hint("Either one goes in a single step, and stops at the first event."),
        bool(session.procedure.action_for("known_room"))
        and rooms(rooms.number("Rooms", "rooms", "6"), rooms.submit("Travel")),
        minutes(minutes.number("Minutes", "minutes", "60"), minutes.submit("Wait")),
    ]


@on_tap
def roll_dice(session: Session, tap: Tap) -> None:
    session.play(referee.roll_dice(tap.fields.get("dice", tap.arg)))
    session.close()


@on_tap
def roll_table(session: Session, tap: Tap) -> None:
    session.play(referee.roll_table(*map(int, tap.arg.split())))
    session.close()


def dice_left_in(text: str) -> Markup | None:
    """Buttons for the dice that a row leaves as written, such as damage."""
    written = list(dict.fromkeys(text[dice.start : dice.end] for dice in find_dice(text)))
    buttons = [
        button(dice, roll_dice, dice, symbol="i-dices", look="quiet", aria_label=f"Roll {dice}")
        for dice in written[:_MOST_DICE_BUTTONS]
    ]
    return tag("div.row", buttons) if buttons else None


@sheet
def rolling(session: Session, arg: str) -> tuple[str, Child]:
    form = Form(session, roll_dice)
    tables = (
        button(table.name or "Unnamed table", roll_table, table.id)
        for table in session.dungeon.tables
        if table.rows
    )
    return "Roll anything", [
        form(form.text("Dice", "dice", placeholder="3d6 x 10"), form.submit("Roll")),
        tag("div.row.even", (button(dice, roll_dice, dice) for dice in _COMMON_DICE)),
        section("On a table", tag("div.choices", tables)),
    ]


@on_tap
def note(session: Session, tap: Tap) -> None:
    session.play(referee.note(tap.fields["note"]))
    session.close()


@sheet
def noting(session: Session, arg: str) -> tuple[str, Child]:
    form = Form(session, note)
    notes = session.dungeon.notes
    return "Notes", [
        form(
            form.lines("Note", "note", autofocus=True), form.submit("Add to the log"), look="stack"
        ),
        notes and section(session.dungeon.name or "The dungeon", tag("p.prose", notes)),
    ]
