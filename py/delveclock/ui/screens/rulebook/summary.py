"""The procedure in use, taught in a minute. It is worded from the data, so house rules show."""

from collections.abc import Iterator

from markupsafe import Markup

from delveclock.rules.countdown import MINUTES_PER_POINT
from delveclock.rules.procedure import TIERS, Action, Countdown, EventDie, Face, Procedure
from delveclock.ui.kit.html import join, tag
from delveclock.views.wording import count, span

Point = tuple[str, str]


def rules_in_use(procedure: Procedure) -> Markup:
    """Holds no secrets, so the players' handout uses it too."""
    engine = procedure.engine
    points = list(_countdown(engine) if isinstance(engine, Countdown) else _event_die(engine))
    if procedure.degeneration:
        loss = f"Each trip out costs the best unclaimed treasure {procedure.degeneration}%."
        points.append(("Do not dawdle.", loss))
    tables = [_table("Action", "Cost", [(a.label, _cost(a, engine)) for a in procedure.actions])]
    if isinstance(engine, EventDie):
        faces: dict[str, list[str]] = {}
        for number, face in enumerate(engine.faces, 1):
            faces.setdefault(_face(face), []).append(str(number))
        tables.append(_table("Outcome", "Faces", [(k, ", ".join(v)) for k, v in faces.items()]))
    listed = (tag("li", tag("b", lead), " ", text) for lead, text in points)
    return join(tag("div.summary", tag("ul", listed), tag("div.stack", tables)))


def _table(first: str, second: str, rows: list[Point]) -> Markup:
    head = tag("tr", tag("th", first, scope="col"), tag("th", second, scope="col"))
    body = (tag("tr", tag("th", name, scope="row"), tag("td", text)) for name, text in rows)
    return tag("table", tag("thead", head), tag("tbody", body))


def _ladder(ladder: tuple[int, ...]) -> str:
    return ", ".join(f"d{sides}" for sides in ladder)


def _cost(action: Action, engine: Countdown | EventDie) -> str:
    costs = []
    if action.rolls or (isinstance(engine, Countdown) and action.role == "rest"):
        costs.append(count(action.rolls, "roll"))
    if action.lengths:
        costs.append(f"{min(action.lengths)} to {span(max(action.lengths))}")
    elif action.minutes and not (isinstance(engine, Countdown) and action.role == "rest"):
        costs.append(span(action.minutes))
    if action.step:
        costs.append(f"die {'up' if action.step > 0 else 'down'} {count(abs(action.step), 'step')}")
    return ", ".join(costs) + f" for every {action.every}" * (action.every > 1)


def _face(face: Face) -> str:
    tier = f", table {TIERS[face.tier - 1]}" if face.tier else ""
    return (face.text or face.outcome.capitalize()) + tier


def _countdown(rules: Countdown) -> Iterator[Point]:
    explosion = " After its top face, roll again and subtract that too." * rules.explodes
    yield (
        f"The clock starts at {rules.start}.",
        f"Each roll subtracts the Underworld die, a d{rules.ladder[0]} at first.{explosion}",
    )
    yield (
        "Below 0, something finds you." if rules.bounce else "At 0 or less, something finds you.",
        "When the encounter is over, the clock winds back up.",
    )
    warnings = [f"at exactly {rules.shadowing}"] * bool(rules.shadowing)
    warnings += [f"at exactly 0, which bounces to {rules.bounce}"] * bool(rules.bounce)
    if warnings:
        yield "Sometimes you are warned.", f"There is a sign of it {', and '.join(warnings)}."
    grows = f" The die then grows ({_ladder(rules.ladder)}); a night outside shrinks it."
    yield (
        "A rest heals everyone.",
        f"It costs a ration each, and an encounter spoils it.{grows * rules.rest_die}",
    )
    yield "Carry light.", "A torch serves three. Everyone takes −1 initiative for each one unlit."
    whose = "that the most laden holds" if rules.highest_load_only else "that anyone holds"
    yield "Travel light.", f"Each point of encumbrance {whose} takes 1 off the clock's maximum."
    yield "The clock is time.", f"Each point rolled uses {MINUTES_PER_POINT} minutes of any effect."


def _event_die(rules: EventDie) -> Iterator[Point]:
    outcomes = {face.outcome for face in rules.faces}
    yield (
        f"Every {'hour' if rules.interval == 60 else span(rules.interval)}, the die is rolled.",
        f"It is a d{rules.ladder[0]}, and its face says what the dungeon does.",
    )
    if len(rules.ladder) > 1:
        yield (
            "Trouble makes it grow.",
            f"It climbs {_ladder(rules.ladder)}, reaching new faces. Leaving resets it.",
        )
    if rules.rest_due:
        yield f"A rest is due after {span(rules.rest_due)}.", "It neither heals nor feeds."
    if "omen" in outcomes:
        yield "An omen is a warning.", "It is a sign of something that lives here."
    if "duration" in outcomes:
        burn = "puts out one light" if rules.snuffs_a_light else "marks a use on lights and spells"
        yield "Things run out.", f"A Duration {burn}. A light serves three people."
    if "treasure" in outcomes:
        gain = "steps up your best Treasure Die, or gives you a d4"
        choice = ", as you choose" if rules.players_choose_treasure else " if none can grow"
        yield (
            "Risk pays.",
            f"Treasure {gain}{choice}. At a trove, spend a die on a table: higher rows are better.",
        )
