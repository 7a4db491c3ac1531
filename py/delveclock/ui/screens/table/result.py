"""The card that shows the latest result."""

from markupsafe import Markup

from delveclock.rules.events import OMENS, URGENT, Entry, Event, gravest
from delveclock.rules.game import Draw, Encounter
from delveclock.rules.procedure import Countdown
from delveclock.ui.kit.figures import die_shape
from delveclock.ui.kit.html import Child, icon, join, tag
from delveclock.ui.kit.widgets import hint, icon_button
from delveclock.ui.screens.table import calls, offers
from delveclock.ui.screens.table.scene import Scene
from delveclock.views.wording import paragraph, sentence, shortened

_TITLES = {
    "encounter": ("Encounter", "i-skull"),
    "shadowing": ("Shadowing", "i-eye"),
    "omen": ("Omen", "i-eye"),
    "duration": ("Duration", "i-flame"),
    "treasure": ("Treasure", "i-gem"),
}
_SHOWN_APART = ("action", "encounter", "redrawn", "found", "rolled", "time", *OMENS, *URGENT)


def draw(scene: Scene) -> Child:
    encounter, delve = scene.encounter, scene.game.delve
    kind = "encounter" if encounter else gravest(scene.latest)
    told = _encounter(scene, encounter) if encounter else _latest(scene)
    foretold = delve.foretold if delve and kind not in OMENS else None
    return (
        tag(
            "div#result",
            _heading(scene, kind),
            (tag("p.urgent", sentence(event)) for event in scene.latest if event.kind in URGENT),
            told,
            role="status",
            aria_label="Result",
            data_kind=kind,
            tabindex=0,
        ),
        foretold is not None
        and tag(
            "div.foretold",
            tag("p", tag("b", "Foretold: "), foretold.text),
            icon_button("Dismiss what is foretold", offers.dismiss_foretold, "", "i-x"),
        ),
        offers.draw(scene, kind),
    )


def _heading(scene: Scene, kind: str) -> Markup:
    entry = scene.latest
    if kind in _TITLES:
        title = join(icon(_TITLES[kind][1]), _TITLES[kind][0])
    elif entry and entry[0].kind == "action":
        title = join(entry[0].text)
    else:
        zone = scene.dungeon.zone(scene.game.zone) if scene.game.delve else None
        title = join((zone and zone.name) or scene.dungeon.name or "The dungeon")
    explodes = isinstance(scene.engine, Countdown) and scene.engine.explodes
    dice = [
        die_shape(event.sides, face, "exploded" * (explodes and face == event.sides))
        for event in entry
        if event.kind in ("clock", "face", "found")
        for face in event.faces
    ]
    return tag("div.heading", tag("h2", title), tag("div.dice", dice))


def _asides(entry: Entry) -> Child:
    """All that the card does not show apart."""
    said = paragraph(tuple(event for event in entry if event.kind not in _SHOWN_APART))
    return said and tag("p", said)


def _encounter(scene: Scene, encounter: Encounter) -> Child:
    drawn, table = encounter.draw, scene.dungeon.table(encounter.table)
    if drawn:
        lead = drawn.text
    elif table and table.rows:
        lead = f"Every row of {table.name} is struck off. Restock it, or choose for yourself."
    else:
        lead = "There is no table here, so turn to your book."
    return (
        tag("p.lead", lead),
        (_large(event) for event in scene.latest if event.kind in ("found", "rolled")),
        _asides(scene.latest),
        (hint(sentence(event)) for event in scene.latest if event.kind in OMENS),
        _workings(drawn) if drawn else None,
    )


def _workings(drawn: Draw) -> Child:
    written = drawn.written and tag("p.hint.written", "As written: ", drawn.written)
    return calls.dice_left_in(drawn.text), drawn.working and hint(drawn.working), written


def _latest(scene: Scene) -> Child:
    entry = scene.latest
    if not scene.game.delves and all(event.kind in ("procedure", "moved") for event in entry):
        return _first_run_hint(scene)
    if large := dict.fromkeys(e for e in entry if e.kind in ("found", "rolled", *OMENS)):
        return map(_large, large), _asides(entry)
    news = [event for event in entry if event.kind not in (*_SHOWN_APART, "clock", "face")]
    happenings = [event.text for event in entry if event.kind == "face" and event.working == "text"]
    if happenings or not news:
        quiet = "" if any(event.kind in URGENT for event in entry) else "All quiet."
        return tag("p.lead", ". ".join(happenings) or quiet), _asides(entry)
    rest = tuple(event for event in entry if event is not news[0])
    return tag("p.lead", sentence(news[0])), _asides(rest)


def _large(event: Event) -> Child:
    if event.kind in OMENS:
        return (
            tag("p.lead.aloud", event.text or "Something is near."),
            event.hidden and tag("p", tag("b", "It points to: "), event.hidden),
            event.working and hint(event.working),
        )
    found = event.kind == "found"
    text = event.text if found else event.hidden
    working = f"{event.hidden}, row {sum(event.faces)}. {event.working}" if found else event.working
    return tag("p.lead", text), hint(working), calls.dice_left_in(text)


def _first_run_hint(scene: Scene) -> Child:
    if isinstance(scene.engine, Countdown):
        how = "Each action runs the clock down. When it runs out, something finds the party."
    else:
        how = "As time passes the die is rolled, and its face says what the dungeon does."
    return (
        tag("p.lead", "Enter, then tap whatever the party does."),
        tag("p", how, " Any tap can be taken back."),
        hint(shortened(scene.dungeon.notes.partition("\n")[0], 240)),
    )
