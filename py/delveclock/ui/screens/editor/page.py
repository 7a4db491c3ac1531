"""What the editor's pages are made of: fields that save as they are typed, and paged lists."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from markupsafe import Markup

from delveclock.rules.errors import DelveclockError
from delveclock.ui.kit.html import Attribute, Child, icon, tag
from delveclock.ui.kit.registry import Target, name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import button, icon_button, pager, select
from delveclock.ui.screens.editor.drafts import Draft
from delveclock.ui.screens.editor.history import drafts_of, history_of
from delveclock.ui.screens.editor.view import PAGE_SIZES, show, view_of
from delveclock.views.wording import shortened

_LONGEST_GROWING = 3_000  # characters; a longer text scrolls in its field


@contextmanager
def typed(session: Session, tap: Tap) -> Iterator[str]:
    """What the field holds. If the edit made with it is refused, it is kept as a draft."""
    drafts_of(session).drop(f"{tap.arg}|")
    try:
        yield tap.value
    except DelveclockError as error:
        drafts_of(session).keep(tap.arg, Draft(tap.value, str(error)))


def focus(session: Session, name: str) -> None:
    session.order("focus", id=f"edit-{name}")


@on_tap
def leave_field(session: Session, tap: Tap) -> None:
    history_of(session).typing = None


@on_tap
def discard_draft(session: Session, tap: Tap) -> None:
    drafts_of(session).drop(f"{tap.arg}|")
    focus(session, tap.arg)


@on_tap
def turn_page(session: Session, tap: Tap) -> None:
    """To the page in the arg, or else to the one chosen."""
    part, _, page = tap.arg.partition(" ")
    show(session, view_of(session).turned_to(part, int(page or tap.value)))
    if page:  # arrow keys in the chooser must not lose it
        focus(session, part)


@on_tap
def toggle_tools(session: Session, tap: Tap) -> None:
    view = view_of(session)
    show(session, view.with_tools() if view.opened == tap.arg else view.with_tools(tap.arg))


class Page:
    """One drawing of the editor."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.view = view_of(session)
        self.dungeon = history_of(session).dungeon
        self.drafts = drafts_of(session).all()
        self.region = session.canvas.region
        self._reasons: list[Markup] = []

    def _wired(
        self, label: str, field: str, saved: str, does: Target
    ) -> tuple[str, dict[str, Attribute]]:
        draft = self.drafts.get(field)
        if draft:
            self._reasons.append(_reason(field, draft, saved))
        return draft.text if draft else saved, {
            "id": f"edit-{field}",
            "aria_label": label,
            "data_input": name_of(does),
            "data_change": name_of(leave_field),
            "data_arg": field,
            "aria_invalid": draft and "true",
            "aria_describedby": draft and f"reason-{field}",
        }

    def line(
        self, label: str, field: str, saved: str, does: Target, look: str = "", **more: Attribute
    ) -> Markup:
        value, wiring = self._wired(label, field, saved, does)
        return tag(f"input.ink.{look}", value=value, autocomplete="off", **wiring | more)

    def lines(
        self, label: str, field: str, saved: str, does: Target, look: str = "", **more: Attribute
    ) -> Markup:
        """A field as tall as its text: the style sheet lays a hidden copy behind it."""
        value, wiring = self._wired(label, field, saved, does)
        grows = len(value) <= _LONGEST_GROWING
        # A browser drops the first line break in a textarea.
        area = tag("textarea.ink", "\n", value, rows=1 if grows else 14, **wiring | more)
        return tag(f"div.growing.{look}", area, data_text=grows and value)

    def reasons(self) -> list[Markup]:
        """Why the fields drawn since the last call hold drafts."""
        reasons, self._reasons = self._reasons, []
        return reasons

    def paged(self, part: str, total: int, line: Callable[[int], Child], look: str = "") -> Child:
        """The lines of this page of a list. Each is patched alone."""
        size = PAGE_SIZES[part]
        shown, pages = pager(total, size, self.view.page(part), turn_page, part + " {}")
        lines = [self.region(f"li#line-{part}-{i - shown.start}", line(i)) for i in shown]
        far = total > 3 * size and _page_chooser(part, total, shown.start // size)
        return [bool(lines) and tag(f"ol.entries.{look}", lines), pages, far]

    def tools_button(self, noun: str, line: str) -> Markup:
        opened = str(self.view.opened == line).lower()
        label, name = f"Tools for {noun}", f"edit-{line}-tools"
        return icon_button(label, toggle_tools, line, "i-ellipsis", aria_expanded=opened, id=name)


@lru_cache(maxsize=8)
def _page_chooser(part: str, total: int, page: int) -> Markup:
    size = PAGE_SIZES[part]
    starts = enumerate(range(0, total, size))
    pages = {str(n): f"{start + 1:,}–{min(start + size, total):,}" for n, start in starts}
    return select(f"Go to {part}", pages, str(page), turn_page, part, "far")


def _reason(field: str, draft: Draft, saved: str) -> Markup:
    stands = f" For now it stays “{shortened(saved, 30)}”." if saved else ""
    return tag(
        "div.reason",
        warning(draft.reason + stands, id=f"reason-{field}", role="status"),
        button("Discard", discard_draft, field, look="quiet"),
    )


def warning(text: str, **attributes: Attribute) -> Markup:
    return tag("p.flag", icon("i-triangle-alert"), tag("span", text), **attributes)


def chapter(title: str, name: str, *children: Child, tools: Child = None) -> Markup:
    heading = tag("h2", title, id=f"edit-{name}", tabindex=-1)
    return tag("section.chapter", tag("div.heading", heading, tools), children)


def move_buttons(does: Target, line: str, index: int, total: int) -> Child:
    """Each sends the line and the index that it should have."""
    return [
        button(
            f"Move {way}",
            does,
            f"{line} {to}",
            symbol=symbol,
            disabled=not 0 <= to < total,
            id=f"edit-{way}",
        )
        for way, to, symbol in (
            ("up", index - 1, "i-arrow-up"),
            ("down", index + 1, "i-arrow-down"),
        )
    ]


def follow_move(session: Session, part: str, line: str, index: int, to: int, total: int) -> None:
    """The tools stay with the line that moved, and the focus with a button that still works."""
    show(session, view_of(session).showing(part, to).with_tools(line))
    focus(session, "down" if to == 0 or index < to < total - 1 else "up")
