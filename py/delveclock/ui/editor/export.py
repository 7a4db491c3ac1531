"""Export, in a module of its own so that the file formats load only when it is tapped."""

from delveclock.formats.dungeon_file import write_dungeon
from delveclock.ui.desk import Desk
from delveclock.ui.messages import Tap
from delveclock.ui.registry import on_tap


@on_tap
def download(desk: Desk, tap: Tap) -> None:
    """The arg is a dungeon's id."""
    dungeon = desk.stored_dungeon(tap.arg)
    desk.download(f"{dungeon.name or 'Dungeon'}.md", write_dungeon(dungeon), "text/markdown")
