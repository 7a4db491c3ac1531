"""The dungeon that a first visit lands in."""

from itertools import count

from delveclock.content.sample_creatures import CREATURES
from delveclock.content.sample_encounters import COUNTER, LAST_WHARF, SORTING_FLOOR, TUBES
from delveclock.content.sample_plan import EXITS, LEVELS, PASSAGES
from delveclock.content.sample_rooms import ROOMS
from delveclock.rules.dungeon import Dungeon, Pile, Zone
from delveclock.rules.ids import with_ids
from delveclock.rules.table import Row, Table

_NOTES = (
    "This office once carried letters to the dead. Ninety years ago a black letter came for the "
    "Postmistress: her own death notice. She shut down the post rather than take delivery, and "
    "has not aged since. Now the dead are coming up to collect.\n\nThe Sorters, on strike ever "
    "since, want their back pay. The Steamers, thieves who open mail for blackmail, want the post "
    "to stay stopped. The Addressees, who are dead, want their letters. The Postmistress and her "
    "Inspectors want the black letter lost.\n\nIt is stuck in the main valve, in the Tubes. Put "
    "it in her hand and the post runs again. Everyone here honours a stamp: whatever is stamped "
    "and addressed may not be harmed, but must be delivered.\n\n"
    "Why come? The dead have begun calling at houses in town, to ask why nobody writes. The "
    "council offers 1,000 coins to have the post running. There is also all that unopened "
    "mail.\n\n"
    "The letter is in room 17. To free it, stop or reverse the bellows (room 14), use the Sorters' "
    "powder (room 8), or risk an arm.\n\n"
    "She is in room 24, and must take it herself. Hide it in the Sorters' demands (room 6), post a "
    "bearer to her (room 2, room 7), send it by pigeon (room 10) or by tube (room 18), or bring "
    "her daughter (room 2). To address anything you need her name, Agnes Tolliver, which she has "
    "had eaten off every paper that she could find.\n\n"
    "Once the post runs, the dead go home, the Sorters begin to age, and Mother Kettle wants a "
    "word. For 3 to 5 adventurers of levels 1 to 3, over two or three evenings. Much here is "
    "better talked to than fought."
)

_LOST_PROPERTY = Table(
    5,
    "Lost Property",
    kind="treasure",
    secret=True,
    rows=(
        Row("A ball of string, made of ten thousand short ends"),
        Row("A birthday cake, ninety years late and hard enough to wedge a door"),
        Row("A clerk's rubber thimble and a pot of glue that never dries"),
        Row("One red mitten, still warm from the hand in the other"),
        Row("A bundle of love letters that a living magistrate would like back"),
        Row("A union badge: Sorters take the wearer for a comrade"),
        Row("A sheet of misprinted stamps with the queen upside down, worth 80 coins"),
        Row("A silver letter knife that lifts any seal unbroken"),
        Row("A postal order for 200 coins, good at any temple of the dead"),
        Row("A stamp marked FRAGILE: the next thing stamped breaks like glass"),
        Row("A courier's cap: no dog will let the wearer be, and no sentry will stop them"),
        Row("Brass scales that show what a thing is worth to its owner"),
        Row("A stick of black wax: a door sealed with it opens only to the one named on it"),
        Row("The deed to a small, dry, sunny house, with the owner's name left blank"),
        Row("A clockwork pigeon that finds anyone whose true name it is told"),
        Row("A stamp marked RETURN TO SENDER, with ink enough to turn back three curses"),
        Row("A mailbag that holds a cartload, and hands things back in the order posted"),
        Row("Express boots: once a day, arrive a minute before you set out"),
        Row("A prepaid envelope: write to anyone dead, and have an honest answer by morning"),
        Row("A black-edged letter with the address left blank. Whoever it is delivered to dies"),
    ),
    reserve=(
        Row("A tin of toffees with a file hidden in it"),
        Row("A book of addresses that corrects itself when people move"),
        Row("A change-of-address card: the next doom meant for you goes to your old home"),
        Row("The Ferryman's spare token, good for one crossing in either direction"),
    ),
)

_FLOORS = (COUNTER, SORTING_FLOOR, TUBES, LAST_WHARF)

_OFFICE = Dungeon(
    name="The Dead Letter Office",
    notes=_NOTES,
    author="Delveclock contributors",
    licence="MIT",
    blurb="The Postmistress will not accept her own death notice. Deliver it.",
    zones=tuple(Zone(floor.id, floor.name, floor.id) for floor in _FLOORS),
    tables=(*_FLOORS, _LOST_PROPERTY),
    piles=(
        Pile(1, "The stamp drawer", 150, room=2),
        Pile(2, "The strike fund", 400, room=8),
        Pile(3, "The registered cage", 900, room=9),
        Pile(4, "Mother Kettle's hush money", 1_400, room=16),
        Pile(5, "Ninety years of fares", 2_500, room=22),
        Pile(6, "The withheld wages", 4_000, room=23),
    ),
    levels=LEVELS,
    creatures=CREATURES,
    rooms=(*ROOMS, *PASSAGES),
    exits=EXITS,
)
SAMPLE = with_ids(_OFFICE, count(91_000_000_000))  # a part added later must take a new id

# The sample once had no rooms. That one is another dungeon, which saves and links still hold.
OLD_IDS = range(90_000_000_000, 90_000_000_072)
NAME_BESIDE_THE_OLD = f"{SAMPLE.name} (with rooms)"
