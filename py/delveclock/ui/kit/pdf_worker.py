"""Giving the page's worker a PDF to read, and hearing how it goes.

The page's side is web/js/shell/pdfs.js.
"""

import json

from delveclock.importing.pdf.limits import News, too_slow
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap

_PATIENCE = 60  # seconds, for one page. It is generous, since there is a Cancel.


def read(session: Session, key: str, name: str, pages: str, reply: str, unasked: int = 0) -> None:
    """The page knows the file by its `key`, and sends its news as the report named `reply`."""
    job = json.dumps({"name": name, "pages": pages, "unasked": unasked, "patience": _PATIENCE})
    session.order("read_pdf", file=key, job=job, patience=str(_PATIENCE), reply=reply)


def news_of(tap: Tap, key: str, name: str) -> News | None:
    """None if it is of another file, which was cancelled meanwhile."""
    told = json.loads(tap.value)
    if told["file"] != key:
        return None
    if "news" in told:
        return News(*json.loads(told["news"]))
    if "failure" in told:
        return News(trouble=f"{name} could not be read. {told['failure']}")
    return News(trouble=too_slow(name))
