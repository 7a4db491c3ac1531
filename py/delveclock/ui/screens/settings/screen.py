"""The Settings screen: what belongs to this device, whatever the game."""

from markupsafe import Markup

from delveclock.formats.mapping import dump_json
from delveclock.rules.phrases import count, shortened
from delveclock.storage import keys
from delveclock.storage.restoring import Restored, restore_backup
from delveclock.ui.kit import places, safekeeping
from delveclock.ui.kit.fields import select, setting_switch
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Message, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, give_order, hint
from delveclock.ui.screens.settings import servers

_THEMES = {"": "Follow the system", "dark": "Dark", "light": "Light"}


@on_tap
def set_theme(session: Session, tap: Tap) -> None:
    session.library.change_settings(theme=tap.value)


@on_tap
def restore(session: Session, tap: Tap) -> None:
    restored = restore_backup(session.library, tap.data)
    text = _told(restored, lasts=not session.documents.blocked)
    session.message = Message(
        text or "Everything in that backup is already here.",
        error=bool(restored.left_out or restored.damaged),
        provisional=not text,  # its pictures may yet be new
    )
    session.close()
    session.order("persist")
    if restored.pictures:
        session.order("restore_pictures", pictures=dump_json(restored.pictures))


def _told(restored: Restored, *, lasts: bool) -> str:
    def listed(games: int, dungeons: int) -> str:
        sizes = (games, "game"), (dungeons, "dungeon")
        return " and ".join(count(number, noun) for number, noun in sizes if number)

    added = listed(restored.games, restored.dungeons) or "half-typed text" * bool(restored.drafts)
    games = sum(key.startswith(keys.GAME) for key in restored.left_out)
    left_out = listed(games, len(restored.left_out) - games)
    sentences = (
        added and f"Added {added} from the backup{'' if lasts else ', until this tab closes'}.",
        restored.switched_to and f"“{shortened(restored.switched_to, 60)}” is now in play.",
        left_out
        and f"There was no room for {left_out}. Keep the file, make room, and restore it again.",
        restored.damaged and f"{count(restored.damaged, 'save')} in it cannot be opened.",
    )
    return " ".join(each for each in sentences if each)


@screen("Settings")
def draw(session: Session, arg: str) -> Child:
    panels = _backup, _storage, _look, _dice, servers.panel
    return tag(
        "div.page",
        tag("h1", "Settings"),
        tag("div.pair", (panel(session) for panel in panels)),
    )


def _look(session: Session) -> Markup:
    return tag(
        "section.panel.stack",
        tag("h2", "The screen"),
        select("Theme", _THEMES, session.settings.theme, set_theme),
        setting_switch(session, "Show the odds on the Table", "!hide_odds"),
        button("List the shortcuts", places.SHORTCUTS, symbol="i-keyboard"),
    )


def _dice(session: Session) -> Markup:
    return tag(
        "section.panel.stack",
        tag("h2", "Dice"),
        setting_switch(session, "Roll my own dice", "own_dice"),
        hint("A keypad asks for the face of each die that the players watch."),
        setting_switch(session, "With my own dice, ask for every die", "every_die"),
        hint("It then asks for tables and numbers appearing too."),
    )


def _backup(session: Session) -> Markup:
    return tag(
        "section.panel.stack",
        tag("h2", "Backup"),
        tag("p", "Your games live here alone. One file holds them all."),
        button(
            "Download a backup", safekeeping.download_backup, symbol="i-download", look="primary"
        ),
        safekeeping.restore_button("Restore from a backup"),
        hint("Restoring adds to what is here, and removes nothing."),
    )


def _storage(session: Session) -> Markup:
    device, documents = session.device, session.documents
    share = min(max(round(100 * (documents.size() + device.used_by_others) / device.room), 1), 100)
    fullness = "Storage is blocked." if documents.blocked else f"About {share}% full."
    keeping, way = "Persistent: the browser has agreed to keep your saves.", None
    if device.erases_storage:
        keeping = "Not persistent: Safari erases a site's saves after a week away."
        way = button("Move to the Home Screen", places.MOVE_OUT) if device.ios else None
    elif not device.persistent:
        keeping = "Not persistent: the browser may erase your saves if it runs short of space."
        way = button("Ask it to keep them", give_order, "persist")
    offline = "is ready for" if session.offline else "is not yet stored for"
    but = session.offline == "play" and " Importing a file still needs a network."
    return tag(
        "section#storage.panel.stack",
        tag("h2", "Storage"),
        tag("div.row", tag("progress", value=share, max=100, aria_label="Storage used"), fullness),
        tag("div.row", tag("p", keeping), way),
        hint(f"The app {offline} offline use.", but),
    )
