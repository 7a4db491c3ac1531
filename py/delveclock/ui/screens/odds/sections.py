"""The Odds screen's smaller questions: warnings, an evening, and hours under the Alarm Die."""

from functools import lru_cache

from markupsafe import Markup

from delveclock.odds.evening import encounters
from delveclock.odds.expedition import CAUTIOUS, RECKLESS, expedition
from delveclock.odds.warning import warnings
from delveclock.odds.wording import percent
from delveclock.rules.presets import ALARM_DIE
from delveclock.rules.procedure import TIERS, EventDie, Procedure
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.screens.odds.charts import gauge, table
from delveclock.ui.screens.odds.comparison import Series

_MANNERS = (CAUTIOUS, RECKLESS)
_NEUTRAL = 4  # the colours after the four series' own


@lru_cache(maxsize=4)
def warning_table(compared: tuple[Series, ...]) -> Markup:
    headings = ("Procedure", "Any warning first", "Straight after one", "Back to back")
    rows = (
        (s.title, [gauge(s.number, c, percent(c)) for c in warnings(s.procedure.engine)])
        for s in compared
    )
    return table("Warnings", headings, rows)


@lru_cache(maxsize=4)
def evening_table(compared: tuple[Series, ...], rooms: int, rests: int) -> Markup:
    means = {series: encounters(series.procedure, rooms, rests) for series in compared}
    most = max([1, *means.values()])
    rows = ((s.title, gauge(s.number, mean / most, f"{mean:.2f}")) for s, mean in means.items())
    return table("An evening", ("Procedure", "Encounters to expect"), rows)


def growing_die(compared: tuple[Series, ...]) -> tuple[str, Procedure]:
    """The first of these whose event die grows or gives treasure, or else the Alarm Die."""
    for _, name, procedure in compared:
        rules = procedure.engine
        if isinstance(rules, EventDie) and (
            len(rules.ladder) > 1 or any(face.outcome == "treasure" for face in rules.faces)
        ):
            return name, procedure
    return ALARM_DIE.name, ALARM_DIE


@lru_cache(maxsize=4)
def expedition_tables(procedure: Procedure, hours: int) -> Markup:
    parties = [expedition(procedure, manner, hours) for manner in _MANNERS]
    names = [manner.name for manner in _MANNERS]
    most = max(1, *(max(party.encounters) for party in parties))

    def means(figures: list[float]) -> Child:
        return [gauge(_NEUTRAL + n, mean / most, f"{mean:.2f}") for n, mean in enumerate(figures)]

    def chances(figures: list[float]) -> Child:
        return [gauge(_NEUTRAL + n, chance, percent(chance)) for n, chance in enumerate(figures)]

    met = [
        (f"Table {TIERS[tier - 1]}" if tier else "The zone’s table", means(figures))
        for tier in range(len(TIERS) + 1)
        if any(figures := [party.encounters[tier] for party in parties]) or tier
    ]
    met.append(("In all", [tag("td", f"{sum(party.encounters):.2f}") for party in parties]))
    held = [
        (f"d{sides}" if sides else "None", chances([party.best_die[sides] for party in parties]))
        for sides in parties[0].best_die
    ]
    held.append(("Treasure results", [tag("td", f"{party.treasures:.2f}") for party in parties]))
    return tag(
        "div.pair",
        tag("div", table("Encounters by table", ("Encounters to expect", *names), met)),
        tag("div", table("Treasure Dice", ("Largest Treasure Die", *names), held)),
    )
