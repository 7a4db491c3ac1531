"""Getting text in: by paste, drop, file picker or keyboard."""

import re
from contextlib import suppress

from delveclock.importing.tables.source import MOST_BYTES, as_text
from delveclock.rules.errors import FormatError, LimitError
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, labelled
from delveclock.ui.screens.importer.tray import TYPED, empty_tray, refill_tray, tray_of

_SHARE_LINK = re.compile(r"\s*+<?https?://[^\s#]++#\S{8,}+\s*")
_STRUCTURED = re.compile(r"(?i)<(?:table|tr|li)\b")
_EXAMPLE = "d6 Cellar encounters\n1-3 2d4 giant rats\n4-5 A lost cook\n6 The thing in the well"


def _hand_on_link(session: Session, text: str) -> bool:
    if is_link := bool(_SHARE_LINK.fullmatch(text)):
        session.run(Tap("share.opening.open_link", value=text))
    return is_link


@on_tap
def paste(session: Session, tap: Tap) -> None:
    tray, text, html = tray_of(session), tap.fields["text/plain"], tap.fields["text/html"]
    if _hand_on_link(session, text):
        return None
    # A web page's plain text has lost its cells and its list numbers.
    if _STRUCTURED.search(html) or not text.strip():
        with suppress(FormatError):
            return tray.add(session, "<html>" + html)
    try:
        tray.add(session, as_text(text))
    except LimitError:
        raise
    except FormatError:  # it goes into the box, where it can be put right
        typed(session, tap._replace(value=tap.value + text))


@on_tap
def typed(session: Session, tap: Tap) -> None:
    tray = tray_of(session)
    session.set_draft(TYPED, tap.value)
    tray.retype(session, "" if _SHARE_LINK.fullmatch(tap.value) else tap.value)


@on_tap
def open_typed_link(session: Session, tap: Tap) -> None:
    _hand_on_link(session, session.draft(TYPED))


@on_tap
def open_file(session: Session, tap: Tap) -> None:
    text = as_text(tap.data)
    if not _hand_on_link(session, text):
        tray_of(session).add(session, text, tap.value)


@on_tap
def start_over(session: Session, tap: Tap) -> None:
    empty_tray(session)
    session.order("focus", id="import-text")
    session.say("The preview was cleared.", Tap(name_of(carry_on)))


@on_tap
def carry_on(session: Session, tap: Tap) -> None:
    refill_tray(session)


def box(session: Session) -> Child:
    tray, text = tray_of(session), session.draft(TYPED)
    started = bool(tray.cards or tray.whole)
    area = tag(
        "textarea#import-text",
        "\n",  # a browser drops the first line break
        text,
        rows=2 if started and not text else 7,
        placeholder="Another table joins those below." if started else _EXAMPLE,
        spellcheck="false",
        data_paste=name_of(paste),
        data_input=name_of(typed),
    )
    picker = tag("input", type="file", data_file=name_of(open_file), data_limit=MOST_BYTES)
    return (
        labelled("Paste, drop or type your tables", area),
        tag(
            "div.stack",
            tag("label.file-button", icon("i-upload"), "Choose a file", picker),
            bool(_SHARE_LINK.fullmatch(text)) and button("Open the link", open_typed_link),
            bool(started or text) and button("Start over", start_over, look="quiet"),
        ),
        tray.trouble and tag("p.warning", tray.trouble),
        not started
        and hint(
            "From notes, blogs, PDFs and spreadsheets, just as they are. Files can be Markdown, "
            "text, CSV, HTML, Foundry roll tables or an exported dungeon."
        ),
    )
