"""The Rules screen."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.formats.backup import MOST_BACKUP_BYTES
from delveclock.ui import safekeeping
from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, icon, join, tag
from delveclock.ui.messages import Tap
from delveclock.ui.registry import name_of, on_tap, screen
from delveclock.ui.rulebook import keys
from delveclock.ui.rulebook.rulings import RULINGS
from delveclock.ui.rulebook.summary import rules_in_use
from delveclock.ui.widgets import button, go, hint, open_sheet, section, select, setting_switch, to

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
def set_theme(desk: Desk, tap: Tap) -> None:
    desk.change_settings(theme=tap.value)


@screen("Rules")
def draw(desk: Desk, arg: str) -> Child:
    house_rules = button("House rules", go, to("house_rules.screen.draw"), symbol="i-wrench")
    return tag(
        "div.page.rulebook",
        tag("div.heading", tag("h1", desk.procedure.name, " in a minute"), house_rules),
        rules_in_use(desk.procedure),
        tag("div.pair", _settings(desk), _backup(desk)),
        _reference(),
    )


def _settings(desk: Desk) -> Markup:
    return tag(
        "section.panel.stack",
        tag("h2", "Settings"),
        select("Theme", _THEMES, desk.settings.theme, set_theme),
        tag(
            "div",
            setting_switch(desk, "Show the odds on the Table", "!hide_odds"),
            setting_switch(desk, "With my own dice, ask for every die", "every_die"),
        ),
        button("List the shortcuts", open_sheet, to(keys.draw), symbol="i-keyboard"),
    )


def _backup(desk: Desk) -> Markup:
    picker = tag(
        "input",
        type="file",
        data_file=name_of(safekeeping.restore),
        data_limit=MOST_BACKUP_BYTES,
    )
    offline = "is ready for" if desk.offline_ready else "is not yet stored for"
    return tag(
        "section.panel.stack",
        tag("h2", "Backup"),
        tag("p", "Your games live in this browser alone. One file holds them all."),
        button(
            "Download a backup", safekeeping.download_backup, symbol="i-download", look="primary"
        ),
        tag("label.file-button", icon("i-upload"), "Restore from a backup", picker),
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
