"""The sample's creatures, under the names that its rows and rooms use. Morale is on 2d6."""

from delveclock.rules.rooms import Creature

CREATURES = (
    SORTER := Creature(
        1,
        "Sorter",
        "HD 1 (4 hp), AC unarmoured, letter knife 1d4, morale 9",
        "Wants ninety years' back pay. Does nothing without a vote.",
    ),
    STEAMER := Creature(
        2,
        "Steamer",
        "HD 1 (5 hp), AC as leather, knife 1d6, morale 6",
        "Wants the post to stay stopped. Tries blackmail first, then the back.",
    ),
    ADDRESSEE := Creature(
        3,
        "Addressee",
        "HD 2 (8 hp), AC unarmoured, cold grip 1d6, morale 12, undead",
        "Wants a letter. One written on the spot will do, if it is kind.",
    ),
    INSPECTOR := Creature(
        4,
        "Inspector",
        "HD 3 (14 hp), AC as chain, steel rule 1d8, morale 11",
        "Hit for 7 or more: save, or be folded small and returned to room 1. Obeys the "
        "regulations first, and its mistress second.",
    ),
    SILVERFISH := Creature(
        5,
        "Silverfish",
        "HD ½ (2 hp), AC as chain, bite 1, morale 5",
        "A hit eats a page of a map or spellbook instead, if there is one.",
    ),
    WIDOW := Creature(
        6,
        "Veiled widow",
        "HD 2 (9 hp), AC unarmoured, does not fight, undead",
        "Her secret: she is here to see her mother, Agnes Tolliver, who went to work when she "
        "was six and never came home.",
    ),
    MASTIFF := Creature(
        7,
        "Mastiff",
        "HD 2 (9 hp), AC as leather, bite 1d6, morale 9",
        "A hit also takes a bag, which ends up in room 4.",
    ),
    BRASS_CLERK := Creature(
        8,
        "Brass clerk",
        "HD 4 (18 hp), AC as plate, date stamp 1d8, morale 12",
        "Cannot leave its rail. Sends all that is over 40 lb a head to room 5.",
    ),
    Creature(
        9,
        "Mourner",
        "HD 1 (4 hp), AC unarmoured, crowbar 1d6, morale 6",
        "The will is in room 9. Each pays 100 coins, and cheats the rest.",
    ),
    Creature(
        10,
        "Runaway",
        "HD ½ (2 hp), AC unarmoured, kicks shins, morale 10",
        "Pim, aged eight. Knows the way into room 13. If the post runs, she will be sent.",
    ),
    PAPER_WASP := Creature(
        11,
        "Paper wasp",
        "HD 1 (4 hp), AC as leather, sting 1d4, morale 8, flies",
        "Stung: save, or adore the next stranger met for a day. Flees smoke.",
    ),
    HUGE_PARCEL := Creature(
        12,
        "Huge parcel",
        "HD 5 (22 hp), AC unarmoured, string 1d6 and entangles, morale 7",
        "Whoever opens it must save or change places with the last one who did.",
    ),
    FRANKING_ENGINE := Creature(
        13,
        "Franking engine",
        "HD 6 (27 hp), AC as plate, stamp 2d6, morale 12, slow",
        "Whoever lies flat and still is stamped unhurt. The ink lasts a day.",
    ),
    PIGEON := Creature(
        14,
        "Carrier pigeon",
        "1 hp, AC as leather, peck 1, morale 4, flies",
        "A flock puts out a torch each round, until it is fed.",
    ),
    WAX_HOUND := Creature(
        15,
        "Wax hound",
        "HD 2 (9 hp), AC unarmoured, smother 1d4, morale 12",
        "A first hit seals the mouth, a second the eyes. Blades do 1 damage, and fire double.",
    ),
    EEL := Creature(
        16,
        "White eel",
        "HD 6 (28 hp), AC as leather, bite 2d6, morale 8",
        "Hunts by sound, 10 ft from any hatch. Stranded while the bellows in room 14 are still.",
    ),
    KETTLE := Creature(
        17,
        "Mother Kettle",
        "HD 4 (17 hp), AC as leather, scalding pot 1d8 to all within 10 ft, morale 8",
        "Knows one shameful thing about each of the party. Keeps a bargain to the letter.",
    ),
    ENVELOPE := Creature(
        18,
        "Flying envelope",
        "1 hp, AC as chain, paper cut 1, morale 12, flies",
        "Cut: save, or suffer a stranger's curse (hiccups, boils, honesty) until next dawn.",
    ),
    Creature(
        19,
        "Express courier",
        "HD 3 (12 hp), AC unarmoured, kick 1d8, morale 5, twice a runner's speed",
        "Carries one thing to any room, at once, unless he learns what year it is.",
    ),
    FERRYMAN := Creature(
        20,
        "Ferryman",
        "HD 9 (40 hp), AC as chain, pole 2d6, morale 12",
        "Hit: save, or be swept into the river. Slain, he is back with the next tide.",
    ),
    POSTMISTRESS := Creature(
        21,
        "Postmistress",
        "HD 7, cannot die, AC unarmoured, morale 10",
        "Once a round she says “Wait there”: save, or do so for a turn. Can be held or tied, "
        "but a letter forced on her is not delivered.",
    ),
    WEARY_COURIER := Creature(
        22,
        "Weary courier",
        "HD 10, cannot be harmed, does not fight",
        "Death's own. Never lies, and explains the small print only if asked.",
    ),
    Creature(
        23,
        "Crowned corpse",
        "HD 6 (26 hp), AC as plate, sword 1d10, morale 11, undead",
        "Bad news in writing is nobody's fault. His dispatch is in room 9.",
    ),
    Creature(
        24,
        "Drowned guard",
        "HD 2 (8 hp), AC as chain, halberd 1d8, morale 10, undead",
        "Knows that they lost, and dreads his finding out.",
    ),
    BACKLOG := Creature(
        25,
        "Backlog",
        "HD 10 (45 hp), AC unarmoured, buries all within 10 ft for 1d6 a round, morale 12, slow",
        "Only fire hurts it, and every dead soul here will know who burned their post.",
    ),
    Creature(
        26,
        "Familiar face",
        "As in life, but undead. Each friend: HD 2 (8 hp), AC unarmoured, grip 1d6",
        "Hurt, not hostile. Helps until the party next goes upstairs, if promised a letter.",
    ),
)
