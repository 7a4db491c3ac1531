"""Taps, screens and sheets, known to the page by their module and function names."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from delveclock.rules.errors import RuleError
from delveclock.ui.kit.html import Child
from delveclock.ui.kit.taps import NeedsExtrasError, Tap

if TYPE_CHECKING:
    from delveclock.ui.kit.session import Session

Handler: TypeAlias = "Callable[[Session, Tap], None]"
View: TypeAlias = "Callable[[Session, str], Child]"
SheetView: TypeAlias = "Callable[[Session, str], tuple[str, Child]]"
Target: TypeAlias = "Callable[..., object] | str"  # by name, for one that loads on first need

_UI = "delveclock.ui."
_SCREENS = _UI + "screens."
_AT_THE_TABLE = "calls dice_tray effects homecoming party stock tally treasure"

# Play must never wait for these to download, but most starts draw nothing with them. So they come
# in the first archive, and are imported on first need or in an idle moment.
AT_HAND = (
    *(f"{_SCREENS}table.{name}" for name in _AT_THE_TABLE.split()),
    "delveclock.views.previously",
    "delveclock.storage.sample",
)


class Screen(NamedTuple):
    draw: View
    tab: str  # the tab that it belongs under; "" for a bare screen, with no bar or notices
    tools: "View | None"  # what it puts at the right of the bar


HANDLERS: dict[str, Handler] = {}
REPORTS: dict[str, Handler] = {}
SCREENS: dict[str, Screen] = {}
SHEETS: dict[str, SheetView] = {}
INNER_SHEETS: set[str] = set()
FORMS: dict[str, str] = {}  # by handler: the name that its drafts are saved under


def name_of(target: Target) -> str:
    if isinstance(target, str):
        return target
    return f"{target.__module__.removeprefix(_SCREENS).removeprefix(_UI)}.{target.__name__}"


def on_tap(handler: Handler) -> Handler:
    HANDLERS[name_of(handler)] = handler
    return handler


def on_report(handler: Handler) -> Handler:
    """For what the browser reports as "host." and this name. Its module must load at start-up."""
    REPORTS[f"host.{handler.__name__}"] = handler
    return handler


def on_submit(form: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        FORMS[name_of(handler)] = form
        return on_tap(handler)

    return register


def screen(tab: str, tools: "View | None" = None) -> Callable[[View], View]:
    def register(draw: View) -> View:
        SCREENS[name_of(draw)] = Screen(draw, tab, tools)
        return draw

    return register


def sheet(draw: SheetView) -> SheetView:
    """A dialog over the screen. It gives its title and its body."""
    SHEETS[name_of(draw)] = draw
    return draw


def inner_sheet(draw: SheetView) -> SheetView:
    """One that closes to the sheet that it was opened from."""
    INNER_SHEETS.add(name_of(draw))
    return sheet(draw)


def load(name: str, *, has_extras: bool) -> None:
    """Import the module behind a name. One that is not at hand is in the extras."""
    module = _SCREENS + name.rpartition(".")[0]
    if not _is_known(name) and module not in sys.modules:
        if not (has_extras or module in AT_HAND):
            raise NeedsExtrasError
        try:
            import_module(module)
        except ModuleNotFoundError as error:
            if not (error.name or "").startswith(_SCREENS):
                raise
    if not _is_known(name):
        raise RuleError("That is not part of this version of the app.")


def _is_known(name: str) -> bool:
    return name in HANDLERS or name in SCREENS or name in SHEETS
