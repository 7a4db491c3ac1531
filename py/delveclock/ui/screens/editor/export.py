"""Export, in a module of its own so that the file formats load only when it is tapped."""

from delveclock.formats.dungeon_file import write_dungeon
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap


@on_tap
def download(session: Session, tap: Tap) -> None:
    """The arg is a dungeon's id."""
    dungeon = session.stored_dungeon(tap.arg)
    session.download(f"{dungeon.name or 'Dungeon'}.md", write_dungeon(dungeon), "text/markdown")
