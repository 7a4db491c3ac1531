"""The dungeon's own words, and its cover, which is out of sight until it is used."""

from dataclasses import replace
from typing import Any

from delveclock.ui.kit.fields import labelled
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button
from delveclock.ui.screens.editor.edits import edit, on_typing
from delveclock.ui.screens.editor.page import Page
from delveclock.ui.screens.editor.position import COVER, position_of, show

_EXAMPLES = {
    "blurb": "One line to make a referee want to run it",
    "author": "Who wrote it",
    "licence": "Such as CC BY 4.0",
}


@on_typing
def type_words(session: Session, tap: Tap) -> None:
    words: dict[str, Any] = {tap.arg: tap.value if tap.arg == "notes" else tap.value.strip()}
    what = "Dungeon name" if tap.arg == "name" else tap.arg.capitalize()
    edit(session, what, lambda d: replace(d, **words), tap.arg)
    if tap.arg in _EXAMPLES:  # it must not fold away as its last letter is deleted
        show(session, position_of(session)._replace(opened=COVER))


@on_tap
def unfold(session: Session, tap: Tap) -> None:
    show(session, position_of(session)._replace(opened=COVER), "blurb")


def draw(page: Page) -> Child:
    saved = {name: getattr(page.dungeon, name) for name in _EXAMPLES}
    if page.at.opened != COVER and not any(saved.values()):
        return button("Add an author, licence or blurb", unfold, "", "i-plus", "quiet")
    fields = [
        labelled(
            name.capitalize(),
            page.ink(name.capitalize(), name, saved[name], type_words, rows=1, placeholder=example),
            name,
        )
        for name, example in _EXAMPLES.items()
    ]
    return tag("div.cover", fields), page.reasons()
