"""The list of keyboard shortcuts."""

from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import sheet
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import section
from delveclock.ui.screens.table.pad import shortcuts

_AT_THE_TABLE = {
    "E": "Enter, or end the encounter",
    "U": "Undo (also Ctrl or ⌘ Z)",
    "Y": "Redo (also with Shift)",
    "T": "Travel or wait",
    "L": "Light a torch",
    "D": "Roll dice or a table",
    "J": "Jot a note",
    "H": "Set by hand",
    "?": "This list",
}
_AT_THE_KEYPAD = {
    "1 to 9": "That face",
    "0": "10",
    "Q to P": "11 to 20, along the row",
    "A": "Roll it for me",
    "Esc": "Cancel",
}


@sheet
def draw(session: Session, arg: str) -> tuple[str, Child]:
    actions = session.procedure.actions
    keys = shortcuts(actions)
    groups = {
        "Actions": {keys[action.id].upper(): action.label for action in actions},
        "At the Table": _AT_THE_TABLE,
        "At the keypad": _AT_THE_KEYPAD,
    }
    return "Keyboard shortcuts", [
        section(
            title,
            tag(
                "dl.keys",
                (
                    tag("div", tag("dt", tag("kbd", key)), tag("dd", does))
                    for key, does in listed.items()
                ),
                tabindex=0,
            ),
        )
        for title, listed in groups.items()
    ]
