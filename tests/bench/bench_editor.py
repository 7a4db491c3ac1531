"""A keystroke in the editor, from the input event to the new layout, in dungeons of each shape."""

import statistics
from dataclasses import replace

from bench.harness import at_most
from browser.driving import button, tap
from delveclock.rules.dungeon import Dungeon, Zone
from delveclock.rules.table import Row, Table
from delveclock.rules.validator import MOST_DUNGEON_CHARACTERS, size_of
from delveclock.storage.library import Library
from keyed import maze
from roomless import SAMPLE

TYPE = """async (field, [endings, append]) => {
    const times = [], start = append ? field.value : "";
    field.focus();
    for (const ending of endings) {
        field.value = start + ending;
        document.body.offsetHeight;
        await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
        const began = performance.now();
        field.dispatchEvent(new InputEvent("input", { bubbles: true }));
        document.body.offsetHeight;
        times.push(performance.now() - began);
    }
    if (field.ariaInvalid) throw new Error("The edit was refused.");
    return times;
}"""
WORDS = [" and more of them"[:length] for length in range(2, 17)], True
NUMBERS = [str(number) for number in range(2, 17)], False
OVERLAPS = [f"3-{5_000 + number}" for number in range(15)], False
SMALL_DICE = [f"d{sides}" for sides in range(2, 17)], False


def at_the_limit(make):
    """The largest dungeon of this shape that leaves room for a few words."""
    size, step = 0, 2**19
    while step:
        size += step * (size_of(make(size + step)) < MOST_DUNGEON_CHARACTERS - 3_000)
        step //= 2
    return make(size)


def one_table(rows, die=""):
    return Dungeon(tables=(Table(1, "Beasts", tuple(rows), die=die),))


def weighted(size):
    return one_table(Row(f"1d6 rats {n:04}") for n in range(size))


def referring(size):
    return one_table(Row(f"{n:04} [[Beasts]]") for n in range(size))


def ranged(size):
    return one_table((Row(f"1d6 rats {n}", low=n, high=n) for n in range(1, size + 1)), f"1d{size}")


def many_tables(size):
    def rows(n):
        return replace(SAMPLE.tables[0].rows[0], id=0), Row(
            f"Clerk {n}, and {'[[Beasts]]' if n % 6 == 1 else 'a bell'}"
        )

    tables = [Table(n, f"Level {n}", rows(n)) for n in range(2, size + 2)]
    zones = tuple(Zone(table.id, table.name, table.id) for table in tables[:50])
    return Dungeon(zones=zones, tables=(Table(1, "Beasts", rows(1)), *tables))


def long_notes(size):
    return Dungeon(notes=(SAMPLE.notes * (size // len(SAMPLE.notes) + 1))[:size])


def shapes():
    """Each with the fields to type in: those of its own page, and those of its first table."""
    row, name = ("Row 2", WORDS), ("Table name", WORDS)
    notes, weight = ("Notes", WORDS), ("Weight of row 2", NUMBERS)
    yield "the sample", SAMPLE, 25, [notes], [row, weight, name]
    yield "10,000 weighted rows", weighted(10_000), 100, [notes], [row, weight, name]
    ranges = [("Range of row 2", NUMBERS), ("Range of row 3", OVERLAPS), ("Die", SMALL_DICE)]
    yield "5,000 ranged rows", ranged(5_000), 100, [], [row, *ranges]
    yield "9,000 references", referring(9_000), 100, [], [("Table name", NUMBERS)]
    yield "800 linked tables", many_tables(800), 100, [notes], [row, name]
    yield "notes alone", at_the_limit(long_notes), 100, [notes], []


def timed(page, shape, limit, fields):
    for label, typing in fields:
        times = page.get_by_label(label, exact=True).evaluate(TYPE, typing)
        measure, worst = f"Editor keystroke, {shape}: {label}", f"worst {max(times):.0f} ms"
        yield at_most(measure, statistics.median(times), limit, baseline=worst)


def bench_keystroke(lab):
    for shape, dungeon, limit, on_its_page, in_a_table in shapes():
        library = Library(saves := {})
        library.add_dungeon(replace(dungeon, name="Timed", identity=0))
        library.documents.flush()
        with lab.table(saves) as page:
            tap(page, "Dungeons", "Edit Timed")
            yield from timed(page, shape, limit, on_its_page)
            if in_a_table:
                button(page, dungeon.tables[0].name).tap()
                yield from timed(page, shape, limit, in_a_table)


def bench_keystroke_in_a_key(lab):
    for rooms, limit in ((20, 25), (1_000, 100)):
        library = Library(saves := {})
        library.add_dungeon(maze(rooms))
        library.documents.flush()
        with lab.table(saves) as page:
            tap(page, "Dungeons", "Edit Maze", "Key and map")
            yield from timed(page, f"{rooms:,} rooms", 25, [("Exits", NUMBERS)])
            tap(page, "2 Hall 2")
            yield from timed(page, f"{rooms:,} rooms", limit, [("Read aloud", WORDS)])
