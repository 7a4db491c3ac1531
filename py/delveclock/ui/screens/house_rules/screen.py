"""The house-rules editor, with the odds beside it. Its arg is a dungeon, or "" for the game's."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from markupsafe import Markup

from delveclock.authoring.house_rules import (
    ACTION,
    FACE,
    LISTS,
    NAME,
    PROCEDURE,
    Cells,
    Setting,
    Sheet,
    engine_in,
    engine_settings,
    faces_of_sheet,
    procedure_from,
    sheet_of,
    with_ready_made,
)
from delveclock.formats.mapping import load_json
from delveclock.odds.waits import Unit, wait
from delveclock.rules.action import MOST_ASIDE_FACES, MOST_EVENTS
from delveclock.rules.errors import DelveclockError
from delveclock.rules.phrases import shortened
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Procedure
from delveclock.rules.validator import MOST_ACTIONS
from delveclock.ui.kit import places, procedures
from delveclock.ui.kit.charts import histograms, warning_table
from delveclock.ui.kit.fields import field, select
from delveclock.ui.kit.html import Child, join, tag
from delveclock.ui.kit.registry import on_tap, screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.kit.widgets import back_button, button, hint, icon_button, refusal
from delveclock.ui.screens.house_rules import changes
from delveclock.views.comparison import UNIT_NAMES, Series, mean_wait

Frozen = tuple[tuple[str, str], ...]  # cells, as a cache can hold them

_PRESET_CHOICES = {"": "Choose a preset…", **procedures.grouped()}
# The results that a field is for.
_ONLY_FOR: dict[str, tuple[str, ...]] = {
    "tier": ("encounter", "omen"),
    **dict.fromkeys(("only", "snuffs", "ends"), ("duration",)),
}
_FACES = (
    "The players see a face's text. A smaller die uses the first of these. "
    "Name one of the dungeon’s tables to roll on it. "
    "A word in Only effects, such as torch, marks just the effects with it in their name."
)
_EVENTS = (
    "Each comes when the clock stops exactly on its value, and is marked on the dial. "
    "A shadowing is an Omen, and a bounce always brings one. An Encounter runs the clock out. "
    "The players see an event's text, and the dial shows it as far as a colon."
)
_ASIDES = {
    "haven": "One die for each stay on the surface, rolled on its first night or when you ask.",
    "combat": "One die at the start of each round, while you keep a tally.",
}
_SEEN = " The players see a face's text, but not what a named table gives."
_COSTS = (
    "The players see each button's name. "
    "The die steps first (down, with a minus), then come the rolls, 10 at most. "
    "Minutes {}. With Every at 3, only each third use has this cost."
)


@on_tap
def adopt(session: Session, tap: Tap) -> None:
    session.go(draw)
    changes.keep(session, load_json(tap.value), "Here are the start and die. Save to play by them.")


@screen("Rules")
def draw(session: Session, arg: str) -> Child:
    dungeon, region = session.stored_dungeon(changes.dungeon_id(session)), session.canvas.region
    sheet, saved = changes.current(session), changes.saved_rules(session)
    changed, compared = sheet != sheet_of(saved), [Series(0, "As saved", saved)]
    try:
        rules = procedure_from(sheet)
        compared += [Series(1, "Your draft", rules)] * (rules != saved)
        unknown = changes.unknown_line(rules, dungeon)
        found = wait(rules, unit := _unit(rules))
        pace = found and tag("b", f"An encounter every {mean_wait(found.mean, unit)}.")
        status = tag(
            "p", pace, changed and " Not saved yet.", unknown and (" ", tag("b.warning", unknown))
        )
    except DelveclockError as error:
        rules, status = None, refusal(error)
    unit = _unit(*(series.procedure for series in compared))
    odds = (
        tag("h2", f"{UNIT_NAMES[unit]} until an encounter"),
        histograms(tuple(compared), unit),
        warning_table(tuple(compared)),
        button("Compare in full", changes.compare, symbol="i-chart-column", disabled=not rules),
    )
    back = bool(arg) and back_button("Back to the dungeon", places.EDITOR, arg)
    where = hint(f"Saved with {shortened(dungeon.name, 60) or 'the dungeon'}, and in its link.")
    stored = not changed and saved == dungeon.procedure  # so a double tap leaves Restore on offer
    buttons = (
        button("Discard", changes.discard, disabled=not changed),
        button("Save", changes.save, look="primary", disabled=stored),
    )
    bar = (
        region("div#rules-status", status, aria_live="polite"),
        region("div#rules-buttons.row", buttons),
    )
    return tag(
        "div.page.odds.house-rules",
        tag("div.rules-title", back, tag("h1", "House rules"), where),
        tag("div.rules-form", _form(session, sheet, rules)),
        region("section#rules-odds.panel.stack", odds),
        tag("div.rules-bar", bar),
    )


def _unit(*compared: Procedure) -> Unit:
    return "rooms" if all(wait(procedure, "rooms") for procedure in compared) else "rolls"


def _form(session: Session, sheet: Sheet, rules: Procedure | None) -> Iterator[Child]:
    (cells,), engine, region = sheet["rules"], engine_in(sheet), session.canvas.region

    def panel(name: str, title: str, *children: Child) -> Markup:
        return region(f"section#rules-{name}.panel.stack", tag("h2", title), children)

    def line(noun: str, index: int, drawn: Markup, look: str = "") -> Markup:
        label, name = f"{noun.capitalize()} {index + 1}", noun.replace(" ", "-")
        return region(
            f"div#{name}-{index}.rule-row.{look or noun}-row", drawn, role="group", aria_label=label
        )

    preset = rules.name if rules and rules == PRESETS.get(rules.name) else ""
    start_from = select("Start from", _PRESET_CHOICES, preset, changes.start_from)
    general = tag("div.rule-fields", start_from, _field(NAME, cells))
    yield region("div#rules-general.panel.stack", general, procedures.feel_of(cells["name"]))
    yield panel("engine", engine.heading, _settings(engine_settings(sheet), cells))

    def listed(part: str, noun: str) -> list[Markup]:
        drawn = (_listed(part, noun, i, (*c.items(),)) for i, c in enumerate(sheet[part]))
        return [line(noun, i, each, "face") for i, each in enumerate(drawn)]

    if engine.start:
        events = listed("events", "event")
        yield panel("events", "Events on the clock", hint(_EVENTS), events, _hanging(sheet))
    yield panel("options", "The dungeon", _settings(PROCEDURE, cells))
    if faces := [
        line("face", i, _face(i, (*c.items(),))) for i, c in enumerate(faces_of_sheet(sheet))
    ]:
        yield panel("faces", "Faces", hint(_FACES), faces)
    actions = [
        line("action", i, _action(i, (*c.items(),), engine.interval > 0))
        for i, c in enumerate(sheet["actions"])
    ]
    add = button(
        "Add an action", changes.add_action, symbol="i-plus", disabled=len(actions) >= MOST_ACTIONS
    )
    yield panel("actions", "Actions", hint(_COSTS.format(engine.minutes_note)), actions, add)
    for part, when in _ASIDES.items():
        rows = listed(part, f"{part} face")
        title = f"{part.capitalize()} roll" + f", a d{len(rows)}" * (len(rows) > 1)
        yield panel(part, title, hint(when + _SEEN * bool(rows)), rows, _sizing(part, len(rows)))


def _hanging(sheet: Sheet) -> Markup:
    room = MOST_EVENTS - len(sheet["events"])
    ready = len(with_ready_made(sheet, "events")["events"]) - len(sheet["events"])
    return tag(
        "div.row",
        button("Add an event", changes.add_face, "events", "i-plus", disabled=room < 1),
        0 < ready <= room
        and button("Fill 5 to 1 with hazards", changes.add_ready_made, "events", "i-dices"),
    )


def _sizing(part: str, faces: int) -> Markup:
    if not faces:
        return button(f"Add a {part} roll", changes.add_ready_made, part, "i-plus")
    full = faces >= MOST_ASIDE_FACES
    return tag(
        "div.row",
        button(f"Add a {part} face", changes.add_face, part, "i-plus", disabled=full),
        button(f"Remove the {part} roll", changes.remove_faces, part, "i-trash-2", "quiet"),
    )


def _field(setting: Setting, cells: Cells, where: str = "rules 0") -> Markup:
    name, label, like, note, choices = setting
    value = bool(cells.get(name)) if isinstance(like, bool) else cells.get(name, "")
    # A phone's number pad has no minus sign.
    numeric = type(like) is int and name != "step" and not choices and "numeric"
    more = {
        "live": True,
        "choices": choices,
        "inputmode": numeric,
        "aria_describedby": (note and f"note-{name}") or None,
    }
    drawn = field(label, value, changes.edit, f"{where} {name}", f"is-{name}", **more)
    return tag("div", drawn, tag("p.hint", note, id=f"note-{name}")) if note else drawn


def _settings(wanted: Sequence[Setting], cells: Cells) -> Iterator[Child]:
    yield tag("div.rule-fields", (_field(s, cells) for s in wanted if not isinstance(s.like, bool)))
    yield tag("div", (_field(s, cells) for s in wanted if isinstance(s.like, bool)))


@lru_cache(maxsize=256)
def _face(index: int, items: Frozen) -> Markup:
    return _face_fields(FACE, dict(items), "faces", index)


def _face_fields(wanted: Sequence[Setting], cells: Cells, part: str, index: int) -> Markup:
    shown = (s for s in wanted if cells["outcome"] in _ONLY_FOR.get(s.name, (cells["outcome"],)))
    numeral = tag("b.numeral", cells.get("at", str(index + 1))[:3], aria_hidden="true")
    return join(numeral, (_field(setting, cells, f"{part} {index}") for setting in shown))


@lru_cache(maxsize=128)
def _listed(part: str, noun: str, index: int, items: Frozen) -> Markup:
    label, place = f"Remove {noun} {index + 1}", f"{part} {index}"
    remove = icon_button(label, changes.remove_faces, place, "i-trash-2")
    return join(_face_fields(LISTS[part], dict(items), part, index), remove)


@lru_cache(maxsize=64)
def _action(index: int, items: Frozen, with_lengths: bool) -> Markup:
    cells = dict(items)
    shown = (s for s in ACTION if s.name != "lengths" or cells[s.name] or with_lengths)
    label, role, *costs = (_field(setting, cells, f"actions {index}") for setting in shown)
    up = icon_button(
        f"Move action {index + 1} up",
        changes.raise_action,
        cells["id"],
        "i-arrow-up",
        disabled=not index,
    )
    remove = icon_button(
        f"Remove action {index + 1}", changes.remove_action, cells["id"], "i-trash-2"
    )
    return join(tag("div.action-line", label, role, up, remove), tag("div.action-line", costs))
