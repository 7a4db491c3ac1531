"""A file on its way to the preview: asking before it is fetched, and what came of that.

The page's side is web/js/shell/fetching.js.
"""

import json
import re
from collections.abc import Iterator
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from delveclock.formats.file_pictures import MOST_FILE_BYTES, Pictures
from delveclock.formats.link.short import FILE_SUFFIXES, host_of
from delveclock.importing.source import Source, source_and_pictures
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError, LimitError, NewerFormatError
from delveclock.rules.phrases import shortened
from delveclock.ui.kit import pdf_worker, places
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_report, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint

_PATIENCE, _PACE = 20, 250_000  # seconds, and the bytes that earn one more
_BY_HAND = "Download it from there, then choose Open a file under Dungeons."
_FAILURES = {
    "offline": "You are offline. Connect and fetch it once: after that it works offline.",
    "unreachable": "{host} could not be reached. You may be offline, or the site may be down.",
    "blocked": f"The request was blocked: {{host}} does not let other sites read it. {_BY_HAND}",
    "private": f"{{host}} refused to give the file, which may be private. {_BY_HAND}",
    "missing": "The file is missing: {host} has nothing at this address. It may have moved.",
    "status": "{host} answered with an error ({status}). Try again later.",
    "large": f"The file is too large. The most is {MOST_FILE_BYTES // 10**6} MB.",
    "slow": "{host} was too slow, and the file did not arrive in time. Try again later.",
    "cut": "The connection to {host} broke before all of the file had come. Try again.",
}
_ONLY_A_PAGE = (
    "{host} sent a web page in place of the dungeon. The file may have moved, or need you to sign "
    "in. If that page has a Raw or Download link, use its address."
)
_WEB_PAGE = r"(?is)\s*+(?:<\?xml[^>]*+>\s*+|<!--.*?-->\s*+)*+<(?:!doctype html|html|head|body)\b"
_STATUSES = {401: "private", 403: "private", 404: "missing", 410: "missing"}


class Arrival(NamedTuple):
    """The latest file. Nothing of it is saved until the referee chooses."""

    address: str = ""  # empty for one that was picked or dropped
    doing: str = ""  # while it is awaited
    trouble: str = ""
    dungeon: Dungeon | None = None
    pictures: Pictures = MappingProxyType({})
    doubts: tuple[str, ...] = ()
    pdf: str = ""  # the page's key for it, while it is being read


def arrival_at(session: Session, address: str) -> Arrival:
    arrival = session.recall(Arrival())
    return arrival if arrival.address == address else Arrival(address)


def arrival_of(source: Source, pictures: Pictures, address: str = "") -> Arrival:
    """Doubts about a guessed reading are left out: they quote it, and a player may be looking."""
    from delveclock.importing.intake import dungeon_of, read_sources  # a link does without them

    # A host may give an error or a sign-in page as a success, and its menu reads as a table.
    is_web_page = address and re.match(_WEB_PAGE, source.text[:2_000])
    if is_web_page and source.name.lower().endswith(FILE_SUFFIXES):
        return _only_a_page(address)
    reading = read_sources([source])
    tables = (guess for guess in reading.guesses if guess.use == "table" and not guess.doubt)
    if is_web_page and not (reading.dungeon.rooms or any(tables)):
        return _only_a_page(address)
    doubts = reading.doubts if reading.whole else (source.doubt,) * bool(source.doubt)
    return Arrival(address, dungeon=dungeon_of(reading), pictures=pictures, doubts=doubts)


def _only_a_page(address: str) -> Arrival:
    return Arrival(address, trouble=_ONLY_A_PAGE.format(host=host_of(address)))


@on_tap
def fetch(session: Session, tap: Tap) -> None:
    forget(session, tap)
    bounds = {"limit": MOST_FILE_BYTES, "patience": _PATIENCE, "pace": _PACE}
    session.order("fetch_file", address=tap.arg, **{name: str(n) for name, n in bounds.items()})
    session.remember(Arrival(tap.arg, doing="Fetching…"))


@on_tap
def forget(session: Session, tap: Tap) -> None:
    if (arrival := session.recall(Arrival())).doing:
        session.order("stop_pdf" if arrival.pdf else "stop_fetching")
    session.remember(Arrival())


def _file_name(address: str) -> str:
    return unquote(urlsplit(address).path.rpartition("/")[2]).replace("\0", "")


@on_report
def fetched(session: Session, tap: Tap) -> None:
    told = json.loads(tap.value)
    address, name = told["address"], _file_name(told["address"])
    if not arrival_at(session, address).doing:
        return  # it was cancelled meanwhile
    if failure := _STATUSES.get(told.get("status"), told.get("failure")):
        trouble = _FAILURES[failure].format(host=host_of(address), status=told.get("status"))
        session.remember(Arrival(address, trouble=trouble))
    elif "pdf" in told:
        session.run(Tap(places.STOP_PDF))  # there is one worker
        pdf_worker.read(session, told["pdf"], name, "1-", "host.fetched_pdf")
        session.remember(Arrival(address, doing="Reading the PDF…", pdf=told["pdf"]))
    else:
        session.remember(_read(address, tap.data))


@on_report
def fetched_pdf(session: Session, tap: Tap) -> None:
    arrival = session.recall(Arrival())
    if not (news := pdf_worker.news_of(tap, arrival.pdf, "The PDF")):
        return
    if news.text or news.trouble:
        session.order("stop_pdf")
    if news.trouble:
        session.remember(Arrival(arrival.address, trouble=f"{news.trouble} {_BY_HAND}"))
    elif news.text:
        session.remember(_read(arrival.address, news.text.encode(), news.doubt))


def _read(address: str, data: bytes, doubt: str = "") -> Arrival:
    try:
        source, pictures = source_and_pictures(data, _file_name(address))
        return arrival_of(source._replace(doubt=doubt or source.doubt), pictures, address)
    except NewerFormatError as error:
        return Arrival(address, trouble=str(error))
    except LimitError as error:
        return Arrival(address, trouble=f"The file is too large. {error}")
    except FormatError as error:
        return Arrival(address, trouble=f"The file is not a dungeon that can be opened. {error}")


def asking(session: Session, arrival: Arrival) -> Iterator[Child]:
    address, listed = arrival.address, session.library.dungeons().items()
    yield tag(
        "div.share-cover",
        tag("p", "This link is to a file on"),
        tag("h3.share-host", host_of(address)),
        tag("p.hint.share-host", shortened(address, 200)),
    )
    if arrival.doing:
        bar = tag("label.grow", tag("span", arrival.doing), tag("progress"))
        yield tag("div.row.share-progress", bar, button("Cancel", forget))
        return
    yield bool(arrival.trouble) and tag("p.warning", arrival.trouble, role="alert")
    copies = [(each.standing.rank, i) for i, each in listed if each.standing.source == address]
    yield tag(
        "div.share-ways",
        button("Fetch", fetch, address, "i-download", "primary", autofocus=True),
        bool(copies) and button("Play my copy", places.RUN_DUNGEON, max(copies)[1]),
    )
    yield hint(
        "That site will see a request from this device, with no cookies and nothing of your games. "
        "Nothing is saved until you choose."
    )
