"""What the editor's pages are made of: fields that save as they are typed, and paged lists."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from delveclock.authoring.lines import Line
from delveclock.rules.phrases import shortened
from delveclock.rules.table import Table
from delveclock.rules.wear import Wear
from delveclock.storage.drafts import draft_key
from delveclock.ui.kit.fields import control, select
from delveclock.ui.kit.html import Attribute, Child, icon, tag
from delveclock.ui.kit.registry import Target, name_of
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button, icon_button, pager
from delveclock.ui.screens.editor import edits, lines
from delveclock.ui.screens.editor.position import PAGE_SIZES, position_of
from delveclock.ui.screens.editor.shown import shown

_LONGEST_GROWING = 3_000  # characters; a longer text scrolls in its field


class Page:
    """One drawing of the editor."""

    def __init__(self, session: Session) -> None:
        self.session, self.at, self.region = session, position_of(session), session.canvas.region
        self.dungeon = edits.open_dungeon(session)
        self.wear = session.save.game.wear.get(self.at.dungeon) or Wear()
        self._drafts = session.drafts.under(edits.drafts_key(session))
        self._reasons: list[Markup] = []

    def ink(
        self,
        label: str,
        name: str,
        saved: str,
        does: Target = lines.type_in,
        look: str = "",
        **more: Any,
    ) -> Markup:
        """With `rows`, it is as tall as its text: the style sheet lays a hidden copy behind it."""
        value, reason = (
            self._drafts.get(draft_key(name, "text")),
            self._drafts.get(draft_key(name, "reason")),
        )
        more |= {
            "id": f"edit-{name}",
            "aria_label": label,
            "data_change": name_of(edits.leave_field),
        }
        if value is None or not reason:  # a very long draft does not outlast a reload
            value = saved
        else:
            more |= {"aria_invalid": "true", "aria_describedby": f"reason-{name}"}
            stands = f" For now it stays “{shortened(saved, 30)}”." if saved else ""
            why = warning(reason + stands, id=f"reason-{name}", role="status")
            self._reasons.append(
                tag("div.reason", why, button("Discard", edits.discard_draft, name, look="quiet"))
            )
        if "rows" not in more:
            return control(value, does, name, f"ink.{look}", live=True, **more)
        grows = len(value) <= _LONGEST_GROWING
        more["rows"] = 1 if grows else 14
        area = control(value, does, name, "ink", live=True, **more)
        text = value or more.get("placeholder", "")
        return tag(f"div.growing.{look}", area, data_text=grows and text)

    def name(self, line: Line) -> Markup:
        name = self.ink(
            f"Name of {line.noun}",
            f"{line.part.id}_name",
            line.part.name,
            rows=1,
            placeholder="Name it",
        )
        return self.region(f"div#name-{line.part.id}.name", name)

    def reasons(self) -> list[Markup]:
        """Why the fields drawn since the last call hold drafts."""
        reasons, self._reasons = self._reasons, []
        return reasons

    def listed(
        self,
        listing: str,
        draw: Callable[[Line], Child],
        table: Table | None = None,
        look: str = "",
    ) -> Child:
        """This page of a list. Each line is patched alone."""
        among = shown(self.session, Line(self.dungeon, table, listing, 0))
        total, size = len(among), PAGE_SIZES[listing]
        on_page, pages = pager(total, size, self.at.page(listing), lines.turn_page, listing + " {}")
        drawn = [
            self.region(
                f"li#line-{listing}-{i % size}", draw(Line(self.dungeon, table, listing, among[i]))
            )
            for i in on_page
        ]
        far = total > 3 * size and _page_chooser(listing, total, on_page.start // size)
        return bool(drawn) and (tag(f"ol.entries.{look or listing}", drawn), pages, far)

    def tools(self, line: Line, own: Callable[[Line], Child] = lambda _: None) -> Iterator[Child]:
        """A line's tools, if they are out, after their button and the reasons for its drafts."""
        part_id, is_open = line.part.id, self.at.opened == line.part.id
        more = {"aria_expanded": str(is_open).lower(), "id": f"edit-{part_id}_tools"}
        yield icon_button(
            f"Tools for {line.noun}", lines.toggle_tools, part_id, "i-ellipsis", **more
        )
        yield self.reasons()
        if is_open:
            moves, among = [], shown(self.session, line)
            nth = bisect_left(among, line.position)
            for way, to, symbol in (
                ("up", nth - 1, "i-arrow-up"),
                ("down", nth + 1, "i-arrow-down"),
            ):
                stuck = not 0 <= to < len(among)
                moves.append(
                    button(
                        f"Move {way}",
                        lines.move,
                        f"{part_id} {line.position if stuck else among[to]}",
                        symbol,
                        disabled=stuck,
                        id=f"edit-{way}",
                    )
                )
            remove = button("Remove", lines.remove, part_id, "i-trash-2", "danger")
            yield tag("div.row.line-tools", moves, own(line), remove)


@lru_cache(maxsize=8)
def _page_chooser(listing: str, total: int, page: int) -> Markup:
    size = PAGE_SIZES[listing]
    pages = {
        str(at // size): f"{at + 1:,}–{min(at + size, total):,}" for at in range(0, total, size)
    }
    return select(f"Go to {listing}", pages, page, lines.turn_page, listing, "far")


@lru_cache(maxsize=64)
def chooser(
    label: str,
    choices: tuple[tuple[int, str], ...],
    chosen: int,
    does: Target,
    arg: int,
    look: str = "",
) -> Markup:
    """Of parts, by their ids."""
    return select(label, {str(part): name for part, name in choices}, chosen, does, arg, look)


def adder(label: str, listing: str, index: int, look: str = "quiet") -> Markup:
    return button(label, lines.add, f"{listing} {index}", "i-plus", look)


def warning(text: str, **attributes: Attribute) -> Markup:
    return tag("p.flag", icon("i-triangle-alert"), tag("span", text), **attributes)


def chapter(title: str, name: str, *children: Child, tools: Child = None) -> Markup:
    heading = tag("h2", title, id=f"edit-{name}", tabindex=-1)
    return tag("section.chapter", tag("div.heading", heading, tools), children)
