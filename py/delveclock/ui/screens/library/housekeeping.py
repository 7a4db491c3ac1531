"""Renaming, copying and deleting a game or a dungeon, and the bin."""

from dataclasses import replace

from delveclock.formats.dungeon_document import Edit
from delveclock.formats.save import Save
from delveclock.rules.errors import RuleError
from delveclock.storage import bin, keys
from delveclock.storage.history import renamed_game
from delveclock.storage.library import Library
from delveclock.ui.kit import revising, safekeeping
from delveclock.ui.kit.fields import Form
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_submit, on_tap, sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, hint


def _new_name(session: Session, tap: Tap) -> str:
    if not tap.fields["name"].strip():
        raise RuleError("Type a name first.")
    session.close()
    return tap.fields["name"].strip()


def _save(session: Session, game_id: str) -> Save:
    if save := session.library.save(game_id):
        return save
    raise RuleError("That game is gone, or cannot be opened.")


@on_submit("game name")
def rename_game(session: Session, tap: Tap) -> None:
    session.library.put_save(
        tap.arg, renamed_game(_save(session, tap.arg), _new_name(session, tap))
    )


@on_submit("dungeon name")
def rename_dungeon(session: Session, tap: Tap) -> None:
    renamed = replace(session.stored_dungeon(tap.arg), name=_new_name(session, tap))
    revising.change(session, tap.arg, renamed, Edit("Dungeon name"))


@on_tap
def copy_game(session: Session, tap: Tap) -> None:
    save = _save(session, tap.arg)
    name = bin.free_name(session.library, keys.GAME, f"{save.game.name} (copy)")
    session.library.copy_game(tap.arg, renamed_game(save, name))
    session.close()


@on_tap
def copy_dungeon(session: Session, tap: Tap) -> None:
    """The copy is a dungeon of its own, and no version of the first."""
    dungeon = session.stored_dungeon(tap.arg)
    name = bin.free_name(session.library, keys.DUNGEON, f"{dungeon.name} (copy)")
    session.library.add_dungeon(replace(dungeon, name=name, identity=0))
    session.close()


@on_tap
def delete(session: Session, tap: Tap) -> None:
    session.library.delete(tap.arg)
    session.close()
    session.say("Moved to the bin.", restorable=True)


@on_tap
def put_back(session: Session, tap: Tap) -> None:
    bin.put_back(session.library, tap.arg)


@sheet
def more(session: Session, key: str) -> tuple[str, Child]:
    is_game, its_id = key.startswith(keys.GAME), key.rpartition(":")[2]
    name = _save(session, its_id).game.name if is_game else session.stored_dungeon(its_id).name
    form = Form(session, rename_game if is_game else rename_dungeon, its_id)
    copy = button("Duplicate", copy_game if is_game else copy_dungeon, its_id, "i-copy")
    return name or "Unnamed dungeon", [
        form("Rename", form.field("Name", "name", name)),
        tag("div.row.even", copy, button("Delete", delete, key, "i-trash", "danger")),
    ]


def bin_panel(library: Library) -> Child:
    binned = {keys.GAME + i: save.game.name for i, save in library.saves(binned=True).items()}
    binned |= {keys.DUNGEON + i: each.name for i, each in library.dungeons(binned=True).items()}
    rows, when = [], library.settings.binned_at
    for key, name in sorted(binned.items(), key=lambda pair: -when.get(pair[0], 0)):
        back = button("Put back", put_back, key, aria_label=f"Put back {name}")
        erase = button("Delete for good", safekeeping.ask_to_discard, key, look="quiet.danger")
        day = bin.binned_on(library, key, to_the_minute=True)
        about = hint("Game" if key.startswith(keys.GAME) else "Dungeon", day and f", binned {day}")
        rows.append(tag("li", tag("div.name", tag("b", name), about), back, erase))
    return bool(rows) and tag("section.panel.stack", tag("h2", "The bin"), tag("ul.list", rows))
