"""Several games side by side."""

from markupsafe import Markup

from delveclock.formats.save import Save
from delveclock.rules.errors import RuleError
from delveclock.storage import keys
from delveclock.storage.history import renamed
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap, sheet
from delveclock.ui.kit.session import TABLE, Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint, icon_button, open_sheet, to
from delveclock.ui.screens.library import housekeeping
from delveclock.views.wording import count


def _save(session: Session, game_id: str) -> Save:
    save = session.library.save(game_id)
    if save is None:
        raise RuleError("That game is gone, or cannot be opened.")
    return save


@on_tap
def create(session: Session, tap: Tap) -> None:
    """The arg is the dungeon, or empty for the one in play."""
    session.library.start_game(tap.arg or session.game.dungeon)
    session.go(TABLE)


@on_tap
def switch_to(session: Session, tap: Tap) -> None:
    _save(session, tap.arg)
    session.library.switch_to(tap.arg)
    session.go(TABLE)


@on_tap
def rename(session: Session, tap: Tap) -> None:
    session.library.put_save(tap.arg, renamed(_save(session, tap.arg), housekeeping.new_name(tap)))
    session.close()


@on_tap
def duplicate(session: Session, tap: Tap) -> None:
    save = _save(session, tap.arg)
    session.library.copy_game(tap.arg, renamed(save, f"{save.game.name} (copy)"))
    session.close()


@sheet
def more(session: Session, game_id: str) -> tuple[str, Child]:
    name = _save(session, game_id).game.name
    return name, housekeeping.controls(session, keys.GAME, game_id, name, rename, duplicate)


def panel(session: Session) -> Markup:
    rows = []
    for game_id, save in session.library.saves().items():
        game, playing = save.game, game_id == session.game_id
        facts = (
            f"{count(game.delves, 'delve')}, {'in the dungeon' if game.delve else 'on the surface'}"
        )
        rows.append(
            tag(
                "li",
                tag("div.grow", tag("b", game.name), hint("In play. " * playing, facts)),
                not playing
                and button("Switch", switch_to, game_id, aria_label=f"Switch to {game.name}"),
                icon_button(f"More for {game.name}", open_sheet, to(more, game_id), "i-ellipsis"),
            )
        )
    heading = tag("div.heading", tag("h2", "Games"), button("New game", create, symbol="i-plus"))
    return tag("section.panel.stack", heading, tag("ul.list", rows))
