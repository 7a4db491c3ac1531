"""The Rules screen."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.content.rulings import RULINGS
from delveclock.formats.backup import MOST_BACKUP_BYTES
from delveclock.rules.phrases import count
from delveclock.storage.restoring import restore_backup
from delveclock.ui.kit import places, safekeeping
from delveclock.ui.kit.fields import file_button, select, setting_switch
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, rules_in_use, section

_THEMES = {"": "Follow the system", "dark": "Dark", "light": "Light"}
_CREDITS = (
    "The Underclock is from “The Underclock: Fixing the Random Encounter” by Arnold K. (Goblin "
    "Punch). The Alarm Die is from “Exploding the Encounter Die” (Prismatic Wasteland).",
    "Other presets follow the overloaded encounter die (Necropraxis), the B/X rules of Dungeons & "
    "Dragons, Cairn (Yochai Gal) and Knave (Ben Milton). The usage die is from The Black Hack "
    "(David Black).",
    "Delveclock is not affiliated with any of them, and all its text and tables are its own. It is "
    "free software under the MIT licence, and runs on PyScript and Pyodide, with Lucide icons and "
    "the Alegreya typeface.",
)


@on_tap
def set_theme(session: Session, tap: Tap) -> None:
    session.library.change_settings(theme=tap.value)


@on_tap
def restore(session: Session, tap: Tap) -> None:
    games, dungeons = restore_backup(session.library, tap.data)
    things = (count(n, noun) for n, noun in ((games, "game"), (dungeons, "dungeon")) if n)
    added = f"Added {' and '.join(things)} from the backup."
    session.say(added if games or dungeons else "Everything in that backup is already here.")


@screen("Rules")
def draw(session: Session, arg: str) -> Child:
    house_rules = button("House rules", places.HOUSE_RULES, symbol="i-wrench")
    return tag(
        "div.page.rulebook",
        tag("div.heading", tag("h1", session.procedure.name, " in a minute"), house_rules),
        rules_in_use(session.procedure),
        tag("div.pair", _settings(session), _backup(session)),
        _reference(),
    )


def _settings(session: Session) -> Markup:
    return tag(
        "section.panel.stack",
        tag("h2", "Settings"),
        select("Theme", _THEMES, session.settings.theme, set_theme),
        tag(
            "div",
            setting_switch(session, "Show the odds on the Table", "!hide_odds"),
            setting_switch(session, "With my own dice, ask for every die", "every_die"),
        ),
        button("List the shortcuts", places.SHORTCUTS, symbol="i-keyboard"),
    )


def _backup(session: Session) -> Markup:
    offline = "is ready for" if session.offline_ready else "is not yet stored for"
    return tag(
        "section.panel.stack",
        tag("h2", "Backup"),
        tag("p", "Your games live in this browser alone. One file holds them all."),
        button(
            "Download a backup", safekeeping.download_backup, symbol="i-download", look="primary"
        ),
        file_button("Restore from a backup", restore, MOST_BACKUP_BYTES),
        hint(
            f"Restoring adds to what is here, and removes nothing. The app {offline} offline use."
        ),
    )


@lru_cache(maxsize=1)
def _reference() -> Markup:
    rulings = (
        section(title, tag("ul", (tag("li", ruling) for ruling in listed)))
        for title, listed in RULINGS.items()
    )
    return join(
        tag(
            "section.stack", tag("h2", "Rulings"), hint("Where the sources leave it open."), rulings
        ),
        tag(
            "section.stack",
            tag("h2", "Credits"),
            (tag("p", credit) for credit in _CREDITS),
            tag("p", tag("a", "Licences", href="licences.txt", target="_blank")),
        ),
    )
