"""Dungeons for the link tests. The link's word list was fixed before these rows were written."""

import json
import subprocess
from dataclasses import replace
from itertools import count
from pathlib import Path

from delveclock.formats.mapping import dump_json, to_data
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.engines.countdown import Clock
from delveclock.rules.game import Delve, Draw, Effect, Encounter, Find, Game
from delveclock.rules.ids import FIRST_ID, with_ids
from delveclock.rules.party import Member, Party
from delveclock.rules.presets import UNDERCLOCK
from delveclock.rules.table import Row, Table

BASE = "https://somebody.github.io/delveclock/"
WEB = Path(__file__).parents[1] / "web"

_SCENES = """
2d4 beekeepers in wicker veils, smoking out a deserter hiding in a hive / Burnt clover on the breeze
A tax assessor counting the windows, twice. He pays to be shown more / Chalk tallies by each sill
1d6 feral peacocks guarding a sundial that runs an hour ahead / Shrieks from the topiary
The gardener's widow, pruning a hedge into his likeness / Shears snip out of sight
Two duellists who have forgotten their quarrel and need a new one / A dropped lace cuff
1d4 poachers dragging a stunned heron toward a gap in the wall / Snares among the rushes
A scullion fleeing with a live lobster, which she means to set free / Crockery smashes below
3d6 dormice drunk on spilled brandy and looking for a fight / Tiny hiccups in the wainscot
The butler, polishing a harpoon, asks for your cards / A discreet cough
1d4 footmen fused to their sedan chair, seeking a passenger / Scuffs along both walls
An animated harpsichord hunting for a tuner / One flat note, repeated
Twin heiresses racing tortoises for the estate / A trail of lettuce
1d6 astronomers squabbling over a cracked lens. Each blames the moon / Charts flap on the landing
A comet's orphan, too hot to cuddle, follows anyone who is kind to it / Scorched banisters
2d6 jackdaws wearing stolen spectacles, reading the will aloud / Glints among the rafters
The weathervane, come indoors to complain / Rusty squeals overhead
A sleepwalking bishop balancing on the parapet. Do not wake him / Slippers, neatly paired
1d3 chimney sweeps made entirely of soot, afraid of any draught / Smudged handprints
The founder's pickled head, dictating memoirs / Vinegar stings the eyes
1d8 eyeless carp walking on their fins, on the way to spawn upstairs / Slapping on wet flagstones
A plumber who has been lost since the coronation / Tapping in the drains
2d4 debtors bricked up alive, offering IOUs / Fresh mortar, still soft
An albino crocodile in a christening gown, the lawful heir / A chewed rattle
The house's own heart, swollen with damp, beating behind a panel / The plaster throbs
"""
_TREASURES = """
A chipped gravy boat
Half a croquet set, bloodstained
Moth-eaten opera gloves
A stuffed pike in a case
Seven unpaid tailor's bills
A snuffbox that sneezes
Monogrammed sugar tongs
A jar of candied violets from abroad
A telescope with a painted view
The second-best tiara, paste throughout
An umbrella that repels creditors
Duelling pistols, one rigged
A map of the servants' passages
A decanter that never empties
Cufflinks that whisper gossip
A pedigree proving anything
A key to every wine cellar
A fan that summons a squall
The family ghost, bottled and loyal
A meteorite that grants one grudge
"""


def _manor():
    scenes = [Row(*line.split(" / ")) for line in _SCENES.strip().splitlines()]
    names = ("Gardens", "Servants' Wing", "Observatory", "Undercroft")
    floors = [Table(i, name, tuple(scenes[6 * i - 6 : 6 * i])) for i, name in enumerate(names, 1)]
    heirlooms = tuple(map(Row, _TREASURES.strip().splitlines()))
    return Dungeon(
        "Quillfeather Manor",
        zones=tuple(Zone(floor.id, floor.name, floor.id) for floor in floors),
        tables=(*floors, Table(5, "Heirlooms", heirlooms, "treasure", secret=True)),
        piles=(Pile(1, "The dowry", 1_200),),
    )


MANOR = with_ids(_manor(), count(700_000_000_000))

HOSTILE = """'"></textarea></option></title><!--x--><img data-injected src=x onerror=alert(1)>"""


def hostile_dungeon_and_game():
    """Markup in every field that holds text."""
    row = Row(f"2d4 {HOSTILE}", HOSTILE)
    tables = tuple(
        Table(i, HOSTILE, (row,), kind, reserve=(row,))
        for i, kind in enumerate(("encounters", "treasure", "other"), 1)
    )
    actions = (replace(a, id=a.id + HOSTILE, label=a.label + HOSTILE) for a in UNDERCLOCK.actions)
    rules = replace(UNDERCLOCK, name=HOSTILE, actions=tuple(actions))
    zones, piles = (Zone(1, HOSTILE, 1), Zone(2, HOSTILE, 1)), (Pile(1, HOSTILE, 9),)
    dungeon = with_ids(Dungeon(HOSTILE, HOSTILE, rules, zones, tables, piles), count(FIRST_ID))
    met = dungeon.tables[0]
    draw = Draw(met.rows[0].id, row.text, HOSTILE, HOSTILE, HOSTILE, HOSTILE)
    return dungeon, Game(
        HOSTILE,
        HOSTILE,
        party=Party(members=(Member(HOSTILE),)),
        delve=Delve(
            Clock(),
            encounter=Encounter(draw, met.id, True, HOSTILE, {HOSTILE: HOSTILE}),
            foretold=draw,
        ),
        delves=1,
        effects=(Effect(1, HOSTILE, 30),),
        treasure_dice=(6,),
        haul=(Find(HOSTILE, 5, private=HOSTILE),),
    )


def run_node(script, given):
    """What a script prints. It has `given`, and the site's npm packages."""
    source = f"const given = JSON.parse(require('fs').readFileSync(0, 'utf8')); {script}"
    return subprocess.check_output(
        ["node", "-e", source], input=json.dumps(given), cwd=WEB, encoding="utf-8"
    ).removesuffix("\n")


def lz_string_link(dungeon):
    """The usual way to put data in a link, to measure against."""
    script = "console.log(require('lz-string').compressToEncodedURIComponent(given))"
    return f"{BASE}#{run_node(script, dump_json(to_data(with_ids(dungeon, count()))))}"
