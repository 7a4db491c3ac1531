"""The charts and figures that answer the Odds screen's questions."""

from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup

from delveclock.odds.evening import encounters, usual_rest
from delveclock.odds.expedition import CAUTIOUS, RECKLESS, expedition
from delveclock.odds.waits import Unit, rolling_room
from delveclock.rules.action import TIERS
from delveclock.rules.phrases import percent, range_text, shortened
from delveclock.rules.procedure import Procedure
from delveclock.ui.kit import charts
from delveclock.ui.kit.charts import badge, gauge, histograms, series_title
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.widgets import grid, hint
from delveclock.views.comparison import UNIT_NAMES, Curve, Series, curves_of, uncharted

_NEUTRAL = 4  # the colours after the four series' own


@lru_cache(maxsize=8)
def waiting(compared: tuple[Series, ...], unit: Unit) -> Markup:
    axis, curves = curves_of(compared, unit)
    charted = tuple(curve.series for curve in curves)
    notes = _waiters(charted), _notes({s: uncharted(s.procedure, unit) for s in compared})
    if not charted:
        return join(notes)
    label = f"The chance of an encounter so far, by {UNIT_NAMES[unit].lower()}"
    dashes = tag("svg.dashes", tag("line.curve", x2="100%", y1="50%", y2="50%"), aria_hidden="true")
    keys = (
        tag(f"li.series-{n}", badge(n), dashes, tag("span", name)) for (n, name, _), *_ in curves
    )
    so_far = (
        tag("h3", "The chance that it has come by then"),
        charts.curves(label, axis, {curve.series.number: curve.so_far for curve in curves}),
        tag("ul.chart-keys", keys),
    )
    when = tag("div", tag("h3", "When it comes"), histograms(charted, unit))
    numbers = tag("details", tag("summary", "The numbers"), _numbers(axis.ends, curves, unit))
    return join(tag("div.pair", when, tag("div.cumulative", so_far)), notes, numbers)


def _notes(said: dict[Series, str]) -> list[Markup]:
    return [hint(series_title(series), f": {note}") for series, note in said.items() if note]


def _waiters(compared: tuple[Series, ...]) -> list[Markup]:
    note = "no new room brings a roll, so this is for a party that waits."
    return _notes({series: note for series in compared if not rolling_room(series.procedure)})


def warned(compared: tuple[Series, ...]) -> Markup:
    return join(charts.warning_table(compared), _waiters(compared))


def _numbers(ends: range, curves: list[Curve], unit: Unit) -> Iterator[Child]:
    cell, rows = Markup("{} <small>{}</small>").format, []
    for n, end in enumerate(ends):
        cells = (cell(percent(c.chances[n], 1), percent(c.so_far[n], 1)) for c in curves)
        rows.append([range_text(end - ends.step + 1, end), *cells])
    rows.append(["Later", *(percent(1 - curve.so_far[-1], 1) for curve in curves)])
    rows.append(["Mean", *(f"{curve.mean:,.2f}" for curve in curves)])
    yield hint("The chance that the encounter comes just then, followed by the chance by then.")
    headings = [unit.capitalize(), *(series_title(curve.series) for curve in curves)]
    yield grid(headings, rows, "figures", "The wait for an encounter")


@lru_cache(maxsize=4)
def evening(compared: tuple[Series, ...], rooms: int, rests: int) -> Markup:
    means = {series: encounters(series.procedure, rooms, rests) for series in compared}
    most = max([1, *means.values()])
    rows = (
        (series_title(s), gauge(s.number, mean / most, f"{mean:.2f}") if mean else "None can come")
        for s, mean in means.items()
    )
    restless = {s: "there is no rest to take." for s in compared if not usual_rest(s.procedure)}
    table = grid(("Procedure", "Encounters to expect"), rows, "figures", "An evening")
    return join(table, _notes(restless if rests else {}))


@lru_cache(maxsize=4)
def hours_delving(procedure: Procedure, hours: int) -> Markup:
    parties = [p for manner in (CAUTIOUS, RECKLESS) if (p := expedition(procedure, manner, hours))]
    if not parties:
        return tag("p", "No new room takes time under these rules, so the hours would never pass.")
    tiers = ("The zone’s table", *(f"Table {tier}" for tier in TIERS))
    tables = (*tiers, *(f"“{shortened(name, 40)}”" for name in parties[0].named))
    by_party = [(*party.encounters, *party.named.values()) for party in parties]
    names, most = (CAUTIOUS.name, RECKLESS.name), max(1, *map(max, by_party))
    met, held = list[list[str]](), list[list[str]]()
    for name, *means in zip(tables, *by_party, strict=True):
        if any(means) or name in tiers[1:]:
            met.append(
                [name, *(gauge(n, m / most, f"{m:.2f}") for n, m in enumerate(means, _NEUTRAL))]
            )
    met.append(["In all", *(f"{sum(each):.2f}" for each in by_party)])
    for sides in parties[0].best_die:
        chances = enumerate((party.best_die[sides] for party in parties), _NEUTRAL)
        held.append(
            [f"d{sides}" if sides else "None", *(gauge(n, c, percent(c, 1)) for n, c in chances)]
        )
    held.append(["Treasure results", *(f"{party.treasures:.2f}" for party in parties)])
    return tag(
        "div.pair",
        tag("div", grid(("Encounters to expect", *names), met, "figures", "Encounters by table")),
        tag("div", grid(("Largest Treasure Die", *names), held, "figures", "Treasure Dice")),
    )
