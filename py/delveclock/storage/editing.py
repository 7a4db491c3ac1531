"""Changing a dungeon in the library. Every change, from wherever, is a step of its one history."""

from delveclock.authoring.revise import Revision, revise
from delveclock.formats.dungeon_document import (
    Edit,
    Kept,
    dungeon_in,
    mark_of,
    parts_of_dungeon,
    read_edits,
    write_edits,
)
from delveclock.formats.mapping import dump_json, load_json
from delveclock.formats.steps import History, note_of, take_step
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.errors import FormatError
from delveclock.rules.ids import Mint
from delveclock.storage import keys
from delveclock.storage.history import recorded, stepped
from delveclock.storage.library import Library

MOST_STEPS = 100


def history_of(library: Library, dungeon_id: str) -> History:
    """Storage has the newest steps of the dungeon last changed. This tab remembers its own too."""
    mark, documents = mark_of(dungeon_id, library.kept(dungeon_id).parts), library.documents
    written, own = documents.memory.get((keys.EDITS, dungeon_id), (None, None))
    known = written != documents.get(keys.EDITS) and documents.load(keys.EDITS, read_edits), own
    return next((edits[1] for edits in known if edits and edits[0] == mark), History())


def _store(library: Library, dungeon_id: str, kept: Kept, history: History) -> None:
    written = write_edits(edits := (mark_of(dungeon_id, kept.parts), history))
    library.put_kept(dungeon_id, kept)
    library.documents.remember((keys.EDITS, dungeon_id), (written, edits))
    library.documents.keep(keys.EDITS, written, read_edits, edits)


def preview(
    library: Library, dungeon_id: str, new: Dungeon, mint: Mint, *, update: bool
) -> Revision:
    games = (save.game for save in library.saves().values())
    return revise(library.kept(dungeon_id).dungeon, new, mint, dungeon_id, games, update=update)


def change_dungeon(
    library: Library,
    dungeon_id: str,
    new: Dungeon,
    edit: Edit,
    *,
    amend: bool = False,
    update: bool = False,
) -> Revision:
    """If it is refused, nothing has changed. `amend` makes it one step with the last."""
    kept, history = library.kept(dungeon_id), history_of(library, dungeon_id)
    revision = preview(library, dungeon_id, new, library.mint(dungeon_id), update=update)
    before, parts = kept.parts, parts_of_dungeon(revision.after)
    if parts != before:
        if amend and history.undo:
            edit = Edit(*note_of(history.undo[-1]))
            before, history = take_step(before, history.undo[-1]), History(history.undo[:-1])
        if parts != before:
            history = recorded(history, before, parts, dump_json(edit), MOST_STEPS)
        _store(library, dungeon_id, Kept(revision.after, parts, kept.standing), history)
    return revision


def step_dungeon(library: Library, dungeon_id: str, *, back: bool) -> Edit | None:
    """Ids come back with their parts, so games need nothing done. A damaged step ends the steps."""
    kept = library.kept(dungeon_id)
    try:
        history, parts = stepped(history_of(library, dungeon_id), kept.parts, back=back)
        dungeon = dungeon_in({name: load_json(text) for name, text in parts.items()})
    except FormatError:
        _store(library, dungeon_id, kept, History())
        return None
    _store(library, dungeon_id, Kept(dungeon, parts, kept.standing), history)
    return Edit(*note_of((history.redo if back else history.undo)[-1]))
