"""What the app shows of a game or a dungeon, with no ids, as frozen/shown-1.json records it."""

import json
from hashlib import sha256
from pathlib import Path

from delveclock.content.treasure import with_standard_tables
from delveclock.formats.documents import Settings
from delveclock.formats.mapping import to_data
from delveclock.rules.engines.countdown import Countdown
from delveclock.rules.wear import Wear
from delveclock.views.scene import Scene

FROZEN = Path(__file__).parents[1] / "frozen"


def frozen(name):
    return json.loads((FROZEN / f"{name}.json").read_bytes())


def observe(game, dungeon, dungeon_by_id=lambda dungeon_id: None):
    """`dungeon` is as stored. `dungeon_by_id` finds the others that the party has worn."""
    scene = Scene(game, with_standard_tables(dungeon), (), Settings())
    game, party = scene.game, game.party
    wear = {
        other.name: seen
        for dungeon_id, worn in game.wear.items()
        if dungeon_id != game.dungeon and (other := dungeon_by_id(dungeon_id))
        if (seen := _wear(worn, other)) != _wear(Wear(), other)
    }
    return {
        "dungeon": dungeon.name,
        "procedure": scene.procedure.name,
        "zone": _name(dungeon.zone(game.zone)),
        "underground": game.delve is not None,
        "die": scene.dial.sides,
        **_delve(scene),
        "party": {
            "headcount": party.headcount,
            "rations": party.rations,
            "members": [[m.name, m.load, m.hireling, m.absent] for m in party.members],
        },
        # The release counted marks for what is now simply lit.
        "effects": [
            [e.name, e.left, e.measure.replace("lit", "marks"), e.lights, e.secret]
            for e in game.effects
        ],
        "treasure dice": list(game.treasure_dice),
        "choices": game.treasure_choices,
        "haul": [[find.private or find.text, find.value] for find in game.haul],
        "wear": wear | {dungeon.name: _wear(scene.wear, dungeon)},
    }


def _delve(scene):
    """All None on the surface."""
    delve, dungeon, met, actions = (
        scene.delve,
        scene.dungeon,
        scene.encounter,
        scene.procedure.actions,
    )
    offered = delve and dungeon.home(delve.last_met) and dungeon.row(delve.last_met)
    return {
        "clock": delve.clock if delve and isinstance(scene.engine, Countdown) else None,
        "minutes": delve and delve.minutes,
        "spare minutes": delve and getattr(delve.state, "spare", 0),
        "minutes since rest": delve and delve.since_rest,
        "counts": delve and {a.label: n for a in actions if (n := delve.counts.get(a.id))},
        "visited": delve and [zone.name for zone in dungeon.zones if zone.id in delve.visited],
        "encounter": met
        and {
            "text": met.draw and met.draw.text,
            "table": _name(dungeon.table(met.table)),
            "revealed": met.revealed,
            "follow-ups": dict(met.follow_ups),
        },
        "foretold": scene.foretold.text if scene.foretold else None,
        "on offer": offered and scene.wear.met(*offered).text,
    }


def _wear(wear, dungeon):
    """Only the worn rows of worn tables. Positions count from 1."""
    tables = {}
    for table in with_standard_tables(dungeon).tables:
        worn = {n: row for n, row in enumerate(table.rows, 1) if row.id in wear.by_row}
        met = {n: wear.met(table, row) for n, row in worn.items()}
        if worn or len(wear.reserve(table)) < len(table.spare_rows):
            tables[table.name] = {
                "rows": [[n, row.text, wear.is_struck(table, row)] for n, row in met.items()],
                "new omens": [row.omen for n, row in met.items() if row != worn[n] and row.omen],
                "reserve": [row.text for row in wear.reserve(table)],
            }
    return {"tables": tables, "piles": [[p.name, p.value] for p in wear.valued_piles(dungeon)]}


def digest(dungeon):
    """Of the dungeon as stored, without the standard tables."""

    def rows(listed):
        return [[row.text, row.omen, row.weight, row.low, row.high] for row in listed]

    outline = {
        "name": dungeon.name,
        "notes": dungeon.notes,
        "procedure": to_data(dungeon.procedure),
        "zones": [[zone.name, _name(dungeon.table(zone.table))] for zone in dungeon.zones],
        "tiers": [_name(dungeon.tier_table(tier)) for tier in (1, 2, 3, 4)],
        "piles": [[pile.name, pile.value] for pile in dungeon.piles],
        "tables": [
            [t.name, t.kind, t.die, t.secret, rows(t.rows), rows(t.reserve)] for t in dungeon.tables
        ],
    }
    text = json.dumps(outline, sort_keys=True, separators=(",", ":"))
    return {"name": dungeon.name, "sha256": sha256(text.encode()).hexdigest()}


def _name(thing):
    return thing and thing.name
