"""Backups, and the notices that guard the referee's data."""

import time
from collections.abc import Iterator

from markupsafe import Markup

from delveclock.rules.phrases import count
from delveclock.storage import keys
from delveclock.ui.kit import places
from delveclock.ui.kit.html import Child, icon, tag
from delveclock.ui.kit.registry import on_report, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, give_order, hint

WORTH_A_BACKUP = 150  # log entries: about an evening's play
_HOME_SCREEN = "home screen"


@on_tap
def download_backup(session: Session, tap: Tap) -> None:
    name = f"delveclock-backup-{time.strftime('%Y-%m-%d')}.json"
    session.download(name, session.library.backup(), "application/json")
    put_off_backup(session, tap)


@on_tap
def put_off_backup(session: Session, tap: Tap) -> None:
    saves = session.library.saves().items()
    session.library.change_settings(backed_up={game_id: save.log_length for game_id, save in saves})


@on_tap
def download_kept(session: Session, tap: Tap) -> None:
    text = session.library.backup(session.library.with_its_log(tap.arg))
    session.download(f"{tap.arg}.json", text, "application/json")


@on_tap
def discard(session: Session, tap: Tap) -> None:
    session.library.delete_for_good(tap.arg)
    session.say("Deleted for good.")


@on_tap
def dismiss(session: Session, tap: Tap) -> None:
    session.library.change_settings(dismissed=(*session.settings.dismissed, tap.arg))


@on_report
def offline_ready(session: Session, tap: Tap) -> None:
    session.offline_ready = True


@on_report
def update_ready(session: Session, tap: Tap) -> None:
    session.update_ready = True


@on_tap
def put_off_update(session: Session, tap: Tap) -> None:
    session.update_ready = False
    session.say("The update will apply once every Delveclock tab is closed.")


@sheet
def kept_saves(session: Session, arg: str) -> tuple[str, Child]:
    rows = [
        tag(
            "li",
            tag("div.grow", tag("b", key.removeprefix(keys.PREFIX)), hint(why)),
            button("Download", download_kept, key, symbol="i-download"),
            button("Delete for good", discard, key, look="danger"),
        )
        for key, why in session.documents.problems.items()
    ]
    return "Saves that cannot be opened", [
        hint("These are kept exactly as they are, and every backup includes them."),
        tag("ul.list", rows) if rows else tag("p", "There are none left."),
    ]


def _notice(symbol: str, text: str, *buttons: Markup, grave: bool = False) -> Markup:
    role = "alert" if grave else None
    return tag("div.notice", icon(symbol), tag("p", text), buttons, role=role)


def notices(session: Session) -> Iterator[Markup]:
    documents, settings, save = session.documents, session.settings, session.save
    if documents.trouble:
        yield _notice(
            "i-triangle-alert",
            f"{documents.trouble} You can play on, but new taps are not being saved.",
            button("Download a backup", download_backup),
            grave=True,
        )
    if session.library.dungeon(save.game.dungeon) is None:
        yield _notice(
            "i-triangle-alert",
            "This game's dungeon is missing, so it plays without tables.",
            button("Choose another", places.LIBRARY),
        )
    if documents.problems:
        yield _notice(
            "i-triangle-alert",
            f"{count(len(documents.problems), 'save')} cannot be opened, and will be kept safe. "
            + next(iter(documents.problems.values())),
            button("See and download", kept_saves),
            grave=True,
        )
    if session.update_ready and not documents.trouble:  # a reload would lose unsaved taps
        yield _notice(
            "i-refresh-cw",
            "A new version is ready.",
            button("Update now", give_order, "update"),
            button("Later", put_off_update, look="quiet"),
        )
    if save.game.delve:
        return
    if session.device.erases_storage and _HOME_SCREEN not in settings.dismissed:
        yield _notice(
            "i-share",
            "Safari erases a site's saves after a week away. Before you play, tap Share, then "
            "Add to Home Screen, and run Delveclock from there.",
            button("Got it", dismiss, _HOME_SCREEN, look="quiet"),
        )
    elif save.log_length - settings.backed_up.get(session.game_id, 0) >= WORTH_A_BACKUP:
        yield _notice(
            "i-archive",
            "A lot has happened since your last backup.",
            button("Back up now", download_backup),
            button("Not now", put_off_backup, look="quiet"),
        )
