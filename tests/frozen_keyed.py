"""The keyed dungeon and the game that the frozen link, file and save were made from."""

from itertools import count

from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.engines.countdown import Clock
from delveclock.rules.explored import Annotation, Explored, Slain
from delveclock.rules.game import Delve, Game
from delveclock.rules.ids import with_ids
from delveclock.rules.rooms import Creature, Denizens, Exit, Level, Room
from delveclock.rules.table import Row, Table
from delveclock.rules.wear import Wear

_LEDGER = "## The ledger\n\n| d2 | Entry |\n| --- | --- |\n| 1 | *Ice*, owed |\n\nExits: none known"
ICEHOUSE = with_ids(
    Dungeon(
        "The Icehouse",
        "It has not thawed in living memory. " * 20,
        zones=(Zone(1, "Cellars", 1),),
        tables=(Table(1, "Cellars", (Row("1d4 frost moths", "A dry flutter"),)),),
        piles=(Pile(1, "Silver tongs", 80, room=3),),
        author="A. Carter",
        licence="CC0",
        blurb="Cold, and getting colder.",
        levels=(Level(1, "Yard", "c0ffee", (800, 600)), Level(2, "Pit")),
        creatures=(Creature(1, "Frost moth", "HD 1, bite 1d4", "Drawn to **warmth**."),),
        rooms=(
            Room(1, "1", "Gate", "Frost furs the latch.", level=1, entrance=True, pin=(40, 90)),
            Room(2, "2", "Office", text=_LEDGER, level=1, safety="sheltered", spot=(-1, 2)),
            Room(
                3,
                "1",
                "Sump",
                zone=1,
                level=2,
                creatures=(Denizens(1, 4),),
                important=True,
                plan=(0, 0, 4, 4),
                round=True,
            ),
            Room(4, level=2, passage=True, feet=30, plan=(5, 1, 3, 1)),
        ),
        exits=(
            Exit(1, 3, 4, "east", door="stuck", look="bars", at=(4, 1)),
            Exit(2, 1, 2, "north", "iced shut, until thawed", "locked"),
            Exit(3, 2, 3, "down", secret=True, one_way=True, look="stairs"),
            Exit(4, 1, 0, "south", outside=True),
            Exit(5, 4, 0, "east", "rubble"),
        ),
    ),
    count(731_000_000_000),
)
GATE, OFFICE, SUMP, _ = (room.id for room in ICEHOUSE.rooms)
SHED = 735_000_000_000
EXPLORED = Explored(
    visited=(GATE, SHED, OFFICE, SUMP),
    searched=(OFFICE,),
    examined=(SUMP,),
    shown=(GATE,),
    found=(ICEHOUSE.exits[2].id,),
    opened=(ICEHOUSE.exits[1].id,),
    slain=(Slain(SUMP, ICEHOUSE.creatures[0].id, 3),),
    annotations=(Annotation(OFFICE, "They took the ledger.", (2, 2)),),
    rooms=(Room(SHED, "3", "Shed", level=ICEHOUSE.levels[0].id),),
    exits=(Exit(SHED + 1, GATE, SHED),),
    entrance=GATE,
)


def in_the_icehouse(dungeon_id=""):
    delve = Delve(Clock(clock=11), room=SUMP, feet=30)
    return Game("Carters", dungeon_id, delve=delve, wear={dungeon_id: Wear(explored=EXPLORED)})
