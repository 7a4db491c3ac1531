"""The Table: the clock, the latest result, the actions, and the party's affairs at the side."""

from delveclock.ui.kit.html import Child, tag
from delveclock.ui.kit.registry import screen
from delveclock.ui.kit.session import Session
from delveclock.ui.screens.table import dial, effects, log, pad, party, result, treasure
from delveclock.ui.screens.table.scene import scene_of


@screen("Table", tools=log.undo_buttons)
def draw(session: Session, arg: str) -> Child:
    scene, region = scene_of(session), session.canvas.region
    return tag(
        "div.table",
        tag("h1.unseen", scene.game.name, " in ", scene.dungeon.name),
        region("section#dial", dial.draw(scene), aria_label="Dial"),
        region("div#card", result.draw(scene)),
        region("div#where", pad.where(session, scene)),
        region("div#pad", pad.actions(scene)),
        region("div#calls", pad.calls(scene.game.delve is not None, scene.encounter is not None)),
        tag(
            "div#side",
            region("section#party.panel", party.panel(scene.game.party), aria_label="Party"),
            region("section#treasure.panel", treasure.panel(scene), aria_label="Treasure"),
            region("section#effects.panel", effects.panel(scene), aria_label="Light and effects"),
            tag("section#log.panel", log.panel(session, scene.recent), aria_label="Log"),
        ),
    )
