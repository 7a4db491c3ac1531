"""The words that tell a key from the lists that look like one."""

import re

ROOM_WORDS = (
    "room|area|location|chamber|cave|cavern|zone|hex|site|rm|salle|chambre|pièce|lieu|raum|bereich|sala"
    "|habitación|área|zona|stanza|kamer|rum|komnata|комната"
)
_LEVELS = (
    "level|lvl|floor|storey|story|deck|layer|niveau|étage|ebene|stockwerk|nivel|nível|piso|planta"
    "|livello|poziom|уровень|этаж"
)


def _words(text: str) -> frozenset[str]:
    return frozenset(word + end for word in text.split() for end in ("", "s", "es"))


def words_in(text: str) -> set[str]:
    return set(WORD.findall(text.lower()))


def names_a_place(name: str) -> bool:
    """By its last word, as "Old guardroom" does and "Guardroom gossip" does not."""
    return name.partition(":")[0].rpartition(" ")[2].lower() in ONE_PLACE


def _anywhere(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?i)\b(?:{words})(?:e?s)?\b")


WORD = re.compile(r"[^\W\d_]+")
ONE_PLACE = frozenset(
    """alcove antechamber armory armoury attic balcony barracks bedchamber bedroom bridge cabin
    cave cavern cell cellar chamber chapel chasm cistern closet corridor courtyard crypt dormitory
    entrance entry entryway foyer gallery garden gate gatehouse grotto guardroom hall hallway
    infirmary intersection junction kennel kitchen lab laboratory landing larder ledge library lobby
    nursery office ossuary pantry passage passageway porch quarters refectory room sanctuary sanctum
    shaft stairway stairwell storeroom study treasury tunnel vault vestibule workshop""".split()
)
PLACES = _words(
    " ".join([*ONE_PLACE, *ROOM_WORDS.split("|")])
    + """ airlock altar basement bath bay bunk camp catacomb crossroad deck den dock exit
    forge fountain grove hollow hut lair lake mine nest pen pit pool prison ramp roof shrine stable
    stair staircase storage store temple throne tomb tower well yard
    door doorway trapdoor wall ceiling floor pillar statue chest sarcophagus
    entrée couloir porte mur escalier cuisine crypte caverne grotte
    eingang gang tür wand wände treppe kammer halle höhle küche gruft decke
    entrada pasillo puerta pared escalera cámara cueva cripta cocina
    porta corredor parede escada ingresso corridoio
    вход дверь коридор зал"""
)
SITES = _words(
    """barrow castle catacomb citadel crypt fortress keep labyrinth mausoleum maze monastery
    sepulcher sepulchre shrine stronghold temple tomb tower vault"""
)
STATISTIC = re.compile(r"(?:H[PD]|AC|STR|DEX|WIL|XP|Armou?r)\b(?:[,.;:]|$| \d)")
BEING = re.compile(
    r"(?i)[*_(]*+(?:(?:lawful|chaotic|neutral|true) (?:good|evil|neutral)\b|(?:fe)?male \w"
    r"|(?:tiny|small|medium|large|huge) (?:humanoid|undead|beast|monstrosity|fiend|construct)\b)"
)
CONTENTS = re.compile(r"(?i)^(?:empty|nothing|none)$|\d ?(?:[csegp]p|gold|silver)\b|\(\d++\)$")
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
BEARINGS = _words("north south east west here nord sud ouest norden süden norte sur oeste")
OF_PLACES = PLACES | BEARINGS
NAME = re.compile(r"(?i)\W*+(?:(?:room|area|location|place|site) ?)?(?:name|title)?\W*+")
TEXT = re.compile(r"(?i)(?:description|contents?|text|details?|notes?)?")
KEY_COLUMN = re.compile(rf"(?i)\W*+(?:{ROOM_WORDS}|key)\b.{{0,10}}")
KEY = _anywhere(
    f"{ROOM_WORDS}|{_LEVELS}|key|keyed|legend|dungeon|räume|lieux|donjon|mazmorra|habitacione"
)
THE_KEY = re.compile(
    r"(?i)(?:the )?(?:(?:room|map|dungeon|area|location|encounter|keyed|numbered) )?"
    r"(?:keys?|legend|rooms|areas|locations|descriptions|räume|salles|salas)(?: and .*)?:?"
)
NEVER_A_KEY = re.compile(
    r"(?i)wander|random|table|idea|generat|rumou?r|hook|cycle|sequence|procedure"
)
NOT_A_KEY = _anywhere(
    "rumou?r|hook|encounter|wandering|random|table|treasure|loot|step|content|index|quest|option"
    "|npc|spell|rule|how to|tip|note|item|event|faction|reward|goal|objective|ending|outcome"
    "|conclusion|credit|changelog|procedure|trait|timeline|clue|secret|question|bestiary|monster"
    "|cycle|sequence|idea|character|instruction|summary|trap|hazard"
    "|rumeur|rencontre|gerüchte?|begegnung(?:en)?|encuentro|rumore"
)
CHAPTER = _anywhere(
    "introduction|background|overview|summary|synopsis|appendix|conclusion|credit|hook|setup"
    "|aftermath|epilogue|chapter|reward|rumou?r|bestiary|npc|rule|licen[cs]e"
)
A_CHAPTER = re.compile(
    r"(?i)(?:the |adventure )?(?:introduction|background|overview|summary|synopsis|conclusion"
    r"|credits|hooks?|setup|aftermath|epilogue|prologue|rumou?rs|bestiary|appendix)"
)
WAY_IN = re.compile(r"(?i)(?:\w++ ){0,2}(?:entrance|entry|entryway)")
LEVEL = re.compile(
    rf"(?i)\b(?:{_LEVELS}) ?[-−]?(?:\d|[IV]{{1,3}}\b|one|two|three|four|five|[A-F]\b)"
    r"|\b(?:ground|top|upper|lower|middle|main|bottom|first|second|third|fourth|fifth|\d\w\w)"
    rf" (?:{_LEVELS})\b|^(?:the )?(?:basement|upstairs|downstairs)$"
)
EXITS = re.compile(r"(?i)\b(?:exits?|connections|doors|leads to)\b[*_]*+:|#+ exits")
READ_ALOUD = re.compile(r"(?i)[*_]*+(?:read[- ]?aloud|boxed text)[^:]{0,20}+:[*_]*+ *+")
_SENSED = r"description|flavou?r|sights?|sounds?|smells?"
# A word for the referee, a spoiler's marks, or any label such as "Trap:".
NOT_ALOUD = re.compile(
    r"(?i)\b(?:[GD]M|referee|warden:|keeper:|note:|secret|DC|AC|HD|HP|save|players?|PCs?|\d*d\d+)(?!\w)"
    r"|\|\||>!|%%"
    rf"|(?m:^)[\s*_]*+(?!{_SENSED})[^\W\d]++[*_]*+:"
    rf"|(?:\*\*|__)(?!{_SENSED})[^\W\d][\w'’ ]{{0,30}}+(?::[*_]|[*_]++:|\.[*_]++ \w)"
)
NOT_A_ROOM = re.compile(
    rf"(?i)(?:{_LEVELS}|part|partie|teil|chap|kap|cap|act|step|phase|quest|day|week|session|table"
    r"|page|tier|round|turn|appendix|option|version|hook|rumou?r|wave|scen|stage|rule|cr$|dc$)"
)
SECTION = re.compile(r"(?i)^(?:(?:part|chapter|section) \w{1,5}\b|appendix|wandering m|random enc)")
LEVEL_NUMBER = re.compile(rf"(?i)\b(?:{_LEVELS}) ?[-−]?(\d{{1,3}})\b")
