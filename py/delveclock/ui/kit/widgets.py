"""Buttons, fields and forms, and the few taps that they all share."""

from collections.abc import Iterable, Mapping

from markupsafe import Markup

from delveclock.rules.errors import RuleError
from delveclock.ui.kit.html import Attribute, Child, icon, tag
from delveclock.ui.kit.registry import Target, name_of, on_tap
from delveclock.ui.kit.session import Session, draft_key
from delveclock.ui.kit.taps import Tap

Options = Mapping[str, str] | Iterable[str]  # value -> label, or labels that are their own values


@on_tap
def go(session: Session, tap: Tap) -> None:
    screen, _, arg = tap.arg.partition(" ")
    session.go(screen, arg)


@on_tap
def open_sheet(session: Session, tap: Tap) -> None:
    sheet, _, arg = tap.arg.partition(" ")
    session.open(sheet, arg)


@on_tap
def close_sheet(session: Session, tap: Tap) -> None:
    session.close()


@on_tap
def keep_draft(session: Session, tap: Tap) -> None:
    session.set_draft(tap.arg, tap.value)


@on_tap
def switch_setting(session: Session, tap: Tap) -> None:
    name = tap.arg.removeprefix("!")
    session.change_settings(**{name: bool(tap.value) == (name == tap.arg)})


def whole_number(text: str, what: str) -> int:
    """A number as people type it: 1200, 1,200 or 1 200."""
    head, *groups = text.strip().replace(",", " ").split() or [""]
    digits = head + "".join(groups)
    if not digits.isdecimal() or len(digits) > 15 or any(len(group) != 3 for group in groups):
        raise RuleError(f"{what} must be a whole number, such as 12.")
    return int(digits)


def button(
    label: Child,
    does: Target,
    arg: str | int = "",
    *,
    symbol: str = "",
    look: str = "",
    **attributes: Attribute,
) -> Markup:
    """`look` is classes: primary, quiet, danger, stacked."""
    return tag(
        f"button.{look}",
        symbol and icon(symbol),
        label and tag("span", label),
        type="button",
        data_tap=name_of(does),
        data_arg=str(arg) or None,
        **attributes,
    )


def icon_button(
    label: str, does: Target, arg: str | int, symbol: str, **attributes: Attribute
) -> Markup:
    attributes |= {"aria_label": label, "title": label}
    return button("", does, arg, symbol=symbol, look="quiet.square", **attributes)


def to(target: Target, arg: str | int = "") -> str:
    """The arg of a `go` or `open_sheet` button."""
    return f"{name_of(target)} {arg}".rstrip()


def options(choices: Options, chosen: str) -> list[Markup]:
    pairs = choices.items() if isinstance(choices, Mapping) else ((c, c) for c in choices)
    return [tag("option", label, value=value, selected=value == chosen) for value, label in pairs]


def labelled(label: str, control: Markup, look: str = "") -> Markup:
    return tag(f"label.field.{look}", tag("span", label), control)


def select(
    label: str, choices: Options, chosen: str, does: Target, arg: str | int = "", look: str = ""
) -> Markup:
    """Acts as soon as it changes."""
    control = tag(
        "select",
        options(choices, chosen),
        aria_label=label,
        data_change=name_of(does),
        data_arg=str(arg) or None,
    )
    return labelled(label, control, look)


def entry(
    label: str,
    value: str | int,
    does: Target,
    arg: str | int = "",
    look: str = "",
    **attributes: Attribute,
) -> Markup:
    """A field that acts when it is left, or on Enter."""
    attributes |= {"data_change": name_of(does), "data_arg": str(arg) or None}
    numeric = "numeric" if isinstance(value, int) else None
    attributes = {"inputmode": numeric, "autocomplete": "off"} | attributes
    return labelled(label, tag("input", value=value, **attributes), look)


def switch(label: str, on: bool, does: Target, arg: str | int = "") -> Markup:
    box = tag("input", type="checkbox", checked=on, data_change=name_of(does), data_arg=str(arg))
    return tag("label.switch", box, tag("span", label))


def setting_switch(session: Session, label: str, setting: str) -> Markup:
    """A leading ! shows the setting turned round."""
    on = getattr(session.settings, setting.removeprefix("!")) != setting.startswith("!")
    return switch(label, on, switch_setting, setting)


def stepper(noun: str, value: int, does: Target, arg: str = "", low: int = 0) -> Markup:
    """Minus and plus, each sending `arg` followed by the new value."""
    return tag(
        "div.stepper",
        icon_button(f"Lower {noun}", does, f"{arg}{value - 1}", "i-minus", disabled=value <= low),
        tag("b", value),
        icon_button(f"Increase {noun}", does, f"{arg}{value + 1}", "i-plus"),
    )


def pager(total: int, size: int, page: int, does: Target, arg: str) -> tuple[range, Child]:
    """The items on this page, and buttons that send `arg` with another page in place of {}."""
    last = max(total - 1, 0) // size
    page = min(max(page, 0), last)
    shown = range(page * size, min((page + 1) * size, total))
    return shown, last > 0 and tag(
        "div.row.pager",
        button("Previous", does, arg.replace("{}", str(page - 1)), disabled=page == 0),
        tag("span", f"{shown.start + 1:,}–{shown.stop:,} of {total:,}"),
        button("Next", does, arg.replace("{}", str(page + 1)), disabled=page == last),
    )


class Form:
    """A form whose half-typed fields survive a redraw or a reload, until it is accepted."""

    def __init__(self, session: Session, does: Target, arg: str | int = "") -> None:
        self._session, self._does, self._arg = session, name_of(does), str(arg)

    def __call__(self, *children: Child, look: str = "row") -> Markup:
        return tag(f"form.{look}", children, data_submit=self._does, data_arg=self._arg or None)

    def _drafted(self, name: str, default: str) -> tuple[str, dict[str, Attribute]]:
        key = draft_key(self._does, self._arg, name)
        wiring: dict[str, Attribute] = {"name": name, "data_input": name_of(keep_draft)}
        return self._session.draft(key, default), wiring | {"data_arg": key}

    def text(
        self, label: str, name: str, default: str = "", look: str = "", **attributes: Attribute
    ) -> Markup:
        value, wiring = self._drafted(name, default)
        return labelled(
            label, tag("input", value=value, autocomplete="off", **wiring | attributes), look
        )

    def number(self, label: str, name: str, default: str = "") -> Markup:
        return self.text(label, name, default, "narrow", inputmode="numeric")

    def lines(self, label: str, name: str, default: str = "", **attributes: Attribute) -> Markup:
        value, wiring = self._drafted(name, default)
        # A browser drops the first line break in a textarea.
        return labelled(label, tag("textarea", "\n", value, **{"rows": 3} | wiring | attributes))

    def select(self, label: str, name: str, choices: Options, default: str = "") -> Markup:
        value, wiring = self._drafted(name, default)
        return labelled(label, tag("select", options(choices, value), aria_label=label, **wiring))

    def switch(self, label: str, name: str) -> Markup:
        value, wiring = self._drafted(name, "")
        box = tag("input", type="checkbox", checked=bool(value), value="1", **wiring)
        return tag("label.switch", box, tag("span", label))

    def submit(self, label: str, look: str = "primary") -> Markup:
        return tag(f"button.{look}", label, type="submit")


def section(title: str, *children: Child) -> Markup:
    """A titled part of a sheet."""
    return tag("section.stack", tag("h3", title), children)


def hint(*children: Child) -> Markup:
    return tag("p.hint", children)
