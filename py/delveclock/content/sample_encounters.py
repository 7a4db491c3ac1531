"""The sample's encounter tables, from the way in. Each row opens with what the party sees."""

from delveclock.rules.table import Row, Table

COUNTER = Table(
    1,
    "The Counter",
    rows=(
        Row(
            "1d4+1 ink-stained clerks, Sorters on strike, picket the stairs with letter knives. "
            "They let pass anyone who carries their demands to the Postmistress.",
            "A ragged chant, worn smooth by years, and the smell of a brazier.",
        ),
        Row(
            "1d4+1 red-faced loiterers, all Steamers, open other people's post over a kettle. One "
            "has just read something about the party.",
            "Warm damp on the walls. Somewhere a thin whistle rises and is hushed.",
        ),
        Row(
            "2d4 huge silverfish, long as a forearm, swarm for the party's maps and books. They "
            "eat only the words.",
            "A signboard hangs blank, its letters licked out to the bare wood.",
        ),
        Row(
            "A veiled widow, long dead, has held her place in the queue for forty years. She will "
            "trade a secret if someone keeps it for her a while.",
            "A patient cough, and two footprints worn into the flagstones.",
        ),
        Row(
            "1d3+1 lean mastiffs, bred to guard the post, attack anyone carrying a bag. Empty "
            "hands get a wagging tail.",
            "A satchel strap, chewed through and still wet.",
        ),
        Row(
            "A brass clerk rolls up on its rail and insists on weighing everyone. Whatever is over "
            "the limit, it confiscates.",
            "A desk bell rings twice, a little nearer the second time.",
        ),
    ),
    reserve=(
        Row(
            "1d4+1 well-dressed mourners, heirs with crowbars, hunt for a will that was posted and "
            "never came. Each privately offers to pay for its burning.",
            "Well-bred voices quarrel in whispers. A black glove lies on the floor.",
        ),
        Row(
            "A small girl, a runaway stamped and labelled, has been waiting to be sent to her dead "
            "father. The Sorters have been feeding her.",
            "A hopscotch grid, freshly chalked, and a heel of bread.",
        ),
    ),
)

SORTING_FLOOR = Table(
    2,
    "Sorting Floor",
    rows=(
        Row(
            "1d6+2 shouting clerks, all Sorters, are trying a strikebreaker tied up in a sack. The "
            "vote is even, and they want outsiders to settle it.",
            "Something bangs three times on wood, and many voices groan.",
        ),
        Row(
            "2d4 paper wasps, big as cats, are pulping love letters for a nest. Their sting leaves "
            "the victim smitten with a stranger.",
            "A low drone, and grey scraps drifting down. One says “yours always”.",
        ),
        Row(
            "1d4+1 masked climbers, all Steamers, lower a thief toward the registered cage. They "
            "need a distraction, and the party will do.",
            "Grit trickles from the rafters. A rope creaks, then holds very still.",
        ),
        Row(
            "A huge parcel, the size of a pony, drags itself along by its string, begging to be "
            "opened. Every side is marked DO NOT.",
            "A wide, clean trail through the dust, and shreds of brown paper.",
        ),
        Row(
            "1d4+1 dripping figures, the Addressees, ransack the pigeonholes, sure that someone "
            "wrote. They seize any paper, and turn savage if it is not for them.",
            "Wet footprints go from shelf to shelf. The air smells of river mud.",
        ),
        Row(
            "An iron-legged machine, the franking engine, stalks the aisles. Anyone it stamps is "
            "post, and every machine here will try to deliver them.",
            "A slow thud shakes the shelves. Last century's date is dented into the floor.",
        ),
    ),
    reserve=(
        Row(
            "1d6+1 furtive clerks, Sorters secretly back at work, sort by touch in the dark. They "
            "will kill to keep it from the union.",
            "A soft, quick flicking, like cards being dealt, stops as the light nears.",
        ),
        Row(
            "3d6 starved carrier pigeons mob the lights. One bears a note in a party member's "
            "handwriting, dated next week.",
            "Grey down turns in the lamplight, and the floor is slick and white.",
        ),
    ),
)

