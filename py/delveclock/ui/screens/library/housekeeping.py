"""What games and dungeons have in common: a name, a copy, and the bin."""

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.storage import keys
from delveclock.ui import safekeeping
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import Handler, name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import Form, button


def new_name(tap: Tap) -> str:
    if name := tap.fields["name"].strip():
        return name
    raise RuleError("Type a name first.")


@on_tap
def delete(session: Session, tap: Tap) -> None:
    session.library.delete(tap.arg)
    session.close()
    session.say("Moved to the bin.", restore=Tap(name_of(restore), tap.arg))


@on_tap
def restore(session: Session, tap: Tap) -> None:
    session.library.restore(tap.arg)


def controls(
    session: Session, prefix: str, thing_id: str, name: str, rename: Handler, duplicate: Handler
) -> Child:
    form = Form(session, rename, thing_id)
    return form(form.text("Name", "name", name), form.submit("Rename")), tag(
        "div.row.even",
        button("Duplicate", duplicate, thing_id, symbol="i-copy"),
        button("Delete", delete, prefix + thing_id, symbol="i-trash", look="danger"),
    )


def bin_panel(session: Session) -> Markup | None:
    library = session.library
    binned = {keys.GAME + i: save.game.name for i, save in library.saves(binned=True).items()}
    binned |= {keys.DUNGEON + i: each.name for i, each in library.dungeons(binned=True).items()}
    rows = [
        tag(
            "li",
            tag("div.name", name),
            button("Put back", restore, key, aria_label=f"Put back {name}"),
            button("Delete for good", safekeeping.discard, key, look="quiet.danger"),
        )
        for key, name in binned.items()
    ]
    return tag("section.panel.stack", tag("h2", "The bin"), tag("ul.list", rows)) if rows else None
