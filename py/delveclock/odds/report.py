"""A procedure's odds as figures and as text, for the command line and for scripts."""

from dataclasses import replace

from delveclock.odds.now import mix
from delveclock.odds.pacing import starting_on
from delveclock.odds.waits import Unit, Wait, bar_ends, bars, wait
from delveclock.odds.warning import warnings
from delveclock.odds.wording import percent, stretch
from delveclock.rules.errors import RuleError
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Countdown, EventDie, Procedure

_LONGEST_BAR = 40


def house_ruled(name: str, start: int | None, die: int | None) -> Procedure:
    """A preset, named in any letter case, with another start or first die. Validate it next."""
    preset = next((p for p in PRESETS.values() if p.name.lower() == name.strip().lower()), None)
    if preset is None:
        raise RuleError(f"There is no procedure “{name}”. Choose from: {'; '.join(PRESETS)}.")
    rules = preset.engine
    if start is not None:
        if not isinstance(rules, Countdown):
            raise RuleError(f"{preset.name} has no clock, so it takes no start.")
        rules = replace(rules, start=start)
    if die is not None:
        if isinstance(rules, EventDie) and die not in rules.ladder:
            dice = ", ".join(f"d{sides}" for sides in rules.ladder)
            raise RuleError(f"{preset.name} has no d{die}. It rolls: {dice}.")
        rules = replace(rules, ladder=starting_on(rules.ladder, die))
    return replace(preset, engine=rules)


def figures(procedure: Procedure) -> dict[str, float]:
    """The mean rolls to an encounter, and three chances. An event die's omen is its shadowing."""
    warned, straight, one_roll = warnings(procedure.engine)
    return {
        "mean_rolls": _rolls(procedure).mean,
        "one_roll": one_roll,
        "shadowed": warned,
        "straight_from_shadowing": straight,
    }


def text_report(procedure: Procedure) -> str:
    rules, sides = procedure.engine, procedure.engine.ladder[0]
    warned, straight, one_roll = warnings(rules)
    if isinstance(rules, Countdown):
        setup, warning = f"a d{sides} from {rules.start}", "shadowing"
    else:
        setup, warning = f"a d{sides} every {rules.interval} minutes", "omen"
    units: tuple[Unit, ...] = ("rolls", "rooms", "minutes")
    rows = [
        (f"Mean {unit} to an encounter", f"{waiting.mean:.4f}")
        for unit in units
        if (waiting := wait(procedure, unit))
    ]
    rows += [
        ("Encounter in one roll", f"{one_roll:.4%}"),
        (f"Any {warning} first", f"{warned:.4%}"),
        (f"Encounter straight after the {warning}", f"{straight:.4%}"),
    ]
    if isinstance(rules, EventDie):
        rows += [(f"Faces: {kind}", f"{chance:.4%}") for kind, chance in mix(rules, sides).items()]
    lines = [f"{label:<40}{figure:>10}" for label, figure in rows]
    return "\n".join([f"{procedure.name}: {setup}", "", *lines, "", *_histogram(_rolls(procedure))])


def _rolls(procedure: Procedure) -> Wait:
    waiting = wait(procedure, "rolls")
    assert waiting
    return waiting


def _histogram(waiting: Wait) -> list[str]:
    ends = bar_ends("rolls", waiting.mean, most=24)
    labels = [*(stretch(end, ends.step) for end in ends), "later"]
    rows = bars(waiting, ends)
    rows.append((1 - rows[-1][1], 1.0))
    scale = _LONGEST_BAR / max(chance for chance, _ in rows)
    lines = [f"{'Roll':>9}  {'Chance':>6}  {'By then':>7}"]
    for label, (chance, by) in zip(labels, rows, strict=True):
        bar = "#" * round(chance * scale)
        lines.append(f"{label:>9}  {percent(chance):>6}  {percent(by):>7}  {bar}".rstrip())
    return lines
