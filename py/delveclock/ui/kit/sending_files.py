"""What came of a file that the page was ordered to download. Its side is shell/download.js."""

from collections.abc import Callable
from typing import NamedTuple

from delveclock.formats.mapping import load_json
from delveclock.rules.errors import RuleError
from delveclock.rules.phrases import count
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import name_of, on_report, on_tap, sheet
from delveclock.ui.kit.session import Message, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, say

_UNSENT = "unsent file"


class _Awaited(NamedTuple):
    name: str = ""
    then: Callable[[], None] = lambda: None


def once_saved(session: Session, name: str, then: Callable[[], None]) -> None:
    """Do this when the file of that name has left the app, and not if it never does."""
    session.remember(_Awaited(name, then))


@on_report
def file(session: Session, tap: Tap) -> None:
    told = load_json(tap.value)
    name, outcome, awaited = told["name"], told["outcome"], session.recall(_Awaited())
    session.message = None
    if outcome == "cancelled":
        raise RuleError(f"“{name}” was not saved, as no place was chosen for it.")
    if outcome in ("refused", "impossible"):
        session.documents.remember(_UNSENT, told)
        return session.open(unsent)
    if name == awaited.name:
        awaited.then()
        session.remember(_Awaited())
    if session.place.sheet == name_of(unsent):
        session.close()
    if outcome == "shared":
        session.say(f"“{name}” was handed over.")
    if lost := told.get("lost"):
        made = "backup" if name.endswith(".json") else "file"
        lacks = (
            f"The {made} is made, but without {count(lost, 'picture')} that this device has lost."
        )
        session.message = Message(lacks, error=True)
    return None


def _unsent(session: Session) -> dict[str, str]:
    told: dict[str, str] | None = session.documents.memory.get(_UNSENT)
    if not told:
        raise RuleError("That file was not saved. Ask for it again.")
    return told


@on_tap
def send_again(session: Session, tap: Tap) -> None:
    told = _unsent(session)
    more = {name: told[name] for name in ("pictures", "by", "encoding") if name in told}
    session.download(told["name"], told["text"], told["type"], **more)


@sheet
def unsent(session: Session, arg: str) -> tuple[str, Child]:
    """The share sheet opens only inside a tap, and a tap that had to wait is over."""
    told = _unsent(session)
    can_share, copied = told["outcome"] == "refused", "Copied. Now paste it somewhere safe."
    why = "is ready. Choose where it goes." if can_share else "cannot leave this app as a file."
    ways = (
        can_share and button("Save or send…", send_again, "", "i-share", "primary"),
        "encoding" not in told
        and button(
            "Copy as text",
            say,
            copied,
            "i-copy",
            data_copy=told["text"],
            data_pictures=told.get("pictures") or None,
        ),
    )
    return "Not saved yet", [
        tag("p", f"“{told['name']}” {why}"),
        tag("div.share-ways", ways),
        told["type"] == "application/json"
        and hint("To restore a backup from its text, paste it in the link box under Dungeons."),
    ]
