"""A recap as Markdown, in which users' text stays text."""

import re
from collections.abc import Iterator

from delveclock.rules.printable import printable_line
from delveclock.views.recap.telling import Recap
from delveclock.views.recap.timeline import text_lines

# Markup anywhere, a list's or a rule's opening, and what a site would turn into a link or a ping.
_SPECIAL = re.compile(
    r"[\\`*_\[\]<>#|~&$@]|(?<==)=|(?<=%)%|^[-+=]|:(?=\S)|(?<=www)\.", re.IGNORECASE
)
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escaped(text: str) -> str:
    words = " ".join(printable_line(text).split())
    return _NUMBERED.sub(r"\1\\\2", _SPECIAL.sub(r"\\\g<0>", words))


def markdown(recap: Recap) -> str:
    return "\n\n".join(filter(None, _blocks(recap))) + "\n"


def _blocks(recap: Recap) -> Iterator[str]:
    yield f"# {escaped(recap.title)}"
    yield recap.note
    yield "\n".join(f"- **{name}:** {figure}" for name, figure in recap.tally.items())
    for title, points in recap.charts.items():
        yield f"## {title}"
        yield "\n".join(("```", *text_lines(points), "```"))
    for title, things in recap.treasure.items():
        if things:
            yield f"## {title}"
            yield "\n".join(f"- {escaped(thing)}" for thing in things)
    yield "## What happened"
    yield "\n".join(
        f"- {line.time and f'**{line.time}** '}{escaped(line.text)}" for line in recap.story
    )
