"""Keeps the games that know a dungeon in step with edits to it."""

from collections.abc import Mapping
from dataclasses import replace

from delveclock.content.treasure import with_standard_tables
from delveclock.formats.save import Save
from delveclock.rules.dungeon import Dungeon
from delveclock.rules.game import Delve, Draw, Game
from delveclock.rules.moves import trips
from delveclock.rules.play import play
from delveclock.rules.table import fingerprint
from delveclock.rules.turn import procedure_of, settle
from delveclock.rules.wear import RowPlace, Wear, place_of
from delveclock.storage import history
from delveclock.ui.kit.session import Session
from delveclock.ui.screens.editor.tracing import Traces, trace_row

Restarts = Mapping[str, str]  # by game: the length and last entry of its log


def saves_knowing(session: Session, dungeon_id: str) -> dict[str, Save]:
    saves = session.library.saves() | session.library.saves(binned=True)
    return {
        game_id: save
        for game_id, save in saves.items()
        if save.game.dungeon == dungeon_id or dungeon_id in save.game.wear
    }


def carry_wear(session: Session, dungeon_id: str, traces: Traces) -> None:
    """A struck or foretold row stays so, however it is reworded and moved."""
    for game_id, save in saves_knowing(session, dungeon_id).items():
        game = save.game
        if wear := game.wear.get(dungeon_id):
            game = replace(game, wear={**game.wear, dungeon_id: _carried_wear(wear, traces)})
        if game.delve and game.dungeon == dungeon_id:
            game = replace(game, delve=_carried_delve(game.delve, traces))
        carried = history.with_game(save, game)[0] if game != save.game else save
        if traces:
            carried = history.with_past_wear(
                carried, dungeon_id, lambda w: _carried_wear(w, traces)
            )
        if carried != save:
            session.library.put_save(game_id, carried)


def _carried(place: RowPlace, traces: Traces) -> RowPlace:
    if place.table not in traces:
        return place
    old, new = traces[place.table]
    index = place.index_in(old)
    if new and index is not None and (index := trace_row(old.rows, new.rows, index)) is not None:
        return place_of(new, index)
    # With no length it is never taken for a reworded row, but Undo can still bring it back.
    return replace(place, length=0)


def _carried_wear(wear: Wear, traces: Traces) -> Wear:
    rows = []
    for worn in wear.rows:
        place = _carried(worn.place, traces)
        old, new = traces.get(worn.place.table, (None, None))
        removed = old and not place.length and worn.place.index_in(old) is not None
        if not (removed and new and place.index_in(new) is not None):  # it would pass to a twin
            rows.append(replace(worn, place=place))
    return replace(wear, rows=tuple(rows), spent_reserve=_carried_reserve(wear, traces))


def _carried_reserve(wear: Wear, traces: Traces) -> tuple[int, ...]:
    spent = list(wear.spent_reserve)
    for old, new in traces.values() if spent else ():
        if new is None or (old.id, old.spare_rows) == (new.id, new.spare_rows):
            continue
        unused = set(map(id, wear.reserve(old)))
        for index, row in enumerate(old.spare_rows):
            now = None if id(row) in unused else trace_row(old.spare_rows, new.spare_rows, index)
            if now is not None and (mark := fingerprint(row, old.id)) in spent:
                spent[spent.index(mark)] = fingerprint(new.spare_rows[now], new.id)
    return tuple(spent)


def _carried_delve(delve: Delve, traces: Traces) -> Delve:
    def carried(draw: Draw | None) -> Draw | None:
        return draw and replace(draw, place=_carried(draw.place, traces))

    encounter = delve.encounter
    return replace(
        delve,
        encounter=encounter and replace(encounter, draw=carried(encounter.draw)),
        foretold=carried(delve.foretold),
        last_met=delve.last_met and _carried(delve.last_met, traces),
    )


def restart(
    session: Session, dungeon_id: str, before: Dungeon, after: Dungeon, undoing: Restarts
) -> Restarts:
    """Put the games that are in this dungeon under its new procedure.

    A game that has not moved since `undoing` restarted it gets its old clock back instead.
    """
    restarts = {}
    for game_id, save in saves_knowing(session, dungeon_id).items():
        game = save.game
        if game.dungeon != dungeon_id or not (game.delve or game.procedure):
            continue
        if save.undo and undoing.get(game_id) == _mark(save):
            save = history.undo(save)._replace(redo=())
            save = history.with_game(save, _following(save.game, after))[0]
        elif game.procedure == after.procedure:
            save = history.with_game(save, _following(game, after))[0]
        else:
            # The game holds the old procedure first, so that the Table's Undo brings that back.
            game = replace(settle(game, before), procedure=procedure_of(game, before))
            move = trips.change_procedure(after.procedure)
            played = play(game, with_standard_tables(after), move, session.dice)
            save = history.record(history.with_game(save, game)[0], *played)
            restarts[game_id] = _mark(save)
        session.library.put_save(game_id, save)
    return restarts


def _mark(save: Save) -> str:
    return f"{save.log_length} {save.log[-1]}"


def _following(game: Game, dungeon: Dungeon) -> Game:
    return replace(game, procedure=None) if game.procedure == dungeon.procedure else game
