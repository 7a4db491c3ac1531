"""The house-rules editor, with the odds beside it. Its arg is a dungeon, or "" for the game's."""

from markupsafe import Markup

from delveclock.formats.procedure_validator import MOST_ACTIONS
from delveclock.odds.waits import Unit, wait
from delveclock.rules.errors import DelveclockError
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Procedure
from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import screen
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.widgets import button, go, hint, select, to
from delveclock.ui.screens.house_rules import controls, draft, editing, fields
from delveclock.ui.screens.house_rules.draft import Sheet
from delveclock.ui.screens.odds import sections, waiting
from delveclock.ui.screens.odds.comparison import Series, refusal
from delveclock.views.wording import shortened

_PRESET_CHOICES = {"": "Choose a preset…", **{name: name for name in PRESETS}}


@screen("Odds")
def draw(session: Session, arg: str) -> Child:
    dungeon, region = session.stored_dungeon(draft.dungeon_id(session)), session.canvas.region
    sheet, changed = draft.current(session), draft.is_changed(session)
    try:
        rules = draft.procedure_from(sheet)
        status = _pace(rules, changed)
    except DelveclockError as error:
        rules, status = None, refusal(error)
    return tag(
        "div.page.odds.house-rules",
        tag(
            "div.rules-title",
            bool(arg) and _back(arg),
            tag("h1", "House rules"),
            hint(f"Saved with {shortened(dungeon.name, 60) or 'the dungeon'}, and in its link."),
        ),
        tag(
            "div.rules-form",
            _rules(session, sheet),
            _faces(session, sheet),
            _actions(session, sheet),
        ),
        region("section#rules-odds.panel.stack", _odds(draft.saved_rules(session), rules)),
        tag(
            "div.rules-bar",
            region("div#rules-status", status, aria_live="polite"),
            region(
                "div#rules-buttons.row",
                button("Discard", editing.discard, disabled=not changed),
                button("Save", editing.save, look="primary"),
            ),
        ),
    )


def _back(dungeon_id: str) -> Markup:
    editor = to("editor.screen.draw", dungeon_id)
    return button("Back to the dungeon", go, editor, symbol="i-chevron-left", look="quiet")


def _unit(*procedures: Procedure) -> Unit:
    return "rooms" if all(wait(procedure, "rooms") for procedure in procedures) else "rolls"


def _pace(rules: Procedure, changed: bool) -> Markup:
    unit = _unit(rules)
    found = wait(rules, unit)
    pace = found and tag("b", f"An encounter every {waiting.mean_wait(found.mean, unit)}.")
    return tag("p", pace, changed and " Not saved yet.")


def _odds(saved: Procedure, rules: Procedure | None) -> Child:
    compared: tuple[Series, ...] = (Series(0, "As saved", saved),)
    if rules and rules != saved:
        compared += (Series(1, "Your draft", rules),)
    unit = _unit(*(series.procedure for series in compared))
    return (
        tag("h2", f"{waiting.UNIT_NAMES[unit]} until an encounter"),
        waiting.histograms(compared, unit),
        sections.warning_table(compared),
        button("Compare in full", editing.compare, symbol="i-chart-column", disabled=not rules),
    )


def _rules(session: Session, sheet: Sheet) -> Child:
    (row,) = sheet["rules"]
    countdown, region = draft.is_countdown(sheet), session.canvas.region
    return (
        region(
            "div#rules-general.panel.stack",
            tag(
                "div.rule-fields",
                select("Start from", _PRESET_CHOICES, "", editing.start_from),
                controls.control(fields.NAME, row, "rules 0"),
            ),
        ),
        region(
            "section#rules-engine.panel.stack",
            tag("h2", "The clock" if countdown else "The die"),
            controls.settings(fields.COUNTDOWN if countdown else fields.EVENT_DIE, row),
        ),
        region(
            "section#rules-options.panel.stack",
            tag("h2", "The dungeon"),
            controls.settings(fields.PROCEDURE, row),
        ),
    )


def _faces(session: Session, sheet: Sheet) -> Child:
    if draft.is_countdown(sheet):
        return None
    region = session.canvas.region
    rows = (
        region(
            f"div#face-{index}.rule-row.face-row",
            controls.face(index, tuple(row.items())),
            role="group",
            aria_label=f"Face {index + 1}",
        )
        for index, row in enumerate(draft.faces_of(sheet))
    )
    note = hint(
        "A smaller die uses the first of these. Name one of the dungeon’s tables to roll on it. "
        "A word in Only effects, such as torch, marks just the effects with it in their name."
    )
    return region("section#rules-faces.panel.stack", tag("h2", "Faces"), note, rows)


def _actions(session: Session, sheet: Sheet) -> Child:
    countdown, region = draft.is_countdown(sheet), session.canvas.region
    rows = (
        region(
            f"div#action-{index}.rule-row",
            controls.action(index, tuple(row.items()), countdown),
            role="group",
            aria_label=f"Action {index + 1}",
        )
        for index, row in enumerate(sheet["actions"])
    )
    full = len(sheet["actions"]) >= MOST_ACTIONS
    return region(
        "section#rules-actions.panel.stack",
        tag("h2", "Actions"),
        controls.cost_note(countdown),
        rows,
        button("Add an action", editing.add_action, symbol="i-plus", disabled=full),
    )
