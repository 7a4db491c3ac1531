"""The list of keyboard shortcuts."""

from delveclock.ui.desk import Desk
from delveclock.ui.html import Child, tag
from delveclock.ui.registry import sheet
from delveclock.ui.table.pad import shortcuts
from delveclock.ui.widgets import section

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
def draw(desk: Desk, arg: str) -> tuple[str, Child]:
    actions = desk.procedure.actions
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