TUBES = Table(
    3,
    "The Tubes",
    rows=(
        Row(
            "1d4+1 wax hounds pour out of a pipe and take shape. They seal mouths first, then "
            "eyes. Heat slows them to a puddle.",
            "Red drips run along the ceiling, still soft, each pressed with a crest.",
        ),
        Row(
            "A blind white eel, thick as a barrel, rides the suction from hatch to hatch. It "
            "strikes at whoever stands nearest an opening.",
            "Ears pop. One after another, the hatches rattle, coming this way.",
        ),
        Row(
            "1d3+1 lamp-headed officials, the Inspectors, demand to see postage. The unstamped are "
            "folded small and returned to sender.",
            "A hard green light sweeps the far wall, with footsteps in perfect time.",
        ),
        Row(
            "A stout old woman takes tea with 1d4+1 knifemen. Mother Kettle, queen of the "
            "Steamers, knows where the black letter is, and wants it unopened.",
            "Bergamot on the draught, and the chink of good china.",
        ),
        Row(
            "2d4 flying envelopes, curses posted long ago and never delivered, flap about like "
            "bats. Each will settle for anyone with a similar name.",
            "A dry whisper tries one name after another, getting closer to yours.",
        ),
        Row(
            "1d4+2 sooty clerks, all Sorters, pack the main valve with blasting powder. It will "
            "end the strike and flood the floors below. The fuse is lit.",
            "A line of black grains along the floor, and a sharp tang of sulphur.",
        ),
    ),
    reserve=(
        Row(
            "A twelve-foot man, an express courier stuck in a bend for decades, unwinds and asks "
            "the way. He is frantic about the time.",
            "A single boot, stretched as long as an oar. Something ticks in the wall.",
        ),
        Row(
            "1d4+1 sodden crawlers, the Addressees, come up the pipe, hauling the river behind "
            "them. The room starts to fill.",
            "Black water beads on every rivet, and runs upward.",
        ),
    ),
)

LAST_WHARF = Table(
    4,
    "Last Wharf",
    rows=(
        Row(
            "3d6 shrouded figures, the Addressees, wade ashore. They will take a letter each or, "
            "failing that, someone living with news of home.",
            "The tide comes in without a sound, carrying coins in pairs.",
        ),
        Row(
            "A gaunt boatman, the Ferryman, unpaid for ninety years, is seizing goods against the "
            "debt. He values a living soul at one year's fares.",
            "A pole knocks on stone. Every coin in your purse turns cold.",
        ),
        Row(
            "A stern grey lady, the Postmistress, walks with 1d3+1 Inspectors. She cannot die, and "
            "offers a fortune to have one black letter lost for good.",
            "Keys jingle, hundreds of them. Every loose paper squares itself.",
        ),
        Row(
            "A weary courier, Death's own, needs one signature to finish his round. Anyone may "
            "sign for the Postmistress, and die in her place.",
            "The flames all lean one way. Someone sighs, and shakes out a pebble.",
        ),
        Row(
            "A crowned corpse and 2d4 drowned guards still await word of his last battle. He lost. "
            "He beheads bearers of bad news, and can smell a lie.",
            "A trumpet sounds, full of water. A rotted banner drifts by.",
        ),
        Row(
            "A murmuring paper hill, the Backlog, slides forward to bury a reader. It halts while "
            "anyone reads aloud.",
            "A murmur of “dear” and “sorry” and “come home”. Ink wells between the stones.",
        ),
    ),
    reserve=(
        Row(
            "1d4+1 shivering porters, Steamers newly drowned and not yet aware of it, want help to "
            "carry a strongbox upstairs. They cannot cross the tide line.",
            "Someone complains of the cold. A dented kettle bobs against the quay.",
        ),
        Row(
            "A familiar face, someone whom the party buried, steps off the mail boat with 1d4+1 "
            "new friends, and asks why nobody wrote.",
            "A tune you have not heard since a funeral, whistled across the water.",
        ),
    ),
)
