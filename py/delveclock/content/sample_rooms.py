"""The sample's key. A room's id is its number, and its floor and exits are in sample_plan.py."""

from typing import Any

from delveclock.content import sample_creatures as who
from delveclock.content.sample_encounters import COUNTER, LAST_WHARF, SORTING_FLOOR, TUBES
from delveclock.content.sample_plan import DOWNSTAIRS, FLOORS, ROUND, UPSTAIRS
from delveclock.rules.rooms import Creature, Denizens, Room

_PARTS = (  # the last room of each zone
    (6, COUNTER, UPSTAIRS),
    (13, SORTING_FLOOR, UPSTAIRS),
    (19, TUBES, DOWNSTAIRS),
    (24, LAST_WHARF, DOWNSTAIRS),
)


def _room(
    number: int,
    name: str,
    aloud: str,
    *points: str,
    holds: tuple[tuple[int, Creature], ...] = (),
    **marks: Any,
) -> Room:
    """Each of the `points` is one bullet of the referee's text."""
    zone, level = next((zone, level) for last, zone, level in _PARTS if number <= last)
    return Room(
        number,
        str(number),
        name,
        aloud,
        "\n".join(f"- {point}" for point in points),
        zone.id,
        level.id,
        tuple(Denizens(creature.id, many) for many, creature in holds),
        plan=sum(FLOORS[number], ()),
        round=number in ROUND,
        **marks,
    )


