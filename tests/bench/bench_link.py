"""Links: their length, and the time to make and open one once its code has loaded."""

from dataclasses import replace
from random import Random
from statistics import median

from bench.harness import Row, at_most, ratio, show
from browser.driving import button, tap
from delveclock.formats.link import make_link
from link_samples import BASE, MANOR, lz_string_link
from roomless import SAMPLE

RUNS = 7
# A tap is answered inside its click. Reading a size then forces the layout.
TIME_CLICK = """(button) => {
    const start = performance.now();
    button.click();
    document.body.offsetHeight;
    return button.hasAttribute("data-pending") ? null : performance.now() - start;
}"""


def bench_link_length(lab):
    yield at_most("Link for 2,500 characters of rows", len(make_link(MANOR, BASE)), 2000, "chars")
    for name, dungeon in {"those rows": MANOR, "the sample": SAMPLE}.items():
        lengths = len(make_link(dungeon, BASE)), len(lz_string_link(dungeon))
        yield ratio(f"Link for {name}, beside lz-string", *lengths, 0.7, "chars")


def time_taps(page, dungeon, *, with_qr):
    """Each run has a dungeon of its own, so that nothing is answered from a cache."""

    def timed(name):
        return button(page, name).evaluate(TIME_CLICK)

    runs = []
    for run in range(RUNS + 1):
        name = f"{dungeon.name} {len(dungeon.tables)}.{run}"
        tap(page, "Dungeons")
        page.get_by_label("Paste a dungeon's link").fill(
            make_link(replace(dungeon, name=name, identity=0), BASE)
        )
        times = {"Open": timed("Open the link"), "Run": timed("Run this dungeon")}
        tap(page, "Dungeons")
        times["Make"] = timed(f"Share {name}")
        if with_qr:
            times["Draw the QR code of"] = timed("QR code")
        tap(page, "Close")
        runs.append(times)
    return {step: median(times[step] for times in runs[1:]) for step in runs[0]}


def huge_dungeon():
    words = " ".join(row.text for table in SAMPLE.tables for row in table.rows).split()
    pick = Random(1).choices
    rows = (SAMPLE.tables[0].rows * 167)[:1000]
    rows = tuple(replace(row, text=" ".join(pick(words, k=22)), id=0) for row in rows)
    return replace(SAMPLE, tables=(replace(SAMPLE.tables[0], rows=rows),), zones=(), tiers=())


def bench_link_speed(lab):
    page = lab.table()
    for step, ms in time_taps(page, MANOR, with_qr=True).items():
        yield at_most(f"{step} a link of 2,500 characters of rows", ms, 100)
    for step, ms in time_taps(page, SAMPLE, with_qr=False).items():
        yield at_most(f"{step} the sample's link", ms, 100)
    for step, ms in time_taps(page, huge_dungeon(), with_qr=False).items():
        yield Row(f"{step} a link of 1,000 rows with omens", show(ms, "ms"))
