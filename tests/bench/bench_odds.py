"""The odds: what they add to a tap, the Odds screen's redraws, and exact beside simulated."""

from pathlib import Path
from statistics import median

from bench.harness import Row, at_most, show, side_by_side
from browser.driving import tap

IN_PAGE = Path(__file__).with_name("odds_in_page.py").read_text("utf-8")
RUN = """async ([source, call]) => {
    const python = await delveclock.python.interpreter;
    return python.runPython(source + call, { globals: python.toPy({}) });
}"""
# A keystroke is answered inside its event. Reading a size then forces the layout.
TIME_TYPING = """(field, text) => {
    const start = performance.now();
    field.value = text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.offsetHeight;
    return performance.now() - start;
}"""
LIMITS = {"d30 to d100": "30 40 50 60 70 80 90 100", "d2 to d9": "2 3 4 5 6 7 8 9"}


def odds_screen(lab):
    page = lab.table()
    tap(page, "Odds")
    page.locator("#verdict").wait_for()
    return page


def field(page, label):
    return page.get_by_label(label, exact=True).first


def typing(page, label, texts):
    """Each text is new, so that its answer is not in a cache."""
    times = [field(page, label).evaluate(TIME_TYPING, str(text)) for text in texts]
    assert page.get_by_role("alert").count() == 0
    return median(times)


def bench_odds_on_the_table(lab):
    page = odds_screen(lab)
    for cold, when in ((False, "in play"), (True, "nothing cached")):
        for name in ("Underclock", "Alarm Die", "at the limits"):
            added = page.evaluate(RUN, [IN_PAGE, f"added_to_a_tap({name!r}, {cold})"])
            yield at_most(f"Odds added to a tap: {name}, {when}", added, 2)


def bench_odds_screen(lab):
    page = odds_screen(lab)
    yield at_most("Odds screen: a new start", typing(page, "Start", range(21, 32)), 50)
    tap(page, "Add a procedure", "Add a procedure")
    yield at_most("Odds screen: the same, among four", typing(page, "Start", range(32, 43)), 50)
    yield at_most("Odds screen: a new evening", typing(page, "New rooms", range(21, 32)), 50)
    tap(page, "House rules")
    yield at_most("House rules: a new start", typing(page, "Start", range(44, 55)), 50)
    field(page, "Start from").select_option("Alarm Die")
    field(page, "Die ladder").fill("4 8 12 20 100")
    yield at_most("House rules: a face of a d100", typing(page, "Your text", range(11)), 50)


def bench_odds_at_the_limits(lab):
    for name, ladder in LIMITS.items():
        page = odds_screen(lab)
        tap(page, "House rules")
        for label, text in {"Start": 200, "Bounce to": 190, "Die ladder": ladder}.items():
            field(page, label).fill(str(text))
        field(page, "Rolls").fill("10")
        tap(page, "Save", "Odds")
        measure = f"Odds screen at the limits, {name}"
        yield at_most(measure, typing(page, "Start", range(195, 200)), 500)
        field(page, "New rooms").fill("50")
        field(page, "Rests").fill("6")
        yield at_most(f"{measure}, longest evening", typing(page, "Start", range(190, 195)), 500)
        page.context.close()


def bench_exact_beside_simulated(lab):
    page = odds_screen(lab)
    measures = (lambda c=c: page.evaluate(RUN, [IN_PAGE, c]) for c in ("exact()", "simulated()"))
    exact, simulated = side_by_side(*measures, runs=5)
    result = f"{show(exact, 'ms')} ({simulated / exact:,.0f}× faster)"
    measure = "Exact odds at start 20, beside 100,000 trials"
    yield Row(measure, result, show(simulated, "ms"), "≥ 100× faster", simulated >= 100 * exact)
