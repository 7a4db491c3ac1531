"""What the editor's controls do."""

import json
from dataclasses import replace
from itertools import count

from delveclock.rules.moves.trips import change_procedure
from delveclock.rules.presets import PRESETS
from delveclock.rules.procedure import Action, Countdown, Procedure
from delveclock.rules.turn import Turn, move
from delveclock.storage import history
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.ui.screens.house_rules import draft
from delveclock.ui.screens.house_rules.naming import rules_name
from delveclock.ui.screens.odds import choosing
from delveclock.ui.screens.odds.comparison import Comparison, Slot, name_among, offered


@on_tap
def edit(session: Session, tap: Tap) -> None:
    part, index, name = tap.arg.split()
    sheet = draft.current(session)
    if part == "faces":
        sheet[part] += draft.faces_of(sheet)[len(sheet[part]) :]
    sheet[part][int(index)][name] = tap.value
    draft.keep(session, sheet)


@on_tap
def start_from(session: Session, tap: Tap) -> None:
    if tap.value in PRESETS:
        draft.start_over(session, draft.sheet_of(PRESETS[tap.value]), f"Started from {tap.value}.")


@on_tap
def discard(session: Session, tap: Tap) -> None:
    draft.start_over(session, draft.sheet_of(draft.saved_rules(session)), "Changes discarded.")


@on_tap
def add_action(session: Session, tap: Tap) -> None:
    sheet = draft.current(session)
    taken = {row["id"] for row in sheet["actions"]}
    number = next(n for n in count(1) if f"own{n}" not in taken)
    sheet["actions"].append(draft.row_of(Action(f"own{number}", f"My action {number}", rolls=1)))
    draft.keep(session, sheet)


@on_tap
def remove_action(session: Session, tap: Tap) -> None:
    sheet = draft.current(session)
    sheet["actions"] = [row for row in sheet["actions"] if row["id"] != tap.arg]
    draft.start_over(session, sheet, "Action removed.")


@on_tap
def raise_action(session: Session, tap: Tap) -> None:
    sheet = draft.current(session)
    actions = sheet["actions"]
    index = [row["id"] for row in actions].index(tap.arg)
    actions.insert(max(index - 1, 0), actions.pop(index))
    draft.keep(session, sheet)


@on_tap
def compare(session: Session, tap: Tap) -> None:
    drafted = session.scratch(Comparison).drafted = draft.procedure_from(draft.current(session))
    session.go("odds.screen.draw")
    choosing.put(session, 1, Slot(name_among(offered(session), drafted)))


@on_tap
def save(session: Session, tap: Tap) -> None:
    """Save the draft. From a Restore button, the arg is the sheet that was saved before."""
    rules = draft.procedure_from(json.loads(tap.arg) if tap.arg else draft.current(session))
    dungeon_id = draft.dungeon_id(session)
    dungeon, before = session.stored_dungeon(dungeon_id), session.procedure
    session.library.put_dungeon(dungeon_id, replace(dungeon, procedure=rules))
    in_play = dungeon_id == session.game.dungeon
    if in_play and (rules != before or session.save.game.procedure):
        # The game first takes the old rules as its own, so that Undo on the Table returns to them.
        session.save, _ = history.with_game(
            session.save, replace(session.save.game, procedure=before)
        )
        session.play(_amend(rules))
    draft.forget(session)
    said = "The earlier rules are back" if tap.arg else "House rules saved"
    restore = Tap(tap.name, json.dumps(draft.sheet_of(dungeon.procedure)))
    offer = f"Restore brings back the rules that they replaced: {rules_name(dungeon.procedure)}."
    session.say(f"{said}{', and in play' * in_play}. {offer}", restore)


@move
def _amend(turn: Turn, rules: Procedure) -> None:
    """Play on under these rules. Only a change of engine starts the clock or die afresh."""
    game, before = turn.game, turn.engine
    change_procedure(rules)(turn)
    if type(before) is not type(rules.engine):
        return
    delve, die = game.delve, game.underworld_die
    if isinstance(before, Countdown):
        die = turn.game.underworld_die if before.rest_die else die
        if delve and delve.clock == before.start and not delve.encounter:
            delve = replace(delve, clock=0)  # a full clock is wound to the new start
    turn.game = replace(turn.game, delve=delve, underworld_die=die)
