"""The log, and taking its last entries back."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.formats.log import entry_from_data, read_entry
from delveclock.formats.mapping import load_json
from delveclock.formats.save import Save
from delveclock.rules.events import Entry, gravest
from delveclock.storage import history
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import name_of, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, go, hint, open_sheet, pager, to
from delveclock.views.wording import headline, paragraph

_PAGE = 50


def _to_undo(save: Save) -> str:
    return headline(read_entry(save.log[-1])) if save.undo else ""


def _to_redo(save: Save) -> str:
    return headline(entry_from_data(load_json(save.redo[-1])[1])) if save.redo else ""


@on_tap
def undo(session: Session, tap: Tap) -> None:
    session.say(f"Took back: {_to_undo(session.save)}")
    session.save = history.undo(session.save)


@on_tap
def redo(session: Session, tap: Tap) -> None:
    session.say(f"Brought back: {_to_redo(session.save)}")
    session.save = history.redo(session.save)


@lru_cache(maxsize=64)
def history_button(label: str, does: str, what: str, arg: str = "") -> Markup:
    """Undo or Redo. `what` is the step that it would take, or empty if there is none."""
    symbol, keys = ("i-undo-2", "u mod+z") if label == "Undo" else ("i-redo-2", "y mod+shift+z")
    return button(
        tag("span", label, data_what=what),
        does,
        arg,
        symbol=symbol,
        look=f"quiet.history.{label.lower()}",
        aria_label=label,
        title=what or None,
        data_key=keys,
        disabled=not what,
    )


def undo_buttons(session: Session, arg: str) -> Child:
    return (
        history_button("Undo", name_of(undo), _to_undo(session.save)),
        history_button("Redo", name_of(redo), _to_redo(session.save)),
    )


@lru_cache(maxsize=2 * _PAGE)
def _line(entry: Entry, line_id: str | None = None) -> Markup:
    return tag("li", paragraph(entry), id=line_id, data_kind=gravest(entry))


def panel(session: Session, recent: list[Entry]) -> Child:
    length = session.save.log_length
    lines = (_line(entry, f"log-{length - back}") for back, entry in enumerate(recent))
    return _heading(), session.canvas.region("ol#lines.log", lines, tabindex=0, aria_label="Latest")


@lru_cache(maxsize=1)
def _heading() -> Markup:
    whole_log = button("Whole log", open_sheet, to(draw), look="quiet")
    return tag("div.heading", tag("h2", icon("i-scroll-text"), "Log"), whole_log)


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    length = session.save.log_length
    back, pages = pager(length, _PAGE, int(arg or 0), open_sheet, to(draw, "{}"))
    entries = session.library.entries(session.game_id, length - back.stop, length - back.start)
    lines = tag("ol.log", map(_line, reversed(entries)), tabindex=0, aria_label="Entries")
    recap = button("Recap this delve", go, to("recap.screen.draw"), symbol="i-chart-line")
    return "The log, newest first", [
        bool(session.game.delve) and tag("div.row", recap),
        pages,
        lines if entries else hint("Nothing has happened yet."),
    ]
