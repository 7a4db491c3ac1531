"""Deflate's preset dictionary in a link of each version. Any change here would break every link.

It is text that links are likely to repeat. It need not keep up with the presets or the fields.
"""

PRIMER = """
{"name":"Knave 2e","engine":{"engine":"EventDie","faces":[{"outcome":"encounter"},{"outcome":"text",
"text":"Fatigue: rest next turn, or be hurt"},{"outcome":"duration","text":"Burn","only":"torch"},
{"outcome":"text","text":"Shift: something in the dungeon changes","table":"Shift"},
{"outcome":"omen","text":"Sign"},{"text":"Free"}]},"actions":[{"id":"new_room","label":"New room",
"minutes":10,"role":"new_room"},{"id":"known_room","label":"Known room","minutes":10,
"role":"known_room"},{"id":"search","label":"Search","minutes":10},{"id":"rest","label":"Rest",
"minutes":10,"role":"rest"}]}
{"name":"Cairn 2e","engine":{"engine":"EventDie","faces":[{"outcome":"encounter"},{"outcome":"omen",
"text":"Sign"},{"outcome":"text","text":"Environment: the surroundings change",
"table":"Environment"},{"outcome":"duration","text":"Loss"},{"outcome":"text",
"text":"Exhaustion: the party must stop, eat or tire"},{"text":"Quiet"}]},
"actions":[{"id":"new_room","label":"New area","minutes":10,"role":"new_room"},{"id":"search",
"label":"Linger","minutes":10},{"id":"hurry","label":"Hurry","rolls":1,"role":"known_room"},
{"id":"noise","label":"Noise","rolls":1},{"id":"rest","label":"Rest","minutes":10,"role":"rest"}]}
{"name":"B/X wandering monsters","engine":{"engine":"EventDie","faces":[{"outcome":"encounter"},{},
{},{},{},{}],"interval":20},"actions":[{"id":"new_room","label":"New room","minutes":10,
"role":"new_room"},{"id":"known_room","label":"Known room","minutes":10,"role":"known_room"},
{"id":"search","label":"Search","minutes":10},{"id":"rest","label":"Rest","minutes":10,
"role":"rest"}]}
{"name":"Overloaded die","engine":{"engine":"EventDie","faces":[{"outcome":"encounter"},
{"outcome":"omen"},{"outcome":"text","text":"The locality shifts","table":"Locality"},
{"outcome":"text","text":"Exhaustion: rest, or suffer for it"},{"outcome":"duration",
"text":"Lanterns burn lower","only":"lantern"},{"outcome":"duration","text":"Torches burn lower",
"only":"torch"}]},"actions":[{"id":"new_room","label":"New room","minutes":10,"role":"new_room"},
{"id":"known_room","label":"Known room","minutes":10,"role":"known_room"},{"id":"search",
"label":"Search","minutes":10},{"id":"rest","label":"Rest","minutes":10,"role":"rest"}]}
{"name":"Classic","engine":{"engine":"EventDie","faces":[{"outcome":"encounter"},{"outcome":"omen"},
{},{},{},{}],"interval":30},"actions":[{"id":"new_room","label":"New room","minutes":10,
"role":"new_room"},{"id":"known_room","label":"Known room","minutes":10,"role":"known_room"},
{"id":"search","label":"Search","minutes":10},{"id":"rest","label":"Rest","minutes":10,
"role":"rest"}]}
{"name":"Simple Mode","engine":{"engine":"Countdown","explodes":false,"bounce":0,"shadowing":0,
"rest_die":false},"actions":[{"id":"new_room","label":"New room","rolls":1,"role":"new_room"},
{"id":"known_room","label":"Known room","rolls":1,"every":3,"role":"known_room"},{"id":"search",
"label":"Search","rolls":1},{"id":"noise","label":"Noise","rolls":1},{"id":"rest_travelled",
"label":"Rest: well travelled","rolls":3,"minutes":10,"role":"rest"},{"id":"rest",
"label":"Rest: unsure","rolls":2,"minutes":10,"role":"rest"},{"id":"rest_sheltered",
"label":"Rest: sheltered","rolls":1,"minutes":10,"role":"rest"},{"id":"rest_secret",
"label":"Rest: secret room","minutes":10,"role":"rest"}]}
{"name":"Alarm Die","engine":{"engine":"EventDie","faces":[{},{"outcome":"duration"},
{"outcome":"omen","tier":1},{"outcome":"encounter","tier":1},{"outcome":"duration"},
{"outcome":"omen","tier":2},{"outcome":"treasure"},{"outcome":"encounter","tier":2},
{"outcome":"duration"},{"outcome":"omen","tier":3},{"outcome":"treasure"},{"outcome":"encounter",
"tier":3},{"outcome":"duration"},{"outcome":"omen","tier":4},{"outcome":"encounter","tier":4},
{"outcome":"treasure"},{"outcome":"duration"},{"outcome":"omen","tier":4},{"outcome":"encounter",
"tier":4},{"outcome":"treasure"}],"ladder":[4,8,12,20],"interval":60,"rest_due":360,"zone_step":1},
"actions":[{"id":"important_area","label":"Important area","minutes":60,"role":"new_room"},
{"id":"short_activity","label":"Short activity","minutes":20,"role":"known_room",
"lengths":[10,15,20,30]},{"id":"rest","label":"Rest","minutes":60,"step":-2,"role":"rest"},
{"id":"machine","label":"Machine","step":1},{"id":"violence","label":"Violence","step":1,
"role":"violence"},{"id":"new_zone","label":"New zone","step":1},{"id":"raise_the_stakes",
"label":"Raise the stakes","step":1}],"omens_foretell":false}
,"game":{"name":"","dungeon":"","party":{"headcount":5,"members":[{"name":"","load":1,
"hireling":true,"absent":true}],"rations":10},"zone":1,"delve":{"clock":20,"alarm_die":4,
"minutes":30,"spare_minutes":20,"since_rest":60,"counts":{"known_room":1},"visited":[1],
"encounter":{"draw":{"place":{"table":1,"index":0,"fingerprint":1,"length":6},"text":"","omen":"",
"written":"","working":""},"table":1,"revealed":true,"follow_ups":{}},"foretold":{"place":{}},
"last_met":{}},"delves":1,"underworld_die":8,"effects":[{"id":1,"name":"Torch","left":2,
"measure":"marks","lights":3}],"treasure_dice":[4],"haul":[{"text":"","value":100}],
"wear":{"":{"rows":[{"place":{},"replacement":{},"struck":true}],"spent_reserve":[],
"piles":[{"pile":1,"listed":1000,"value":800}]}}}}
"rows":[{"text":"A","low":1,"high":1},{"text":"A","low":2,"high":2},{"text":"A","low":3,"high":3},
{"text":"A","low":4,"high":4},{"text":"A","low":5,"high":5},{"text":"A","low":6,"high":6},
{"text":"A","low":7,"high":7},{"text":"A","low":8,"high":8},{"text":"A","low":9,"high":9},
{"text":"A","low":10,"high":10},{"text":"A","low":11,"high":11},{"text":"A","low":12,"high":12},
{"text":"A","low":13,"high":13},{"text":"A","low":14,"high":14},{"text":"A","low":15,"high":15},
{"text":"A","low":16,"high":16},{"text":"A","low":17,"high":17},{"text":"A","low":18,"high":18},
{"text":"A","low":19,"high":19},{"text":"A","low":20,"high":20}],"die":"1d20"},{"rows":[{"text":"A",
"weight":3},{"text":"A","weight":2}],"die":"1d6"},
{"dungeon":{"name":"The","notes":"","zones":[{"id":1,"name":"Level 1","table":1},{"id":2,
"name":"Level 2","table":2},{"id":3,"name":"Level 3","table":3},{"id":4,"name":"Level 4",
"table":4}],"tables":[{"id":1,"name":"Level 1","rows":[{"text":"1d4","omen":"A."}]},{"id":2,
"name":"Level 2","rows":[{"text":"1d6","omen":"A."}]},{"id":3,"name":"Level 3",
"rows":[{"text":"1d8","omen":"A."}]},{"id":4,"name":"Level 4","rows":[{"text":"1d10","omen":"A."}]},
{"id":5,"name":"Treasure","rows":[{"text":"A"}],"kind":"treasure","reserve":[{"text":"A"}],
"secret":true}],"piles":[{"id":1,"name":"The","value":500},{"id":2,"name":"The","value":1000}],
"tiers":[1,2,3,4],"procedure":{"name":"Underclock","engine":{"engine":"Countdown"},
"actions":[{"id":"new_room","label":"New room","rolls":1,"role":"new_room"},{"id":"known_room",
"label":"Known room","rolls":1,"every":3,"role":"known_room"},{"id":"search","label":"Search",
"rolls":1},{"id":"noise","label":"Noise","rolls":1},{"id":"rest_travelled",
"label":"Rest: well travelled","rolls":3,"minutes":10,"role":"rest"},{"id":"rest",
"label":"Rest: unsure","rolls":2,"minutes":10,"role":"rest"},{"id":"rest_sheltered",
"label":"Rest: sheltered","rolls":1,"minutes":10,"role":"rest"},{"id":"rest_secret",
"label":"Rest: secret room","minutes":10,"role":"rest"}],"degeneration":20}}}
""".replace("\n", "")

