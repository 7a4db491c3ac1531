"""House rules as typed. They are kept as text, so that half-made ones lose nothing."""

import json
from collections.abc import Iterable
from dataclasses import fields as dataclass_fields
from functools import lru_cache
from typing import Any

from delveclock.formats.mapping import dump_json
from delveclock.formats.procedure_validator import LARGEST_DIE, check_procedure
from delveclock.rules.errors import DelveclockError
from delveclock.rules.procedure import Action, Countdown, EventDie, Face, Procedure
from delveclock.ui.kit.registry import name_of, on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.house_rules import fields
from delveclock.ui.screens.house_rules.fields import Field

Row = dict[str, str]
Sheet = dict[str, list[Row]]  # "rules" has one row; "actions" and "faces" have one for each


def row_of(*things: Any) -> Row:
    """These dataclasses' own fields, as text."""
    row = {}
    for thing in things:
        for name in (field.name for field in dataclass_fields(thing)):
            value = getattr(thing, name)
            if name in ("ladder", "lengths"):
                row[name] = ", ".join(f"d{n}" if name == "ladder" else str(n) for n in value)
            elif isinstance(value, str | int):
                row[name] = "1" if value is True else "" if value is False else str(value)
    return row


def sheet_of(procedure: Procedure) -> Sheet:
    engine = procedure.engine
    return {
        "rules": [row_of(procedure, engine)],
        "actions": [row_of(action) for action in procedure.actions],
        "faces": [row_of(face) for face in engine.faces] if isinstance(engine, EventDie) else [],
    }


def is_countdown(sheet: Sheet) -> bool:
    return "start" in sheet["rules"][0]


def faces_of(sheet: Sheet) -> list[Row]:
    """A row for each face of the largest die. Those beyond it are kept, in case it grows back."""
    faces = sheet["faces"]
    try:
        sides = min(max(fields.numbers(sheet["rules"][0]["ladder"], ""), default=0), LARGEST_DIE)
    except DelveclockError:
        return faces
    return faces[:sides] + [row_of(Face()) for _ in range(sides - len(faces))]


def _read(row: Row, wanted: Iterable[Field], of: str = "") -> dict[str, Any]:
    return {f.name: f.read(row.get(f.name, ""), f"“{f.label}”{of}") for f in wanted}


def procedure_from(sheet: Sheet) -> Procedure:
    """Raises a DelveclockError that gives the reason, if these rules are refused."""
    (rules,) = sheet["rules"]
    engine: Countdown | EventDie
    if is_countdown(sheet):
        engine = Countdown(**_read(rules, fields.COUNTDOWN))
    else:
        faces = tuple(Face(**_read(row, fields.FACE)) for row in faces_of(sheet))
        engine = EventDie(faces, **_read(rules, fields.EVENT_DIE))
    actions = tuple(
        Action(row["id"], **_read(row, fields.ACTION, f" for action {number}"))
        for number, row in enumerate(sheet["actions"], 1)
    )
    own = _read(rules, (fields.NAME, *fields.PROCEDURE))
    return check_procedure(Procedure(engine=engine, actions=actions, **own))


def dungeon_id(session: Session) -> str:
    return session.place.arg or session.game.dungeon


def saved_rules(session: Session) -> Procedure:
    """What the editor starts from: the dungeon's own rules, or those in play."""
    dungeon = session.stored_dungeon(dungeon_id(session))
    return dungeon.procedure if session.place.arg else session.procedure


def _key(session: Session) -> str:
    return f"house_rules|{dungeon_id(session)}|"


@lru_cache(maxsize=4)
def _written(procedure: Procedure) -> str:
    return dump_json(sheet_of(procedure))


def current(session: Session) -> Sheet:
    """A copy, to change and `keep`."""
    sheet: Sheet = json.loads(session.draft(_key(session)) or _written(saved_rules(session)))
    return sheet


def is_changed(session: Session) -> bool:
    return bool(session.draft(_key(session)))


def keep(session: Session, sheet: Sheet) -> None:
    text = dump_json(sheet)
    if text == _written(saved_rules(session)):
        forget(session)
    else:
        session.set_draft(_key(session), text)


def forget(session: Session) -> None:
    session.clear_drafts(_key(session))


def start_over(session: Session, sheet: Sheet, said: str) -> None:
    """Keep this sheet in place of the current one, and offer to bring that back."""
    session.say(said, Tap(name_of(restore), dump_json(current(session))))
    keep(session, sheet)


@on_tap
def restore(session: Session, tap: Tap) -> None:
    keep(session, json.loads(tap.arg))
