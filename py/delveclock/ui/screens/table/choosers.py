"""Selects for the procedure, the zone and an activity's length, on the Table or in its sheets."""

from markupsafe import Markup

from delveclock.rules.moves import trips
from delveclock.rules.phrases import span
from delveclock.rules.presets import on_offer
from delveclock.ui.kit import procedures
from delveclock.ui.kit.fields import select
from delveclock.ui.kit.html import Child
from delveclock.ui.kit.registry import on_tap
from delveclock.ui.kit.session import Session
from delveclock.ui.kit.taps import Tap
from delveclock.views.scene import Scene


def procedure_select(scene: Scene) -> Markup:
    offered = on_offer(scene.dungeon.procedure, scene.procedure)
    chosen = next(name for name, procedure in offered.items() if procedure == scene.procedure)
    return procedures.chooser("Procedure", offered, chosen, change_procedure)


@on_tap
def change_procedure(session: Session, tap: Tap) -> None:
    chosen = on_offer(session.dungeon.procedure, session.procedure).get(tap.value)
    if chosen and chosen != session.procedure:
        session.play(trips.change_procedure(chosen))


def zone_select(scene: Scene, look: str = "") -> Child:
    here = scene.dungeon.zone(scene.game.zone)
    names = {str(zone.id): zone.name or "Unnamed zone" for zone in scene.dungeon.zones}
    return select("Zone", names, here.id, go_to_zone, look=look) if here else None


@on_tap
def go_to_zone(session: Session, tap: Tap) -> None:
    session.play(trips.go_to_zone(int(tap.value)))


def length_select(scene: Scene, look: str = "") -> Child:
    if not (action := next((each for each in scene.procedure.actions if each.lengths), None)):
        return None
    lengths = {str(minutes): span(minutes) for minutes in action.lengths}
    chosen = action.length(scene.settings.short_activity)
    return select("Activity length", lengths, chosen, choose_length, look=look)


@on_tap
def choose_length(session: Session, tap: Tap) -> None:
    session.library.change_settings(short_activity=int(tap.value))
