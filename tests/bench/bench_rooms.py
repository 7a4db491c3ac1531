"""A move through a keyed dungeon, map included, and drawing a map for the first time."""

import statistics
from itertools import pairwise

from bench.bench_players import open_window
from bench.harness import at_most, percentile, pressing, ratio
from browser.driving import reload, tap
from delveclock.formats.save import write_move
from delveclock.rules.moves import walking
from keyed import maze
from mapped import delving_in, exitless, pictured, planned

# Makes so many moves, into new rooms where it can, and gives [was it new, ms] for each. With no
# exits to tap, it plays the `moves` that the key would offer.
WALK = pressing("""async ([number, moves, takeBack]) => {
    const playing = arg => {
        const button = document.body.appendChild(document.createElement("button"));
        Object.assign(button.dataset, { tap: "kit.widgets.play_move", arg });
        queueMicrotask(() => button.remove());
        return button;
    };
    const tapped = (window.tapped ??= new Map());
    const uses = button => tapped.get(button.dataset.arg + button.textContent) ?? 0;
    const party = () => document.querySelector(".map-now").dataset.here +
        document.getElementById("table-map-label").textContent;
    const times = [];
    let taps = 0;
    for (let n = 0; n < number; n++, taps++) {
        const exits = [...document.querySelectorAll("#room button:enabled")]
            .filter(each => each.textContent.startsWith("Go to"))
            .sort((a, b) => b.matches(".new") - a.matches(".new") || uses(a) - uses(b));
        const before = party();
        const next = moves.length ? playing(moves[n]) : exits[0];
        tapped.set(next.dataset.arg + next.textContent, uses(next) + 1);
        times.push([moves.length > 0 || next.matches(".new"), await press(next)]);
        if (party() === before) throw new Error(`The party did not move from ${before}`);
        const end = document.querySelector(`[data-arg^='["end_encounter"']`);
        if (end) await press(end), taps++;
    }
    while (takeBack && taps--) await press(document.querySelector(".history.undo"));
    return times;
}""")
# Its first drawing, and all else that the tap does.
OPEN = pressing("""name =>
    [timed(named(name, "#tabs button")), document.querySelectorAll(".map-room").length]""")
STRIDE, ROUNDS = 14, 18


def _moves(dungeon, first):
    if dungeon.exits:
        return []
    rooms = [room.id for room in dungeon.rooms[first : first + STRIDE + 1]]
    return [write_move(walking.go_from(to, via)) for via, to in pairwise(rooms)]


def _walks(pages, dungeons):
    """The small dungeon is soon explored, so its moves are taken back. The large one fills up."""
    times = [], []
    for turn in range(ROUNDS):
        for is_large in (0, 1):
            moves = _moves(dungeons[is_large], turn * STRIDE * is_large)
            times[is_large].extend(pages[is_large].evaluate(WALK, [STRIDE, moves, not is_large]))
    return times


def _into_new_rooms(times):
    return statistics.median(ms for is_new, ms in times if is_new)


def bench_moves(lab):
    for name, make, size in (
        ("diagram", maze, 300),
        ("floor plan", planned, 300),
        ("picture", pictured, 300),
        ("key with no exits", exitless, 300),
    ):
        dungeons = [delving_in(make(each)) for each in (20, size)]
        pages = [lab.table(each.store) for each in dungeons]
        small, large = _walks(pages, [each.session.dungeon for each in dungeons])
        yield at_most(f"Move p95, {size} rooms, {name}", percentile([t for _, t in large], 95), 16)
        figures = map(_into_new_rooms, (large, small))
        yield ratio(f"Move to a new room, {size} rooms against 20, {name}", *figures, 1.2)
        for page in pages:
            page.close()


def bench_moves_with_players(lab):
    for name, make in (("diagram", maze), ("floor plan", planned)):
        with lab.table(delving_in(make(300)).store) as page:
            open_window(page).emulate_media(reduced_motion="reduce")
            times = [ms for _, ms in page.evaluate(WALK, [200, [], False])]
        yield at_most(f"Move p95, players' window open, {name}", percentile(times, 95), 32)


def bench_layout(lab):
    """The app starts on another tab, so the tap that opens the Table lays the map out."""
    for name, make in (("diagram", maze), ("floor plan", planned)):
        times = []
        for seed in range(1, 4):
            with lab.table(delving_in(make(300, seed)).store) as page:
                tap(page, "Settings")
                page.locator(".map-view").wait_for(state="detached")
                assert not reload(page).locator(".map-view").count()
                ms, drawn = page.evaluate(OPEN, "Table")
            assert drawn >= 300
            times.append(ms)
        yield at_most(f"Laying out and drawing 300 rooms, {name}, slowest of 3", max(times), 200)
