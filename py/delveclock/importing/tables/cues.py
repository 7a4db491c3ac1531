"""The words in names and headers that say what a table or a column is."""

import re


def _anywhere(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{words})(?:e?s)?\b", re.IGNORECASE)


def _alone(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})(?:e?s)?[.:]?", re.IGNORECASE)


_ENCOUNTER = (
    r"encounter|wandering|monster|creature|denizen|patrol|foe|enem(?:y|ie)|encuentro|rencontre"
    r"|encontro|incontr[oi]|\w{0,12}begegnung(?:en)?|monstruo|monstre"
)
_TREASURE = "treasure|loot|hoard|trove|trinket|valuable|gem|relic|tesoro|trésor|schatz|schätze"
_OMEN = "omen|sign|clue|spoor|trace|foreshadowing|portent"
_OTHER = (
    f"{_OMEN}|rumou?r|weather|name|reaction|event|trap|mishap|hook|dressing|npc|spell|activity"
    "|trait|quirk|smell|sound|hazard|complication|mutation|locality|environment|shift|feature"
)
_PRICE = "cost|price|precio|preis|prix|xp|exp"
_COUNT = (
    r"#|#? ?app(?:earing)?|(?:no\.?|number|num)(?: (?:app|enc)\w*)?|na|count|qty|quantity|amount"
    r"|how many|anzahl"
)

ENCOUNTER = _anywhere(_ENCOUNTER)
TREASURE = _anywhere(_TREASURE)
OTHER = _anywhere(_OTHER)
TABLE_NAME = _anywhere(f"{_ENCOUNTER}|{_TREASURE}|{_OTHER}|table|random")
NOT_A_TABLE = _anywhere(
    "note|content|credit|licen[cs]e|rule|step|how to|procedure|instruction|exit|link|reference"
    "|see also|changelog|to-?do|usage|install(?:ation)?|overview|introduction|summary|tip|key|^room"
)
PRICE = _anywhere(_PRICE)
# Heads a column of numbers that are looked up and not rolled.
LOOKED_UP = _alone(
    rf"(?:\w+ )?(?:{_PRICE}|level|lvl|lv|nivel|stufe|niveau|score|cr|hd|hp|ac|year|age|day|page"
    r"|rank|tier|weight|value|room|area|step|str|dex|con|int|wis|cha|strength|size|distance)"
)
ROLL = _alone(
    r"(?:(?:die|dice) )?roll(?:ed)?|roll (?:result|range)|die|dice|range|d|%|wurf|tirada|dado|jet"
)
INDEX = _alone("#|no|nr|n|id|number|index|result|face|total")
LOWEST, HIGHEST = _alone(r"(?:min|low|from|start)\w*"), _alone(r"(?:max|high|to|end)\w*")
WEIGHT = _alone("weight|chance|odds|probability|frequency")
COUNT = _alone(_COUNT)
OMEN = _alone(rf"(?:\w+ )?(?:{_OMEN})(?:s? ?(?:/|or|&|and) ?\w+| \w{{1,3}})?")
# Heads the column that holds the row itself, and says nothing about the table.
GENERIC = _alone(r"result|outcome|entry|text|description|effect|item|name|type|what|ergebnis")
SUBJECT = _anywhere(f"{_ENCOUNTER}|{_TREASURE}|result|outcome|entry|text|item|event|rumou?r")
PROSE = _anywhere("description|note|detail|effect|text|comment|meaning")
DETAIL = _anywhere(
    f"{_PRICE}|description|note|detail|effect|comment|meaning|hd|hp|ac|cr|stat|damage|dmg|value"
    "|worth|source|page|book|doing|activity|want|morale|weight|true|example|duration"
)
TIER = re.compile(r"(?:\w+\.? )?(I|II|III|IV)", re.IGNORECASE)
PLACE = _anywhere(
    r"(?:level|lvl|zone|tier|floor|depth|nivel|niveau|stufe|ebene)\d*|day|night|daytime|nighttime"
)
