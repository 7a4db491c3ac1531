"""The editor's fields, drawn from the sheet. Each reports every keystroke."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from delveclock.ui.kit.html import Attribute, Child, join, tag
from delveclock.ui.kit.registry import name_of
from delveclock.ui.kit.widgets import hint, icon_button, labelled, options
from delveclock.ui.screens.house_rules import editing, fields
from delveclock.ui.screens.house_rules.draft import Row
from delveclock.ui.screens.house_rules.fields import Field

Frozen = tuple[tuple[str, str], ...]  # a row's items, which a cache can hold

# Fields that mean something only for these results.
_ONLY_FOR = {"tier": ("encounter", "omen"), "only": ("duration",)}


def control(field: Field, row: Row, where: str) -> Markup:
    value = row.get(field.name, "")
    wiring: dict[str, Attribute] = {
        "data_input": name_of(editing.edit),
        "data_arg": f"{where} {field.name}",
    }
    if field.read is fields.switched:
        box = tag("input", type="checkbox", checked=bool(value), **wiring)
        return tag("label.switch", box, tag("span", field.label))
    if field.choices:
        box = tag("select", options(field.choices, value), aria_label=field.label, **wiring)
        return labelled(field.label, box, f"is-{field.name}")
    # A phone's number pad has no minus sign.
    numeric = field.read is fields.number and field.name != "step"
    note_id = f"note-{field.name}" if field.note else None
    wiring |= {"inputmode": numeric and "numeric", "aria_describedby": note_id}
    box = tag("input", value=value, autocomplete="off", **wiring)
    drawn = labelled(field.label, box, f"is-{field.name}")
    return tag("div", drawn, tag("p.hint", field.note, id=note_id)) if note_id else drawn


def settings(wanted: Iterable[Field], row: Row) -> Child:
    typed: list[Markup] = []
    switches: list[Markup] = []
    for field in wanted:
        (switches if field.read is fields.switched else typed).append(
            control(field, row, "rules 0")
        )
    return tag("div.rule-fields", typed), tag("div", switches)


@lru_cache(maxsize=256)
def face(index: int, items: Frozen) -> Markup:
    row = dict(items)
    shown = (f for f in fields.FACE if row["outcome"] in _ONLY_FOR.get(f.name, (row["outcome"],)))
    return join(
        tag("b.numeral", index + 1, aria_hidden="true"),
        (control(field, row, f"faces {index}") for field in shown),
    )


@lru_cache(maxsize=64)
def action(index: int, items: Frozen, countdown: bool) -> Markup:
    row, number = dict(items), index + 1
    shown = (f for f in fields.ACTION if f.name != "lengths" or row[f.name] or not countdown)
    label, role, *costs = (control(field, row, f"actions {index}") for field in shown)
    return join(
        tag(
            "div.action-line",
            label,
            role,
            icon_button(
                f"Move action {number} up",
                editing.raise_action,
                row["id"],
                "i-arrow-up",
                disabled=index == 0,
            ),
            icon_button(f"Remove action {number}", editing.remove_action, row["id"], "i-trash-2"),
        ),
        tag("div.action-line", costs),
    )


def cost_note(countdown: bool) -> Markup:
    minutes = "are the least time that it takes" if countdown else "count toward the next roll"
    return hint(
        "The die steps first (down, with a minus), then come the rolls, 10 at most. "
        f"Minutes {minutes}. With Every at 3, only each third use has this cost."
    )
