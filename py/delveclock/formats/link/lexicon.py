"""The words that a version 1 link abbreviates. Any change here would break every link."""

# The commonest come first, and take one byte.
_WORDS = """
the a of and in with to is that for on it from an are at by their its has one who as but they or
will if be you into all no not was this have out up can each when them his her he she like only
through over two three there been than any some more old small about above across after again
against almost alone along already also although always among another anyone anything anywhere
around away back because before behind being below beneath beside between beyond both cannot could
did does down during either else enough even ever every everyone everything except far few first
four five six seven eight nine ten twelve twenty hundred thousand dozen half here how however inside
instead itself just last least less little long many may might most much must near nearby nearest
nearly neither never next nobody none nothing now off often once onto other otherwise outside own
past perhaps quite rather same second several should since so somebody somehow someone something
sometimes somewhere soon still such themselves then these third those though together too toward
towards twice under unless until upon very well were what whatever where which while whoever whole
whose why within without would yet your had him do we our my party player character adventurer
encounter treasure dungeon monster creature room chamber corridor passage tunnel hall hallway door
doorway wall floor ceiling stair staircase level entrance exit cave cavern crypt tomb vault temple
shrine altar tower castle ruin cellar gallery library kitchen prison cell pit shaft bridge gate arch
pillar column statue fountain pool corner alcove throne chapel sewer mine barracks catacomb
labyrinth lair nest camp village town city market tavern inn road path trail forest wood swamp marsh
river lake sea stream mountain hill valley desert island garden grave graveyard surface ground earth
world sky sun moon star night day dawn dusk midnight morning hour minute turn round week month year
century time moment upper lower deep depths north south east west goblin kobold orc hobgoblin
bugbear gnoll ogre troll giant dragon skeleton zombie ghoul ghost wight wraith spectre vampire mummy
lich shadow demon devil spirit elemental golem gargoyle minotaur harpy basilisk mimic ooze slime
jelly gelatinous cube fungus mushroom mold mould spore rat bat spider beetle centipede scorpion
snake serpent lizard toad frog wolf wolves dog hound cat bear boar goat horse mule pig sheep bird
crow raven owl moth fly flies wasp bee ant worm maggot leech slug snail crab eel fish crocodile
insect animal beast swarm pack herd flock undead dwarf dwarves elf elves halfling gnome human fairy
imp hag witch wizard sorcerer necromancer mage cleric priest priestess acolyte monk nun cultist cult
bandit thief thieves robber smuggler pirate knight soldier guard warrior mercenary scout hunter
merchant peddler pilgrim miner prisoner servant slave noble lord lady king queen prince princess
captain chief leader master apprentice scholar alchemist hermit child children man men woman women
people folk stranger traveler traveller rival enemy friend victim owner wearer wielder bearer target
family mother father brother sister daughter god goddess saint hero patrol band group pair gang crew
gold silver copper iron steel bronze brass lead tin stone rock marble granite obsidian crystal glass
clay bone ivory wooden leather silk velvet cloth wool fur paper parchment wax jade amber pearl ruby
emerald sapphire diamond gem gemstone jewel coin gp sp cp worth value valuable piece golden metal
platinum ring necklace amulet bracelet brooch pendant crown circlet locket charm idol figurine mask
mirror bell key lock chain rope chest box coffer casket coffin sarcophagus urn jar bottle vial flask
cup goblet chalice bowl plate pot cauldron barrel crate basket bag sack pouch purse bundle book tome
scroll map letter note journal page ink potion wand staff rod orb sword dagger knife knives blade
axe hammer mace club spear bow crossbow arrow bolt sling shield armor armour helm helmet mail cloak
robe boots glove gauntlet hat belt coat clothes weapon tool torch lantern lamp candle oil food
ration bread meat cheese wine ale honey salt spice herb table chair bed shelf shelves bench cart
boat ship wheel ladder cage net hook nail needle thread pipe flute drum horn whistle comb dice doll
toy painting portrait tapestry banner relic artifact item object thing loot trap poison spell magic
magical curse cursed ritual rune symbol sign mark holy enchanted invisible damage save check roll
attack chance reaction morale hostile friendly bonus strength random blood body bodies corpse skull
head face eye mouth teeth tooth tongue hand finger arm leg foot feet skin flesh hair heart throat
ear nose neck claw wing tail scale feather shell egg web tentacle limb wound voice breath footprint
footstep track droppings remains water fire flame smoke ash dust dirt mud sand ice frost snow rain
wind air mist fog steam light darkness dark sound noise echo smell scent stench odor silence song
music laughter whisper scream moss root vine leaf leaves tree branch flower grass seed fruit thorn
plant rubble debris pile heap puddle hole crack edge side end top bottom middle center line circle
shape figure pattern color colour size weight distance direction way place home name word language
story secret question answer truth dream memory mind soul life death fear power luck price debt gift
trade work war battle prey meal offering sacrifice prayer message warning news information help
number kind part set full black white red green blue yellow grey gray brown purple pale bright dim
large big huge tiny great tall short thin thick wide narrow heavy high low young ancient new fresh
cold warm hot wet dry damp soft hard sharp smooth rough sweet sour bitter foul faint loud quiet
silent slow quick fast strong weak dead alive living hungry angry mad wild blind sick lost hidden
broken empty open strange odd fine good bad evil true false real rich poor rusty rusted rotten
rotting dusty bloody filthy dirty clean ornate tattered torn worn cracked shattered scattered carved
painted covered filled made wrapped sealed locked buried trapped bound dressed armed wounded injured
abandoned forgotten stolen burned burnt frozen drowned fallen glowing distant sudden single lone
simple rare common local former different perfect beautiful terrible desperate nervous curious
dangerous safe harmless unknown unseen enormous massive hollow sticky greasy crude delicate polished
engraved gilded jeweled severed twisted mysterious mechanical clockwork spectral ghostly skeletal
sacred royal left right straight loose free ready able unable willing eager afraid asleep awake
aware close certain clear entire extra natural normal special slowly quickly suddenly softly quietly
loudly slightly recently freshly badly carefully constantly completely actually immediately exactly
ahead overhead apart forward forever ago later appear approach argue arguing arrive ask beat become
beg begin believe bite bleed block blow break bring brought build built burn burst buy call came
carry carries carrying carve cast catch caught cause change chant charge chase chasing chew choose
claim climb cling collapse collect come coming contain control cook count cover crawl create creep
cross crumbling crush cry cries cut dance dancing deal defend demand depict destroy devour die dying
dig digging disappear discover drag dragging draw drawn dress drift drink drip dripping drive drop
eat eaten emerge enter escape escort explode explore fade fail fall fed feed feel fell fight fill
find flee flicker float flood flow follow force forget form found gain gather get give given glow
gnaw go goes going gone grab grant grind grow growl hang hanging haunt haul heal hear heard held
hide hiding hiss hit hold howl hum hunt hurt ignore include insist join keep kept kill kneel knock
know known laugh lay lean leap learn leave leaving led let lick lie lying lift listen lit live look
looking lose love lure lurk make making mean meet melt miss mistake moan move moving mutter need
notice offer pass pay paid pick play point pour pray press pretend protect pull push put raise
rattle reach read refuse release remain remember remove repair repeat rest return reveal ride riding
rise rising rot rumble run running rush said say scrape scraping scratch search searching see seek
seem seen sell send sent serve shake shift shine shining shoot shout show shut shuffle sing singing
sink sit sitting skitter sleep sleeping slide slip smash smear smile speak spill spit splash spoken
spread stain stalk stand standing stare start stay steal step stick stink stop strike struck stuck
stumble suffer summon surround surprise swallow swim swing take taken taking talk tap taste tear
tell think threaten throw thrown tie tied told touch travel tremble try tries trying use used using
vanish wait waiting wake walk wander wandering want warn wash watch watching wear wearing weep wield
wish worship write written writing abyss acid acrid agent alarm amid ambush angel antler anvil ape
appearance area army art assassin attempt attention attract avoid baby bait balance balcony ball
bandage bar bare barely bargain bark base basin bath bead beak beam beard bedroll beggar belly
belong bent best better bit blank blanket blast bless bloated bloom boil bore bored borrow boulder
boy brain brand brazier breathe breeze brick bride brief brittle bubble bucket burrow business busy
butcher button buzz calm campfire cannibal canvas cap capture caravan carcass card care carpet
carrion carving case chalk champion channel charcoal charred chasm chatter cheap chicken chill chime
chip chitter choke church clan clang clank clatter click clock cloud clump cluster clutch coal
coated cobweb coil collar collection command companion company compass confused container
conversation coral cord cost costume cough court cow crackle crash crawler creak crimson crooked
crouch crowd cruel crumb crust cure curl current curtain custom danger decay deck decorated deer
delver dent deserter device dire disease disguise disturb divine double draft draught drain dread
dried druid drunk dull dung duty dwarven dweller easily easy effect elder elderly elven embedded
ember embroidered emit empire encrusted energy engine equipment etched eternal event exchange
exhausted expedition experiment explorer eyeless fabric faded fake famous fang farmer fat fate favor
feast feral fever field fighter finish fist fit flap flash flat flutter fold forge fortune fossil
fragment frame frantic frightened front fuel funeral fungal furious furniture future game gap gas
gaze gear gentle giggle girl gleam glimmer glint glitter gloom glyph graffiti grate grease greedy
grim grin grip groan grotto grub guardian guest guide guild gust guttural handful handle harm
harvest hatch hate health heat heir hilt hint hire hireling history hoard honest hood hooded hope
horde horned horrible horror host house hover humanoid hunger hurry husband husk identical illusion
image imitate impossible incense inch infected inlaid inner inscribed inscription instrument intact
intelligent interest intruder invite jagged jaw jewelry job journey judge jump kick kiss knee knot
knowledge label laboratory lace lack laden land lash late law layer leak ledge ledger length lens
lever lid lightning limp linen linger lip liquid list litter lizardfolk load lonely lover lucky
luminous lump lurch machine madness maiden manacles match maze member metallic mice mile milk
miniature missing mix money monkey monstrous mosaic motion mound mount mourn mouse mucus muddy
muffled mummified murder murmur musty mutant naked neat nightmare oak oath obey obvious occasional
ocean opal opening opposite oracle orange order organ outcast paint palace panic parasite patch
patient paw peace peasant pedestal peer perch perfume permanent person pet petrified phantom pickaxe
picture pierce pin pink plague plain plan plank platform plead pleasant pocket pole polite pond
porcelain portal portcullis porter position possess pound powder powerful precious predator presence
present pressure prize probably procession produce promise prophecy prophet provide prowl pulse
puppet pure pursue puzzle quarrel quartz quest quill quiver rabbit radius ragged rags raid raider
range ransom raw recent recruit reed reek reflect reflection refugee regular reliquary remnant
replace resemble resist restless result revenant revenge reward rhythmic rib ribbon riddle ripple
roam roar roast roof row ruined rule rumor rust rustle sad sailor sanctum satchel scar scared
scavenge scavenger scorch scrap scrawled screech scribe scurry scuttle seal season seat seep sense
sentient sentry service settle shade shallow shaman shamble shambling shaped shard share shed sheet
shelter shimmer shiny shiver shoe shore shoulder shovel shriek shroud sickly sigh sight sigil signet
silvered skill slab slain slam slick slimy slither slope smith snap snarl sneak sniff snore soak sob
soil solid soot source space spare spark speech speed sphere spike spin spine spiral splinter split
spoil spoon spot spray spring sprout spy square squeak stack stagnant stake stale stalactite
starving steady steep stew stiff sting stir stirge stitched stock stomach store storm straw streak
stretch strewn string strip studded study stuffed sulfur sulphur sunken sunlight supplies supply
sure survive survivor suspicious swarming sway sweat sweep swell swirl swollen tablet tale tangle
tar tattoo tax tea teleport temperature tend tent terrified territory test thirst threat throb thud
thunder tick tide tight tile tip tired toll toss tough toxic trace train transform translucent
trapdoor trick trickle tribe tribute trinket trip troglodyte trophy trouble trunk trust tube tune
twig twin twitch ugly unconscious underground underwater uniform unlit unnatural unusual upside
useful useless usually vast vein veil vent vermin vessel veteran vibrate vicious view vile violent
violet visible vision visit visitor vomit vulture wade wagon wail ward warband warden warren wary
waste waterfall wave wealth weary weather weave wedding weed weigh weird welcome wheeze whip wicked
wife window winged winter wire wise withered wonder worker workshop worried worse worthless woven
wreck wretched wriggle writhing wrong yard yell zone abomination aboleth banshee barbarian bard
cockatrice doppelganger hydra manticore medusa owlbear paladin ranger warlock werewolf wyvern
unicorn brigand berserker drow treant dryad sprite pixie satyr centaur chimera construct automaton
effigy obelisk monolith dais niche threshold latch hinge keyhole sconce chandelier hearth chimney
oven barrow cairn cliff crevice fissure cistern canal moat
"""
WORDS = _WORDS.split()
