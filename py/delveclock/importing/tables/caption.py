"""Finds a table's title, and the die that it states, in the lines above it."""

from delveclock.authoring.ranges import DIE, table_die
from delveclock.importing.tables import cues
from delveclock.importing.tables.lines import Line
from delveclock.importing.tables.markup import plain
from delveclock.importing.tables.unnumbered_grid import is_header

_LONGEST_TITLE = 80
_NEAR = 5  # lines, since a PDF may give each header cell its own


def is_title(text: str) -> bool:
    ends = text.endswith((".", "!", ",", ";", "`")) and not text.endswith("...")
    return 0 < len(text) <= _LONGEST_TITLE and not ends and not text.isdecimal()


def caption(above: list[Line]) -> tuple[str, str]:
    """The title and the die, either of which may be empty."""
    near = [(line.kind, plain(line.text[:300])) for line in reversed(above[-_NEAR:])]
    heading = next((line for line in reversed(above[-200:]) if line.kind == "heading"), None)
    title = plain(heading.text[:300]) if heading else ""
    befores = [text if is_title(text) else "" for _, text in near[1:]] + [""]
    for (kind, text), before in zip(near, befores, strict=False):
        if kind == "prose" and is_title(text) and (die := DIE.match(text)):
            name = text[die.end() :].strip()
            # "d6 Result" is the header of a table, whose title may be the line before.
            if before and (not name or is_header(name.split())):
                name = before
            return name.split(f" {die[0]} ")[0] or title, table_die(text)
        if kind == "heading" and (DIE.search(text) or text != near[0][1]):
            break
    if near and near[0][0] == "prose" and is_title(last := near[0][1]):
        instruction = last.lower().startswith("roll") or len(last.split()) > 6
        if befores[0] and (instruction or is_header(last.split())):
            last = befores[0]
        # Under a section's heading, a line that does not sound like a table's name is a remark.
        named = cues.TABLE_NAME.search(last) or cues.PLACE.search(last) or DIE.search(last)
        remark = instruction or (heading and heading.indent > 1 and not named)
        if not (title and remark) and not last.startswith("[["):
            title = last
    return title, table_die(title)