# Version 2 has its own game and dungeon, and shares the procedures and the ranges.
_GAME_2 = """
,"game":{"name":"","party":{"headcount":5,"members":[{"name":"","load":1,"hireling":true,
"absent":true}],"rations":10,"underworld_die":8},"zone":1.5,"delve":{"state":{"engine":"Hourglass",
"die":8,"spare":20},"delve":{"state":{"engine":"Clock","clock":20,"wound_to":20},"minutes":30,
"since_rest":60,"counts":{"known_room":1},"visited":[1.5,2.5],"encounter":{"draw":{"row":6.5,
"text":"","omen":"","written":"","working":""},"table":5.5,"revealed":true,"follow_ups":{}},
"foretold":{"row":7.5,"text":""},"last_met":8.5},"delves":1,"effects":[{"id":1,"name":"Torch",
"left":2,"measure":"marks","lights":3}],"treasure_dice":[4],"haul":[{"text":"","value":100,
"serial":1}],"wear":{"":{"rows":[{"row":6.5,"struck":true},{"row":7.5,"reserve":9.5}],"spent":[9.5],
"piles":[{"pile":9.5,"gone":200}]}}}}
""".replace("\n", "")
_DUNGEON_2 = """
{"dungeon":{"name":"The","notes":"","zones":[{"name":"Level 1","table":1},{"name":"Level 2",
"table":2}],"zones":[1,2,3,4],"tables":[{"name":"Level 1","rows":[{"text":"1d4","omen":"A."}]},
{"name":"Level 2","rows":[{"text":"1d6","omen":"A."}]},{"name":"Treasure","rows":[{"text":"A"}],
"kind":"treasure","reserve":[{"text":"A"}],"kind":"treasure","secret":true}],"piles":[{"name":"The",
"value":500},{"name":"The","value":1000}],"tiers":[1,2,3,4]
""".replace("\n", "")
_PRESETS = PRIMER[: PRIMER.index(',"game"')]
_RANGES = PRIMER[PRIMER.index('"rows":[{"text":"A","low"') : PRIMER.index('{"dungeon"')]
PRIMER_2 = _RANGES + _GAME_2 + _PRESETS + _DUNGEON_2 + PRIMER[PRIMER.index(',"procedure"') :]
