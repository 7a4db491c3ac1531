"""Backups, and the notices that guard the referee's data."""

import time
from collections.abc import Iterator

from markupsafe import Markup

from delveclock.storage import keys
from delveclock.storage.backups import backup_of, restore_backup
from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, icon, tag
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap, sheet
from delveclock.ui.widgets import button, go, hint, open_sheet, to
from delveclock.ui.wording import count

WORTH_A_BACKUP = 150  # log entries: about an evening's play
_HOME_SCREEN = "home screen"


@on_tap
def download_backup(desk: Desk, tap: Tap) -> None:
    name = f"delveclock-backup-{time.strftime('%Y-%m-%d')}.json"
    desk.download(name, backup_of(desk.library), "application/json")
    put_off_backup(desk, tap)


@on_tap
def put_off_backup(desk: Desk, tap: Tap) -> None:
    saves = desk.library.saves().items()
    desk.change_settings(backed_up={game_id: save.log_length for game_id, save in saves})


@on_tap
def restore(desk: Desk, tap: Tap) -> None:
    games, dungeons = restore_backup(desk.library, tap.data)
    if games or dungeons:
        desk.say(f"Added {count(games, 'game')} and {count(dungeons, 'dungeon')} from the backup.")
    else:
        desk.say("Everything in that backup is already here.")


@on_tap
def download_kept(desk: Desk, tap: Tap) -> None:
    text = backup_of(desk.library, desk.library.with_its_log(tap.arg))
    desk.download(f"{tap.arg}.json", text, "application/json")


@on_tap
def discard(desk: Desk, tap: Tap) -> None:
    desk.library.delete_for_good(tap.arg)
    desk.say("Deleted for good.")


@on_tap
def dismiss(desk: Desk, tap: Tap) -> None:
    desk.change_settings(dismissed=(*desk.settings.dismissed, tap.arg))


@on_tap
def update(desk: Desk, tap: Tap) -> None:
    desk.order("update")


@on_tap
def put_off_update(desk: Desk, tap: Tap) -> None:
    desk.update_ready = False
    desk.say("The update will apply once every Delveclock tab is closed.")


@sheet
def kept_saves(desk: Desk, arg: str) -> tuple[str, Child]:
    rows = [
        tag(
            "li",
            tag("div.grow", tag("b", key.removeprefix(keys.PREFIX)), hint(why)),
            button("Download", download_kept, key, symbol="i-download"),
            button("Delete for good", discard, key, look="danger"),
        )
        for key, why in desk.library.shelf.problems.items()
    ]
    return "Saves that cannot be opened", [
        hint("These are kept exactly as they are, and every backup includes them."),
        tag("ul.list", rows) if rows else tag("p", "There are none left."),
    ]


def _notice(symbol: str, text: str, *buttons: Markup, grave: bool = False) -> Markup:
    role = "alert" if grave else None
    return tag("div.notice", icon(symbol), tag("p", text), buttons, role=role)


def notices(desk: Desk) -> Iterator[Markup]:
    shelf, settings, save = desk.library.shelf, desk.settings, desk.save
    if shelf.trouble:
        yield _notice(
            "i-triangle-alert",
            f"{shelf.trouble} You can play on, but new taps are not being saved.",
            button("Download a backup", download_backup),
            grave=True,
        )
    if desk.library.dungeon(save.game.dungeon) is None:
        yield _notice(
            "i-triangle-alert",
            "This game's dungeon is missing, so it plays without tables.",
            button("Choose another", go, to("shelves.dungeons.draw")),
        )
    if shelf.problems:
        yield _notice(
            "i-triangle-alert",
            f"{count(len(shelf.problems), 'save')} cannot be opened, and will be kept safe. "
            + next(iter(shelf.problems.values())),
            button("See and download", open_sheet, to(kept_saves)),
            grave=True,
        )
    if desk.update_ready and not shelf.trouble:  # updating reloads, which would lose unsaved taps
        yield _notice(
            "i-refresh-cw",
            "A new version is ready.",
            button("Update now", update),
            button("Later", put_off_update, look="quiet"),
        )
    if save.game.delve:
        return
    if desk.host.erases_storage and _HOME_SCREEN not in settings.dismissed:
        yield _notice(
            "i-share",
            "Safari erases a site's saves after a week away. Before you play, tap Share, then "
            "Add to Home Screen, and run Delveclock from there.",
            button("Got it", dismiss, _HOME_SCREEN, look="quiet"),
        )
    elif save.log_length - settings.backed_up.get(desk.game_id, 0) >= WORTH_A_BACKUP:
        yield _notice(
            "i-archive",
            "A lot has happened since your last backup.",
            button("Back up now", download_backup),
            button("Not now", put_off_backup, look="quiet"),
        )
