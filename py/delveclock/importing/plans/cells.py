"""Sets of 10 ft cells, as x and y, with y growing southward."""

from collections.abc import Iterable, Iterator, Set

from delveclock.rules.errors import LimitError
from delveclock.rules.rooms import Compass

Cell = tuple[int, int]
STEPS: dict[Compass, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
HEADINGS = {step: point for point, step in STEPS.items()}
MOST_CELLS = 50_000


def check_cells(number: int) -> None:
    if number > MOST_CELLS:
        raise LimitError(f"A floor plan holds at most {MOST_CELLS:,} squares of floor.")


def moved(cell: Cell, step: Cell, times: int = 1) -> Cell:
    return cell[0] + step[0] * times, cell[1] + step[1] * times


def beside(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)


def covered(x: int, y: int, width: int, height: int) -> list[Cell]:
    return [(x + across, y + down) for down in range(height) for across in range(width)]


def distances(start: Cell, within: Set[Cell]) -> dict[Cell, int]:
    """The steps to each cell that can be reached, the nearest first."""
    steps, queue = {start: 0}, [start]
    for cell in queue:
        for near in beside(cell):
            if near in within and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def patches(cells: Set[Cell]) -> Iterator[list[Cell]]:
    """The connected parts."""
    seen = set[Cell]()
    for cell in sorted(cells):
        if cell not in seen:
            seen.update(patch := list(distances(cell, cells)))
            yield patch


def rectangles(cells: Iterable[Cell]) -> tuple[int, ...]:
    """The same floor as a `Room.plan`."""
    left, plan = set(cells), list[int]()
    for y, x in sorted((y, x) for x, y in left):
        if (x, y) not in left:
            continue
        width = height = 1
        while (x + width, y) in left:
            width += 1
        while all((x + across, y + height) in left for across in range(width)):
            height += 1
        left.difference_update(covered(x, y, width, height))
        plan += x, y, width, height
    return tuple(plan)