ROOMS = (
    _room(
        1,
        "Posting Hall",
        "Black marble, dead leaves, and wet footprints that only go in. A brass pipe hangs over "
        "an empty basket marked RETURNS.",
        "**The job:** find a lost black letter, and deliver it to the lady in room 24.",
        "**Notice:** “What is stamped and addressed may not be harmed, and must be delivered.” "
        "The signature is nibbled away.",
        "**Pipe:** draws a little air. It runs to room 17.",
        "**Doors:** a cough to the north, rustling to the west, claws on stone to the east.",
        entrance=True,
        safety="travelled",
    ),
    _room(
        2,
        "The Long Counter",
        "Twelve windows, eleven of them shuttered. A brass figure sits at the last, and a woman "
        "in a veil stands waiting for it to call her.",
        "**Brass clerk:** has served nobody since the strike, but no one has tried its **bell**. "
        "A stamp for a person costs 50 coins.",
        "**Widow:** rings no bells; she was brought up to wait. Keep her place and she talks.",
        "**Stamp drawer:** under its elbow, with the key to the bars. The clerk weighs anything "
        "put on its **scales**, and looks at nothing else meanwhile.",
        holds=((1, who.BRASS_CLERK), (1, who.WIDOW)),
        safety="travelled",
    ),
    _room(
        3,
        "Writing Room",
        "Sloping desks, chained pens, and drifts of perfectly blank paper. The drifts are "
        "moving a little.",
        "**Drifts:** silverfish, bred to eat one woman's name and now less choosy. A page "
        "thrown to them buys a minute.",
        "**Blotter:** in a mirror, “Black one still in the valve. Keep it so. K.”",
        "**West desk:** warm, damp and smelling of tea. It tips up on a stair to room 16.",
        holds=((5, who.SILVERFISH),),
    ),
    _room(
        4,
        "Kennels",
        "Three stalls, knee-deep in torn satchels. Three big dogs raise their heads, and look "
        "at what you are carrying.",
        "**Mastiffs:** go for anyone with a bag, and adore anyone without. For meat, one follows "
        "the party, and growls at anything official.",
        "**Satchels:** a turn's digging finds 2d6 coins and one good stamp.",
        "**Oldest dog:** sleeps on a grey glove. Its collar holds the key to room 11.",
        holds=((3, who.MASTIFF),),
    ),
    _room(
        5,
        "Lost Property",
        "Shelves climb into the dark, crammed with umbrellas, urns and single boots. Everything "
        "has a ticket.",
        "**Sign:** “Take one, leave one.” Leave something you will miss, and roll on "
        "[[Lost Property]].",
        "**Take without leaving:** the shelves lean, creak, and then fall for 2d6 damage. The "
        "thief's best possession turns up here, ticketed.",
        "**Hopscotch:** chalked up to a wardrobe, whose back opens on room 13.",
    ),
    _room(
        6,
        "The Picket",
        "Grey clerks huddle round a brazier at the head of a stair. Their placards have been "
        "repainted so often that they are inches thick.",
        "**Sorters:** let by anyone who takes their **demands**, a fat envelope. Their "
        "mistress must accept it by hand, but none of them can get past room 19.",
        "**Cross the line** without it, and “Scab!” follows you: no Sorter will deal.",
        "**Gossip:** no clerk ages while the post is stopped. They have not thought this through.",
        holds=((4, who.SORTER),),
        safety="travelled",
    ),
    _room(
        7,
        "Sorting Hall",
        "Pigeonholes rise forty feet on every side. Something on iron legs paces the middle "
        "aisle, and the floor jumps at each step.",
        "**Franking engine:** stamps whatever moves in the aisle. A flat, inky hat shows how "
        "hard; a neat outline on the floor shows how to lie.",
        "**Ladders:** roll along the walls, out of its reach. They squeal.",
        "**Labels:** a stamped person goes where the label says. A blank goes to room 20.",
        "**Pigeonholes:** one has a party member's name. Inside is a ticket for room 5.",
        holds=((1, who.FRANKING_ENGINE),),
        important=True,
    ),
    _room(
        8,
        "Canteen",
        "A meeting is in progress under a red banner. The chairman sits on a keg, and is trying "
        "to light his pipe.",
        "**Brother Quill** moves to blow up the main valve, room 17. **Sister Docket** would "
        "rather rob the pay office, room 23. The vote is tied, and guests may vote.",
        "**The winner** lends three Sorters, and bunks. The loser tips off room 19.",
        "**Keg:** blasting powder, 4d6 damage within 20 ft.",
        "**Tea urn:** holds the strike fund. It is counted aloud every hour.",
        holds=((8, who.SORTER),),
        safety="sheltered",
    ),
    _room(
        9,
        "Registered Cage",
        "Sealed packets lie in rows behind gilt bars. A grey paper globe, as big as a cart, "
        "hangs humming above them.",
        "**Nest:** wasps drop on any jolt, such as a forced lock. Smoke puts them to sleep.",
        "**Packets:** jewels and banknotes, a **will** that leaves everything to a horse, and a "
        "**dispatch** to a king: “All is lost.”",
        "**Register:** sign for a packet and it is lawfully yours. Room 19 will check.",
        holds=((4, who.PAPER_WASP),),
        important=True,
    ),
    _room(
        10,
        "Pigeon Loft",
        "A round tower, white with droppings, with a coin of daylight far above. Hundreds of "
        "eyes turn toward your food.",
        "**Pigeons:** mob the lights until they get a ration.",
        "**The Colonel:** one-legged, with a medal. Fed by hand, he will take one letter to "
        "anyone, given their full name. He has never failed.",
        "**Perches:** a rotten climb to a hole too small to leave by. Save or fall for 2d6 "
        "damage. In the top nest is a ring of keys to room 23.",
        holds=((12, who.PIGEON),),
    ),
    _room(
        11,
        "The Old Office",
        "A chair lies on its back behind a great desk. One cup of tea, half drunk, is still "
        "steaming.",
        "**Desk:** every name is eaten away. Only a child's **sampler** has "
        "survived, being stitched: “Agnes Tolliver is my Mama. Home by six.”",
        "**Regulations:** whoever holds one and quotes it firmly stops an Inspector for a "
        "round. Each rule works once.",
        "**Speaking tube:** she answers from room 24, asks who is there, and makes her offer.",
        important=True,
    ),
    _room(
        12,
        "Parcel Bay",
        "Crates are stacked round a polished chute, which breathes cold river air. A voice from "
        "the biggest parcel says, “Oh, thank goodness.”",
        "**Huge parcel:** holds Wick, a thief, who opened it. He omits that the opener takes "
        "his place. He knows room 16 and its stair, and pays in advance.",
        "**Chute:** a soft landing in room 20, and no way back up. What is dropped down it is "
        "read aloud, faintly.",
        "**Crates:** a turn with a crowbar, once, for a roll on [[Lost Property]].",
        holds=((1, who.HUGE_PARCEL),),
    ),
    _room(
        13,
        "The Skive",
        "Two hammocks of mailbags, a stove and a pack of cards. For once, nothing is rustling.",
        "**Safe:** clerks hid from work here, and were never once found.",
        "**Tin:** 1d4+1 rations of biscuit, and a flask of oil.",
        "**Scratched by the stove:** “Valve jammed? Crank the bellows BACKWARDS and run for "
        "Returns.” See room 14.",
        "**Loose panel:** opens quietly into room 9.",
        safety="secret",
    ),
    _room(
        14,
        "The Bellows",
        "Leather lungs the size of a barn heave in and out, driven by a wheel in black water. "
        "Your flames lie flat, pointing west.",
        "**Wheel:** jam it with something hard, and the suction stops for 1d4+1 turns. The "
        "Inspectors in room 19 come to see why.",
        "**Square socket**, marked SUCK and BLOW: its crank is in room 16. BLOW shoots the black "
        "letter into the basket in room 1, and everyone hears it go.",
        "**Folds:** a hiding place, for the length of one breath in. Then 2d6 damage.",
    ),
    _room(
        15,
        "Wax Works",
        "A vat of red wax simmers over a low fire. Four statues of dogs stand round it, and one "
        "of a man, running.",
        "**Dogs:** wax hounds, which drip. They wake when anyone leaves the warm **catwalk** "
        "over the vat, a foot wide and slick. Falling in does 2d6 damage.",
        "**Man:** Sorrel, a Steamer, alive under the wax. Kettle left him, and he would love "
        "to say where she keeps things.",
        "**Great seal**, on a chain in the vat: what it closes, no Inspector may open.",
        holds=((4, who.WAX_HOUND),),
    ),
    _room(
        16,
        "Mother Kettle's Parlour",
        "Open letters hang on lines like washing. An old woman pokes the fire under a dozen "
        "kettles, and asks how you take your tea.",
        "**Mother Kettle:** blackmails the Postmistress, so the letter must stay stuck. Pays 300 "
        "coins for the powder in room 8. Sells the lady's name for a secret as good.",
        "**Her poker:** square-ended. It is the crank from room 14.",
        "**Tea:** save, or answer her next question truly.",
        "**The one cold kettle:** holds her hush money. Her knifemen wait behind the washing.",
        holds=((1, who.KETTLE), (4, who.STEAMER)),
        important=True,
    ),
    _room(
        17,
        "The Main Valve",
        "A hundred pipes meet in one brass throat, which howls. Deep inside it flutters a small "
        "black corner of paper.",
        "**The black letter:** the name on it is eaten off. Nothing can harm it.",
        "**Reach in:** save, or take 2d6 damage and be held for the eel. An empty sleeve is "
        "caught on the rim. It is safe once room 14 is still.",
        "**Hatches:** rattle in turn, one round before the white eel strikes.",
        "**Powder:** frees it, and floods the wharf waist-deep. It washes up in room 21.",
        holds=((1, who.EEL),),
        important=True,
    ),
    _room(
        18,
        "Dispatch",
        "Rows of brass mouths line the wall, each with a nameplate. Capsules lie in racks, from "
        "the size of a thumb to the size of a coffin.",
        "**Mouths:** with the valve clear and the bellows going, speak a full name and a capsule "
        "drops into that person's lap. Until then, all go to room 17.",
        "**Coffin capsule:** takes one rider, for 1d6 damage.",
        "**Strapped sack**, marked ABUSIVE: whispers, and twitches. Opened or thrown, it lets "
        "out flying envelopes at whoever is nearest.",
        holds=((6, who.ENVELOPE),),
    ),
    _room(
        19,
        "The Inspectorate",
        "Green light, and a white line across the floor. Behind it stand three tall officials "
        "with lamps for heads.",
        "**Inspectors:** “Postage?” Nobody unstamped crosses the line to the east door. They "
        "open every packet, and take anything black back to room 17.",
        "**Stamped people** labelled with her name are not opened. They are carried to room 24, "
        "with apologies to the lady.",
        "**Oil can:** they fill each other's heads hourly, and are blind for that minute.",
        "**Tray:** a man folded to the size of a napkin. Shaken out, he is a grateful Sorter.",
        holds=((3, who.INSPECTOR),),
    ),
    _room(
        20,
        "Undelivered",
        "Letters lie in dunes up to the roof, all murmuring. The largest dune is nearer than it "
        "was a moment ago.",
        "**Backlog:** only wants to be read. It halts while anyone reads aloud, and follows a "
        "good reader anywhere. Led to room 21, it makes allies of all the dead.",
        "**Fifty birthday cards**, tied in ribbon: from a daughter, to Agnes Tolliver. The last "
        "says, “I shall come and wait at the counter.” See room 2.",
        "**Flame:** a dropped torch fills the room with fire in three rounds.",
        holds=((1, who.BACKLOG),),
    ),
    _room(
        21,
        "The Quay",
        "Stone piers run out into a river with no far side. A crowd stands waist-deep in it, "
        "and on a bollard a man is rubbing his feet.",
        "**Addressees:** “Anything for me?” Say no, and they search you. Promise them the post, "
        "and they will storm one room for you, and hold you to it.",
        "**Weary courier:** brought the black letter. She must take it herself, he says, but "
        "need not know what it is. Or anyone may sign his **book**, and die instead.",
        "**River:** a swimmer forgets one year each round.",
        holds=((9, who.ADDRESSEE), (1, who.WEARY_COURIER)),
        safety="travelled",
    ),
    _room(
        22,
        "Toll House",
        "Coins are stacked in pairs from floor to dome. A gaunt man leans on a pole, chalking "
        "figures on the wall.",
        "**Fares:** the dead paid the office, and the office never paid him. The Ferryman will "
        "not touch a coin without her signature, nor let anyone else.",
        "**His terms:** get the post running, and he wants only the work. Keep the fares.",
        "**Stolen coins** weigh double with each room, until put back.",
        "**Chalk:** his sums step round a door-shaped gap, the pay hatch of room 23.",
        holds=((1, who.FERRYMAN),),
        important=True,
    ),
    _room(
        23,
        "Pay Office",
        "Thousands of small brown packets stand in trays, each one neatly named. The whole "
        "table hangs from the ceiling on a chain.",
        "**Table:** one pan of a balance. Lighten it, and both doors lock while the river comes "
        "in by the **weed-hung grates**: full in 2d4+2 rounds. Equal weight stops it.",
        "**Wages:** made up every Friday, and never handed out. Given to the Sorters, they earn "
        "a tenth share and friends for life. Kept, they earn a picket at your door.",
        "**One packet** is embroidered, not inked: “A. Tolliver, for Nell's shoes.”",
        important=True,
    ),
    _room(
        24,
        "No Fixed Address",
        "A tidy sitting room, with its letterbox nailed shut. A grey lady sits very straight, "
        "both hands deep in a muff.",
        "**Her offer:** the wages in room 23, to see the black letter sunk in the river.",
        "**She will take** the demands from room 6, whatever is inside; anything from a stamped "
        "bearer; and, from habit, whatever a pigeon or a tube drops.",
        "**Her daughter**, or the cards from room 20: she asks for the letter herself.",
        "**Delivered:** “That is all in order,” and she is dust. Every tube roars. Her **keys** "
        "fall to the bearer, and with them the job.",
        holds=((1, who.POSTMISTRESS), (2, who.INSPECTOR)),
        important=True,
    ),
)
