"""Several games side by side."""

from markupsafe import Markup

from delveclock.formats.save import Save
from delveclock.rules.errors import RuleError
from delveclock.storage import keys
from delveclock.storage.history import renamed
from delveclock.ui.desk import TABLE, Desk
from delveclock.ui.html import Child, tag
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap, sheet
from delveclock.ui.shelves import housekeeping
from delveclock.ui.widgets import button, hint, icon_button, open_sheet, to
from delveclock.ui.wording import count


def _save(desk: Desk, game_id: str) -> Save:
    save = desk.library.save(game_id)
    if save is None:
        raise RuleError("That game is gone, or cannot be opened.")
    return save


@on_tap
def create(desk: Desk, tap: Tap) -> None:
    """The arg is the dungeon, or empty for the one in play."""
    desk.library.start_game(tap.arg or desk.game.dungeon)
    desk.go(TABLE)


@on_tap
def switch_to(desk: Desk, tap: Tap) -> None:
    _save(desk, tap.arg)
    desk.library.switch_to(tap.arg)
    desk.go(TABLE)


@on_tap
def rename(desk: Desk, tap: Tap) -> None:
    desk.library.put_save(tap.arg, renamed(_save(desk, tap.arg), housekeeping.new_name(tap)))
    desk.close()


@on_tap
def duplicate(desk: Desk, tap: Tap) -> None:
    save = _save(desk, tap.arg)
    desk.library.copy_game(tap.arg, renamed(save, f"{save.game.name} (copy)"))
    desk.close()


@sheet
def more(desk: Desk, game_id: str) -> tuple[str, Child]:
    name = _save(desk, game_id).game.name
    return name, housekeeping.controls(desk, keys.GAME, game_id, name, rename, duplicate)


def panel(desk: Desk) -> Markup:
    rows = []
    for game_id, save in desk.library.saves().items():
        game, playing = save.game, game_id == desk.game_id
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
