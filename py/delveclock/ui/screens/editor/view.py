"""Where the referee is in the editor. It is kept in the screen's arg, so it outlasts a reload."""

from typing import NamedTuple

from delveclock.ui.kit.session import Place, Session

EDITOR = "editor.screen.draw"
PAGE_SIZES = {"rows": 25, "reserve": 10, "zones": 12, "piles": 12, "tables": 30}


class View(NamedTuple):
    dungeon: str
    table: int = 0  # 0 for the dungeon's own page
    opened: str = "-"  # the line whose tools are out, such as rows-3
    pages: tuple[int, ...] = (0,) * len(PAGE_SIZES)

    @property
    def arg(self) -> str:
        if self == View(self.dungeon):
            return self.dungeon
        return " ".join(map(str, (self.dungeon, self.table, self.opened, *self.pages)))

    def page(self, part: str) -> int:
        return self.pages[list(PAGE_SIZES).index(part)]

    def turned_to(self, part: str, page: int) -> "View":
        pages = (page if each == part else self.page(each) for each in PAGE_SIZES)
        return self._replace(pages=tuple(pages))

    def showing(self, part: str, index: int) -> "View":
        return self.turned_to(part, index // PAGE_SIZES[part])

    def with_tools(self, line: str = "-") -> "View":
        return self._replace(opened=line)


def view_of(session: Session) -> View:
    return read_view(session.place.arg)


def read_view(arg: str) -> View:
    dungeon_id, *rest = arg.split(" ")
    if len(rest) != 2 + len(PAGE_SIZES):
        return View(dungeon_id)
    table, opened, *pages = rest
    return View(dungeon_id, int(table), opened, tuple(map(int, pages)))


def show(session: Session, view: View) -> None:
    """Scrolls to the top only on coming to another table, or to the dungeon's page."""
    if session.place.screen == EDITOR and view_of(session)[:2] == view[:2]:
        session.place = Place(EDITOR, view.arg)
    else:
        session.go(EDITOR, view.arg)
