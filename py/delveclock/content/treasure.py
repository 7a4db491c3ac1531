"""The six standard treasure tables. Each climbs from junk to an artifact."""

from dataclasses import replace

from delveclock.rules.dungeon import Dungeon
from delveclock.rules.table import Row, Table

_ITEMS = {
    "Armor": (
        "A cooking pot with a chin strap",
        "One left gauntlet, rusted into a rude gesture",
        "A quilted jack, home to mice",
        "A barrel-lid shield that smells of herring",
        "A leather cap with someone's lucky escape still stuck in it",
        "A miner's helmet with a candle bracket",
        "Stout boots with steel toes and a hollow heel",
        "A mail shirt, sound but for one hole over the heart",
        "A shield polished on the inside, for looking round corners",
        "A dancing coat lined with hidden plates",
        "Cork-backed scale armor that floats",
        "A full suit of plate, etched with the arms of a family that wants it back",
        "Moth-wing mail, which weighs nothing and makes no sound",
        "A helm that holds an hour of clean air",
        "Gauntlets that can grip fire, acid or a blade unharmed",
        "A shield that swallows arrows, and spits them all out on command",
        "Armor that walks by itself, and carries its fallen wearer home",
        "A cloak of still water: the first blow of every fight passes through",
        "The Hermit's Shell: crouch, and nothing in the world can harm or move you until you stand",
        "The Harness of Tomorrow: every wound taken in it arrives a day late, and can be healed "
        "before it does",
    ),
    "Books & Maps": (
        "A damp almanac for a year long gone",
        "A map of this very room",
        "Volume two of a romance, with the last page torn out",
        "A cook's notebook on which vermin are safe to eat",
        "A phrase book for the nearest monsters, mostly apologies",
        "A tax roll that shows who in town is richer than they look",
        "A dead explorer's sketch of three rooms nearby, one marked “no”",
        "A field guide to moulds and slimes, with samples",
        "A builder's invoice that lists every secret door on one level",
        "A smuggler's chart of a safe way across the border",
        "A bestiary with one true weakness noted for each beast",
        "A banned play, worth 500 coins to the troupe that dares",
        "An apprentice's spellbook: two spells, and a third nearly right",
        "A treasure map in four languages, accurate in all of them",
        "A blank book that copies any writing it is pressed against",
        "A map that inks in each room as its bearer enters",
        "A diary that your worst enemy is still writing, a day behind",
        "A register of true names, with three demons not yet crossed out",
        "The Atlas of Short Ways: fold two places together, and for one night they are a step "
        "apart",
        "The Errata: a list of the world's mistakes, with room to correct one more",
    ),
    "Melee Weapons": (
        "A chair leg with a nail in it",
        "A sword hilt, with an inch of sword",
        "A bent poker, still sooty",
        "A butcher's cleaver with a notch for every year of trade",
        "A boathook, ten feet long",
        "A plain spear with a good ash shaft",
        "A hatchet whose back is a hammer and whose haft is a crowbar",
        "A walking cane with a slim blade inside",
        "A silver-edged dagger in a prayer-book sheath",
        "A duellist's rapier, known by sight in every fencing school",
        "A war pick that bites stone like cheese",
        "A flail with a censer for its head, whose smoke the dead cannot bear",
        "A short sword that hums when someone nearby draws steel",
        "A staff that grows to thirty feet, and shrinks to a toothpick",
        "A mace that rings like a bell and shatters every lock it strikes",
        "A glass sabre that cuts ghosts, shadows and nothing else",
        "An axe whose wounds put out leaves, and root the victim by nightfall",
        "A spear that pins anything to the spot, be it a giant or a waterfall",
        "The Peacemaker: whoever it defeats lives, and can never raise a hand against the wielder "
        "again",
        "The Paring Knife of the Gods, which cuts any one thing from any other: a name, an oath, "
        "a shadow",
    ),
    "Ranged Weapons": (
        "Half a brick in a sock",
        "A bow with no string and a bad warp",
        "Five tavern darts, one of them straight",
        "A shepherd's sling and a bag of river stones",
        "A weighted net, much mended",
        "A hunting bow and a dozen goose-feather arrows",
        "Three throwing knives in a garter",
        "A blowpipe that is also a passable flute",
        "A crossbow with a grapnel and fifty feet of line",
        "Six screaming arrows that can be heard for a mile",
        "A folding crossbow that passes for a book",
        "Four clay grenades of clinging fire, packed in straw",
        "A horn bow that shoots twice as far as any other",
        "A throwing stick that comes back with something small from the target's pockets",
        "Three arrows that turn corners to follow a scent",
        "A sling whose stones land as boulders",
        "A harpoon that reels in whatever it strikes, however heavy",
        "A bow that puts the archer wherever the arrow lands",
        "The Winter Bow, which needs no arrows: whatever it hits is frozen fast until spring",
        "The Last Arrow: speak a name and loose it. It may fly for years, and it has never missed",
    ),
    "Valuables": (
        "A jar of odd buttons, worth 1 coin",
        "A lead ring with the gilt worn off, worth 2 coins",
        "A set of wooden teeth, worth 5 coins",
        "Six pewter spoons from six different inns, worth 10 coins",
        "A block of good tea, worth 20 coins",
        "Ivory dice, discreetly loaded, worth 35 coins",
        "A silver locket holding a scowling portrait, worth 50 coins",
        "A bolt of sea-green silk, worth 75 coins if kept dry",
        "A pouch of saffron, worth 100 coins",
        "A bottle from a vineyard now under the sea, worth 150 coins",
        "A jade cricket in a gold cage, worth 250 coins",
        "A marble bust of a tyrant, heavy as a man, worth 400 coins",
        "A rope of black pearls, worth 600 coins",
        "A saint's finger in a crystal case, worth 900 coins; it points at liars",
        "A clockwork orrery with one planet too many, worth 1,500 coins",
        "A tapestry whose seasons change, worth 2,500 coins",
        "A ruby with a live ember at its heart, worth 4,000 coins",
        "A dragon's egg, worth 7,000 coins and getting warmer",
        "The crown of a vanished country, worth 12,000 coins. Its people will come to whoever "
        "wears it",
        "The First Coin: any one thing that has an owner can be bought with it, and the owner "
        "cannot refuse",
    ),
    "Vehicle Modifications": (
        "A lucky horseshoe, snapped",
        "A horn that sounds like a sick goose",
        "A moth-eaten cushion for the driver's seat",
        "A tin of grease that quiets every squeak for a week",
        "A patched awning that keeps off most of the rain",
        "A shuttered lamp on a swinging arm",
        "A roof rack and nets: carry a quarter as much again",
        "A false floor with room for one person, lying very flat",
        "A winch with a hundred feet of chain",
        "A galley stove that stays lit and level in any weather",
        "An iron ram, cast as an angry ewe",
        "Hinged armor shutters with arrow slits",
        "A swivel-mounted ballista that folds away under a seat",
        "Bellows that lay a bank of fog behind you",
        "Bladders and paddles, or wheels and axles: travel on land and water alike",
        "A figurehead that keeps watch, steers by night and gossips",
        "Six iron legs that unfold to climb any slope short of a ceiling",
        "A small door, to be fitted anywhere, with a furnished house behind it",
        "A tame gale in a brass harness: the vehicle flies for as long as someone sings to it",
        "The Tiller of Elsewhen: steer for any place that ever was, and arrive while it still "
        "stands",
    ),
}

# Ids below zero can never meet a dungeon's own.
STANDARD_TABLES = tuple(
    Table(-n, name, tuple(Row(t, id=i - 100 * n) for i, t in enumerate(items)), "treasure")
    for n, (name, items) in enumerate(_ITEMS.items(), 1)
)
_STANDARDS = {key: table for table in STANDARD_TABLES for key in (table.id, table.name.casefold())}


def standard_for(table: Table) -> Table | None:
    """The standard table that this one is, or displaces."""
    named = _STANDARDS.get(table.name.casefold()) if table.kind == "treasure" else None
    return _STANDARDS.get(table.id, named)


def with_standard_tables(dungeon: Dungeon) -> Dungeon:
    """The dungeon as it is played."""
    own = {standard.id for table in dungeon.tables if (standard := standard_for(table))}
    missing = (table for table in STANDARD_TABLES if table.id not in own)
    return replace(dungeon, tables=(*dungeon.tables, *missing))
