"""Changing a dungeon from any screen, and telling the referee what that did to their games."""

from delveclock.authoring.house_rules import Sheet
from delveclock.formats.dungeon_document import Edit
from delveclock.formats.mapping import load_json
from delveclock.rules.dungeon import Dungeon
from delveclock.storage.drafts import draft_key
from delveclock.storage.editing import change_dungeon
from delveclock.ui.kit.session import Session
from delveclock.views.revision import loss_message


def change(
    session: Session, dungeon_id: str, new: Dungeon, edit: Edit, *, amend: bool = False
) -> Dungeon:
    revision = change_dungeon(session.library, dungeon_id, new, edit, amend=amend)
    if revision.losses:
        said = [session.message.text] if session.message else []
        session.say(" ".join([*said, loss_message(revision.losses)]), restorable=True)
    return revision.after


def rules_draft(session: Session, dungeon_id: str) -> Sheet | None:
    """The house rules that are being typed for this dungeon. The caller may change them."""
    sheet: Sheet | None = load_json(
        session.drafts.get(draft_key("house rules", dungeon_id), "null")
    )
    return sheet
