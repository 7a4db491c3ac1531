"""PDFs on their way in, one at a time. The page keeps their bytes, and a worker reads them."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from delveclock.importing.pdf.limits import MOST_PAGES, News, check_size, page_numbers
from delveclock.importing.source import Source
from delveclock.rules.errors import DelveclockError, LimitError
from delveclock.rules.phrases import count, shortened
from delveclock.ui.kit import pdf_worker, places
from delveclock.ui.kit.fields import Form
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_report, on_submit, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint
from delveclock.ui.screens.importer import intake

_UNASKED_PAGES = 4  # so few are read without asking which
_TROUBLES_SHOWN = 5


class _Held(NamedTuple):
    key: str  # by which the page knows it
    name: str
    size: int


class _Pile(NamedTuple):
    """The first is being read."""

    files: tuple[_Held, ...] = ()
    offered: int = 0  # its pages, once the referee has been asked which
    news: News | None = None  # None while that answer is awaited
    troubles: tuple[str, ...] = ()


@on_tap
def arrive(session: Session, tap: Tap) -> None:
    pile, arrivals = session.recall(_Pile()), tuple(_Held(*each) for each in json.loads(tap.value))
    if session.place.screen == places.LIBRARY:
        session.go(places.IMPORT)
    if pile.files:
        session.remember(pile._replace(files=pile.files + arrivals))
    else:
        _open_first(session, arrivals, ())


def _open_first(session: Session, files: tuple[_Held, ...], troubles: tuple[str, ...]) -> None:
    for number, file in enumerate(files):
        try:
            check_size(file.size, file.name)
        except LimitError as error:
            troubles += (str(error),)
        else:
            return _read(session, _Pile(files[number:], troubles=troubles), "")
    session.remember(_Pile(troubles=troubles))
    return session.order("stop_pdf")


def _read(session: Session, pile: _Pile, pages: str) -> None:
    file = pile.files[0]
    pdf_worker.read(session, file.key, file.name, pages, "host.pdf", _UNASKED_PAGES)
    session.remember(pile._replace(news=News()))


@on_submit("pdf pages")
def read_pages(session: Session, tap: Tap) -> None:
    pile = session.recall(_Pile())
    if pile.files and not pile.news:
        page_numbers(pages := tap.fields["pages"].strip() or "1-", pile.offered)
        _read(session, pile._replace(troubles=()), pages)


@on_tap
def cancel(session: Session, tap: Tap) -> None:
    _open_first(session, (), ())


@on_tap
def skip(session: Session, tap: Tap) -> None:
    session.order("stop_pdf")
    _open_first(session, session.recall(_Pile()).files[1:], ())


@on_report
def pdf(session: Session, tap: Tap) -> None:
    pile = session.recall(_Pile())
    if not pile.files or not pile.news:
        return  # it was cancelled meanwhile
    key, name, _ = pile.files[0]
    if not (news := pdf_worker.news_of(tap, key, name)):
        return
    trouble = _hand_in(session, Source(news.text, name, news.doubt)) if news.text else news.trouble
    if trouble and pile.offered:  # other pages may do
        session.remember(pile._replace(news=None, troubles=(trouble,)))
    elif trouble or news.text:
        _open_first(session, pile.files[1:], pile.troubles + (trouble,) * bool(trouble))
    elif news.wanted:
        session.remember(pile._replace(news=news))
    else:
        session.remember(pile._replace(offered=news.pages, news=None))
        session.order("focus", id="pdf-pages")


def _hand_in(session: Session, source: Source) -> str:
    """Why not, if it was refused."""
    try:
        with session.transaction():
            intake.add_source(session, source)
    except DelveclockError as error:
        return f"{source.name}: {error}"
    return ""


def panel(session: Session) -> Child:
    pile = session.recall(_Pile())
    troubles = (tag("p.warning", each, role="alert") for each in pile.troubles[-_TROUBLES_SHOWN:])
    unshown = len(pile.troubles) - _TROUBLES_SHOWN
    more = unshown > 0 and tag("p.warning", f"{count(unshown, 'other PDF')} could not be read.")
    ok = bool(pile.troubles and not pile.files) and tag("div.row", button("Dismiss", cancel))
    parts = (bool(pile.files) and _current(session, pile), troubles, more, ok)
    shown = bool(pile.files or pile.troubles) and tag(
        "section.panel.stack", parts, aria_label="PDF"
    )
    return session.canvas.region("div#import-pdf", shown)


def _current(session: Session, pile: _Pile) -> Iterator[Child]:
    file, *others = pile.files
    stops = tag(
        "div.row",
        button("Cancel", cancel),
        bool(others) and button("Skip this one", skip, file.key, look="quiet"),
    )
    facts = [
        pile.offered and count(pile.offered, "page"),
        others and f"{count(len(others), 'more PDF')} waiting",
    ]
    about = tag("span.hint", ", ".join(each for each in facts if each))
    yield tag("div.heading", tag("h2", shortened(file.name, 80)), about)
    if news := pile.news:
        words = f"Read {news.done} of {count(news.wanted, 'page')}" if news.wanted else "Opening…"
        share = {"value": news.done, "max": news.wanted} if news.wanted else {}
        bar = tag("label.grow", tag("span", words), tag("progress", **share))
        yield tag("div.row", bar, stops)
        return
    form, most = Form(session, read_pages, file.key), min(pile.offered, MOST_PAGES)
    pages = form.field("Pages", "pages", f"1-{most}", "narrow", id="pdf-pages")
    yield form("Read these pages", pages, by=stops)
    limit = f" Up to {MOST_PAGES} at a time." if pile.offered > MOST_PAGES else ""
    yield hint(f"Count from the file's first page, as in 3-12 or 1-4, 9.{limit}")
