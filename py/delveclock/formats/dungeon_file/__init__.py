"""A dungeon as one Markdown file, which a person can edit and import again."""

from delveclock.formats.dungeon_file.reader import is_dungeon_file, read_dungeon_file
from delveclock.formats.dungeon_file.writer import write_dungeon

__all__ = ["is_dungeon_file", "read_dungeon_file", "write_dungeon"]
